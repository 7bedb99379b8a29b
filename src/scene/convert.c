#include "scene/convert.h"

#include "base/geometry.h"
#include "scene/springs.h"

#include <float.h>
#include <string.h>

typedef struct converter {
    sn_context *context;
    sn_scene *scene;
    double scale;
    bool z_up, turns_about; // at most one of them
    bool overflowed;
} converter;

static float scaled(converter *c, float value) {
    double product = value * c->scale;
    c->overflowed |= fabs(product) > FLT_MAX;
    return sn_to_float(product);
}

static sn_vec3 convert_translation(converter *c, sn_vec3 v, bool turn) {
    v = (sn_vec3){scaled(c, v.x), scaled(c, v.y), scaled(c, v.z)};
    if (turn && c->turns_about) return (sn_vec3){0 - v.x, v.y, 0 - v.z};
    return turn ? (sn_vec3){v.x, v.z, 0 - v.y} : v;
}

// This is linear, so it serves a cubic's tangents too.
static sn_quat turn_rotation(const converter *c, sn_quat q) {
    const sn_dquat turn = c->turns_about ? sn_quat_about(1, 180) : sn_quat_about(0, -90);
    return sn_quat_of(sn_quat_multiply(turn, sn_dquat_of(q)));
}

// Only the roots turn; everything else hangs from them.
static bool turns(const converter *c, int32_t joint) {
    return (c->z_up || c->turns_about) && c->scene->joints[joint].parent == SN_NONE;
}

