#include "formats/rive/encode.h"
#include "support/bulk/bulk.h"

#define PUT(e, type, ...) SN_RIVE_PUT(e, SN_RIVE_T_##type, __VA_ARGS__)
#define PUT_BARE(e, type) sn_rive_put(e, SN_RIVE_T_##type, NULL, 0)
#define SET SN_RIVE_SET
#define NAMED(e, key, i) SN_RIVE_TEXT(key, sn_format((e)->context, "n%lld", (long long)(i)))

enum { NUMBER_PROPERTY = 431, FIRST_STATE = 3 };

static void add_artboard(sn_rive_encoder *e, int64_t i) {
    PUT(e, ARTBOARD, NAMED(e, NAME, i), SET(WIDTH, 400), SET(HEIGHT, 400));
    PUT(e, ROOT_BONE, SET(ROOT_Y, 100), SET(LENGTH, 50));
}

static sn_rive_encoder start(sn_context *context) {
    sn_rive_encoder encoder = sn_rive_start_file(context);
    add_artboard(&encoder, 0);
    return encoder;
}

static sn_file file_of(const sn_rive_encoder *e, sn_file written) {
    return (sn_file){written.path, e->has_failed ? NULL : e->bytes, e->size};
}

static void add_timeline(sn_rive_encoder *e, int64_t i, int64_t key_count, int64_t frames_apart) {
    PUT(e, TIMELINE, NAMED(e, ANIMATION_NAME, i), SET(FRAMES, (key_count - 1) * frames_apart));
    PUT(e, KEYED_OBJECT, SET(KEYED_ID, 1));
    PUT(e, KEYED_PROPERTY, SET(KEYED_KEY, SN_RIVE_P_ROTATION));
    for (int64_t key = 0; key < key_count; key++) {
        PUT(e, NUMBER_KEY, SET(FRAME, key * frames_apart), SET(KEY_NUMBER, (double)(key % 3) / 50),
            SET(INTERPOLATION, 1));
    }
}

sn_file rive_bones(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 1; i < n; i++) {
        const int64_t parent = (i + 1) / 2;
        PUT(&e, BONE, SET(PARENT, parent), SET(LENGTH, 5));
    }
    add_timeline(&e, 0, 2, 10);
    return file_of(&e, written);
}

sn_file rive_chain(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 1; i < n; i++) PUT(&e, BONE, SET(PARENT, i), SET(LENGTH, 5));
    PUT(&e, NODE, SET(X, 100));
    PUT(&e, IK_CONSTRAINT, SET(PARENT, n), SET(TARGET, n + 1), SET(PARENT_BONE_COUNT, n - 1));
    return file_of(&e, written);
}

sn_file rive_timelines(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 0; i < n; i++) add_timeline(&e, i, 2, 10);
    return file_of(&e, written);
}

sn_file rive_frames(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 0; i < 20; i++) add_timeline(&e, i, 2, n);
    return file_of(&e, written);
}

sn_file rive_keys(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    add_timeline(&e, 0, n, 1);
    return file_of(&e, written);
}

sn_file rive_many_keys(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 0; i < n / 1000; i++) add_timeline(&e, i, 1000, 20);
    return file_of(&e, written);
}

// A ring of states, each of which is left on a trigger.
static sn_file machine(sn_context *context, sn_file written, int64_t states, int64_t inputs) {
    sn_rive_encoder encoder = start(context), *e = &encoder;
    add_timeline(e, 0, 2, 10);
    PUT(e, MACHINE, NAMED(e, ANIMATION_NAME, 1));
    for (int64_t i = 0; i < inputs; i++) PUT(e, TRIGGER_INPUT, NAMED(e, PART_NAME, i));
    PUT(e, LAYER, NAMED(e, PART_NAME, 0));
    PUT_BARE(e, ENTRY_STATE);
    PUT(e, TRANSITION, SET(STATE_TO, FIRST_STATE));
    PUT_BARE(e, ANY_STATE);
    PUT_BARE(e, EXIT_STATE);
    for (int64_t i = 0; i < states; i++) {
        PUT(e, TIMELINE_STATE, SET(STATE_TIMELINE, 0));
        PUT(e, TRANSITION, SET(STATE_TO, FIRST_STATE + (i + 1) % states));
        PUT(e, TRIGGER_CONDITION, SET(CONDITION_INPUT, i % inputs));
    }
    return file_of(e, written);
}

sn_file rive_states(sn_context *context, sn_file written, int64_t n) {
    return machine(context, written, n, 2);
}

sn_file rive_inputs(sn_context *context, sn_file written, int64_t n) {
    return machine(context, written, 4, n);
}

sn_file rive_artboards(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = sn_rive_start_file(context);
    for (int64_t i = 0; i < n; i++) add_artboard(&e, i);
    return file_of(&e, written);
}

sn_file rive_data(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = sn_rive_start_file(context);
    PUT_BARE(&e, VIEW_MODEL);
    for (int64_t i = 0; i < n; i++) SN_RIVE_PUT(&e, NUMBER_PROPERTY, NAMED(&e, MODEL_NAME, i));
    PUT_BARE(&e, MODEL_INSTANCE);
    PUT(&e, ARTBOARD, SET(ARTBOARD_MODEL, 0));
    return file_of(&e, written);
}

sn_file rive_nodes(sn_context *context, sn_file written, int64_t n) {
    sn_rive_encoder e = start(context);
    for (int64_t i = 0; i < n; i++) PUT_BARE(&e, NODE);
    return file_of(&e, written);
}
