#include "support/creatures.h"

#include "formats/import.h"
#include "support/random_graph.h"

enum { LIMB_JOINTS = 9 };

player play_file(sn_context *context, const char *path, const sn_bake_options *options) {
    sn_reader reader = {.context = context};
    sn_file file;
    sn_scene scene;
    sn_baked baked = {0};
    assert_done(context, sn_read_file(&reader, path, (sn_place){0}, &file) &&
                             sn_import(&reader, &file, (sn_conversion){0}, &scene) &&
                             sn_bake(context, &scene, options, &baked));
    const sn_pack *pack = view_in_context(context, baked.bytes, baked.size, NULL);
    assert_non_null(pack);
    return play_pack(context, pack);
}

static const char *limb_joint(sn_context *context, int limb, int joint) {
    return sn_format(context, "limb%c%c.%c", 'a' + limb / 2, 'a' + joint, "lr"[limb % 2]);
}

static const char *crab_rig(sn_context *context, int pairs) {
    const char *rig = "rig:\n- {name: hips, at: [0, 1, 0]}\n", *sockets = "sockets:\n";
    for (int limb = 0; limb < 2 * pairs; limb++) {
        for (int i = 0; i < LIMB_JOINTS; i++) {
            rig = sn_format(context, "%s- {name: %s, parent: %s, at: [%g, -0.1, %g]}\n", rig,
                            limb_joint(context, limb, i),
                            i ? limb_joint(context, limb, i - 1) : "hips", limb % 2 ? -0.1 : 0.1,
                            i ? 0 : 0.1 * (limb - limb % 2));
        }
        sockets =
            sn_format(context, "%s  tip%d: {joint: %s, at: [0, 0.1, 0], capsule: [0.05, 0.3]}\n",
                      sockets, limb, limb_joint(context, limb, LIMB_JOINTS - 1));
    }
    return sn_format(context, "%s%s", rig, sockets);
}

// Some limbs stay at rest, so that clips differ in the tiles that they move.
static const char *crab_clip(sn_context *context, uint64_t *seed, int pairs, int number) {
    const char *keys =
        sn_format(context, "hips: {move_z: [[0, 0], [1, %d]], rotate_y: [[0, 0], [1, %d]]}", number,
                  10 * number);
    for (int limb = 0; limb < 2 * pairs; limb++) {
        if (pick_below(seed, 2)) continue;
        for (int i = 0; i < LIMB_JOINTS; i += 1 + pick_below(seed, 3)) {
            int axis = pick_below(seed, 3), from = pick_below(seed, 40), to = pick_below(seed, 40);
            keys = sn_format(context, "%s, %s: {rotate_%c: [[0, %d], [0.5, %d], [1, %d]]}", keys,
                             limb_joint(context, limb, i), 'x' + axis, from, -to, from);
        }
    }
    return sn_format(context,
                     "  c%d: {duration: 1, fps: 8, loop: true, root_motion: true, events: [{at: "
                     "0.5, name: beat}], keys: {%s}}\n",
                     number, keys);
}

const char *crab_graph(sn_context *context, uint64_t seed, int pairs, const char *more) {
    const char *clips = "clips:\n";
    for (int i = 0; i < 4; i++)
        clips = sn_format(context, "%s%s", clips, crab_clip(context, &seed, pairs, i));
    return sn_format(
        context,
        "inputs: {x: {default: 0.3, smooth: 0.1}, w: 0.5, flip: false, go: trigger}\n"
        "masks: {first: {limbac.l: 1}, last: {%s: 0.7}}\n"
        "layers:\n"
        "- name: base\n"
        "  states:\n"
        "    a: {blend: x, points: [{at: 0, play: c0}, {at: 1, play: c1, mirror: flip}]}\n"
        "    b: {play: c2, mirror: true}\n"
        "  transitions: [{from: a, to: b, when: go, fade: 0.3}, {from: b, to: a, at: end, fade: "
        "0.2}]\n"
        "- {name: over, mask: first, weight: w, play: c3, mirror: flip}\n"
        "- {name: aim, mask: last, mode: additive, space: model, play: c2, mirror: flip}\n"
        "%s%s%s",
        limb_joint(context, 2 * pairs - 1, LIMB_JOINTS - 2), crab_rig(context, pairs), clips, more);
}

player play_crab(sn_context *context, uint64_t seed, int pairs, const char *more) {
    const char *text = sn_format(context, "sinew: 1\n%s", crab_graph(context, seed, pairs, more));
    return play_file(context, scratch_text(context, "crab.yaml", text), NULL);
}