static void *copy_of(converter *c, const void *items, size_t count, size_t size) {
    void *copy = sn_alloc(c->context, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

// Readers and graphs share arrays freely, so each is copied before it is changed.
static bool scale_vectors(converter *c, sn_vec3 **vectors, int32_t count) {
    if (!*vectors || c->scale == 1) return true;
    sn_vec3 *copy = copy_of(c, *vectors, (size_t)count, sizeof *copy);
    for (int32_t i = 0; copy && i < count; i++) copy[i] = convert_translation(c, copy[i], false);
    *vectors = copy;
    return copy != NULL;
}

static bool convert_track(converter *c, sn_track *track) {
    size_t count = (size_t)track->key_count * sn_values_in_key(track);
    if (track->kind == SN_TRACK_TRANSLATION) {
        sn_vec3 *values = copy_of(c, track->values, count, sizeof *values);
        for (size_t i = 0; values && i < count; i++) {
            values[i] = convert_translation(c, values[i], turns(c, track->target));
        }
        track->values = (const float *)values;
    } else if (track->kind == SN_TRACK_ROTATION && turns(c, track->target)) {
        sn_quat *values = copy_of(c, track->values, count, sizeof *values);
        for (size_t i = 0; values && i < count; i++) values[i] = turn_rotation(c, values[i]);
        track->values = (const float *)values;
    }
    return track->values != NULL;
}

static bool convert_move(converter *c, sn_offset_curve *curve) {
    sn_offset_key *keys = copy_of(c, curve->keys, (size_t)curve->key_count, sizeof *keys);
    for (int32_t i = 0; keys && i < curve->key_count; i++) keys[i].value *= c->scale;
    curve->keys = keys;
    return keys != NULL;
}

static bool convert_clip(converter *c, sn_scene_clip *clip) {
    clip->tracks = copy_of(c, clip->tracks, (size_t)clip->track_count, sizeof *clip->tracks);
    clip->offsets = copy_of(c, clip->offsets, (size_t)clip->offset_count, sizeof *clip->offsets);
    bool done = clip->tracks && clip->offsets;
    for (int32_t i = 0; done && i < clip->track_count; i++)
        done = convert_track(c, &clip->tracks[i]);
    for (int32_t i = 0; done && i < 3 * clip->offset_count; i++) {
        done = convert_move(c, &clip->offsets[i / 3].move[i % 3]);
    }
    return done;
}

static bool convert_skin(converter *c, sn_scene_skin *skin) {
    sn_matrix *binds = copy_of(c, skin->inverse_binds, (size_t)skin->joint_count, sizeof *binds);
    for (int32_t i = 0; binds && i < 3 * skin->joint_count; i++) {
        binds[i / 3].m[i % 3][3] = scaled(c, binds[i / 3].m[i % 3][3]);
    }
    skin->inverse_binds = binds;
    return binds != NULL;
}

static bool convert_geometry(converter *c, sn_scene_geometry *geometry) {
    geometry->targets =
        copy_of(c, geometry->targets, (size_t)geometry->target_count, sizeof *geometry->targets);
    bool done = geometry->targets && scale_vectors(c, &geometry->positions, geometry->vertex_count);
    for (int32_t i = 0; done && i < geometry->target_count; i++) {
        done = scale_vectors(c, &geometry->targets[i].positions, geometry->vertex_count);
    }
    return done;
}

static bool convert_springs(converter *c, sn_rig_options *options) {
    if (!options->springs) return true;
    sn_scene_springs *springs = copy_of(c, options->springs, 1, sizeof *springs);
    if (springs) springs->unit *= c->scale;
    options->springs = springs;
    return springs != NULL;
}

// An offset is in its joint's axes, so it never turns.
static bool convert_sockets(converter *c, sn_rig_options *options) {
    options->sockets =
        copy_of(c, options->sockets, (size_t)options->socket_count, sizeof *options->sockets);
    for (int32_t i = 0; options->sockets && i < options->socket_count; i++) {
        sn_scene_socket *socket = &options->sockets[i];
        socket->offset.translation = convert_translation(c, socket->offset.translation, false);
        socket->radius = scaled(c, socket->radius);
        socket->length = scaled(c, socket->length);
    }
    return options->sockets != NULL;
}

static bool copy_lists(converter *c, sn_scene *s) {
    s->joints = copy_of(c, s->joints, (size_t)s->joint_count, sizeof *s->joints);
    s->clips = copy_of(c, s->clips, (size_t)s->clip_count, sizeof *s->clips);
    s->skins = copy_of(c, s->skins, (size_t)s->skin_count, sizeof *s->skins);
    s->geometries = copy_of(c, s->geometries, (size_t)s->geometry_count, sizeof *s->geometries);
    return s->joints && s->clips && s->skins && s->geometries;
}

static bool convert(converter c) {
    sn_context *context = c.context;
    sn_scene *scene = c.scene;
    if (!copy_lists(&c, scene)) return false;
    for (int32_t i = 0; i < scene->joint_count; i++) {
        sn_transform *rest = &scene->joints[i].rest;
        rest->translation = convert_translation(&c, rest->translation, turns(&c, i));
        if (turns(&c, i)) rest->rotation = turn_rotation(&c, rest->rotation);
    }
    bool done =
        convert_sockets(&c, &scene->rig_options) && convert_springs(&c, &scene->rig_options);
    for (int32_t i = 0; done && i < scene->clip_count; i++)
        done = convert_clip(&c, &scene->clips[i]);
    for (int32_t i = 0; done && i < scene->skin_count; i++)
        done = convert_skin(&c, &scene->skins[i]);
    for (int32_t i = 0; done && i < scene->geometry_count; i++) {
        done = convert_geometry(&c, &scene->geometries[i]);
    }
    if (c.overflowed) {
        return SN_FAIL(context, sn_in_file(scene->file),
                       "a scale of %g makes its lengths too large for a float; use a smaller one",
                       c.scale);
    }
    return done;
}

bool sn_scene_convert(sn_context *context, sn_scene *scene, sn_conversion conversion) {
    const double scale = conversion.scale > 0 ? conversion.scale : 1;
    return (scale == 1 && !conversion.z_up) ||
           convert((converter){context, scene, scale, .z_up = conversion.z_up});
}

bool sn_scene_turn_about(sn_context *context, sn_scene *scene) {
    return convert((converter){context, scene, 1, .turns_about = true});
}
