// The reader that needs only libc: decimals, Euler angles in each order, and a clip of many frames.
#include "formats/bvh/bvh.h"
#include "bake/bake.h"
#include "base/float_mode.h"
#include "golden/chapters.h"

#include <stdio.h>
#include <string.h>

enum { FRAMES = 150, CHANNELS = 21, ROOM = 16 * FRAMES * CHANNELS };

static const char heading[] =
    "HIERARCHY\nROOT Hips {\nOFFSET 0 0.93 0\n"
    "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
    "JOINT Spine {\nOFFSET 0.00123 0.2071 -1.5e-2\nCHANNELS 3 Xrotation Yrotation Zrotation\n"
    "JOINT Head {\nOFFSET 0 0.41 0.03\nCHANNELS 3 Yrotation Xrotation Zrotation\n"
    "End Site {\nOFFSET 0 0.2 0\n}\n}\n}\n"
    "JOINT LeftUpLeg {\nOFFSET 0.1 -0.05 0\nCHANNELS 3 Zrotation Yrotation Xrotation\n"
    "JOINT LeftLeg {\nOFFSET 0 -0.4333333333333333333 0\nCHANNELS 3 Xrotation Zrotation Yrotation\n"
    "JOINT LeftFoot {\nOFFSET 0 -0.42 0\nCHANNELS 3 Yrotation Zrotation Xrotation\n"
    "End Site {\nOFFSET 0 0 0.1\n}\n}\n}\n}\n}\n"
    "MOTION\nFrames: 150\nFrame Time: 0.0083333\n";

// Each channel drifts smoothly, with a capture's jitter. Its numbers are millionths.
static const char *write_file(golden *g) {
    char *text = TAKE(g, char, ROOM);
    int length = snprintf(text, ROOM, "%s", heading);
    int values[CHANNELS] = {0}, speeds[CHANNELS] = {0};
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t c = 0; c < CHANNELS; c++) {
            speeds[c] += (pick(c, frame, 2001) - 1000) * (c < 3 ? 1 : 90);
            values[c] += speeds[c];
            length += snprintf(text + length, (size_t)(ROOM - length), "%de-6%c", values[c],
                               c + 1 < CHANNELS ? ' ' : '\n');
        }
    }
    return text;
}

void bvh_chapter(golden *g) {
    const char *file = write_file(g);
    sn_plain_text text = {"take.bvh", file, file + strlen(file)};
    sn_trim_text(&text);
    sn_scene scene = {0};
    sn_baked baked = {0};
    sn_float_mode host = sn_float_mode_enter(); // these are not entry points
    bool done =
        sn_read_bvh(&g->context, &text, &scene) && sn_bake(&g->context, &scene, NULL, &baked);
    sn_float_mode_leave(host);
    if (!done) give_up(g->chapter, 0, g->context.messages->text);
    note_clips(g, open_pack(g, baked.bytes, baked.size));
}
