// A damaged file is refused with one placed error, or gives a sound scene that the baker can take.
#include "support/gltf_builder.h"
#include "support/models.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 3000 };

static const char bvh[] = "HIERARCHY\nROOT Hips\n{\n OFFSET 0 9 0\n"
                          " CHANNELS 4 Xposition Yposition Zrotation Xscale\n JOINT Leg\n {\n"
                          "  OFFSET 1 0 0\n  CHANNELS 2 Xrotation Yposition\n"
                          "  End Site\n  {\n   OFFSET 0 2.5 0\n  }\n }\n}\n"
                          "MOTION\nFrames: 2\nFrame Time: 0.25\n0 1 0 1 0 0\n3 1e-1 -90 2 45 1";

static void bake_if_possible(sn_context *context, const sn_scene *scene) {
    sn_baked baked;
    if (!sn_bake(context, scene, &(sn_bake_options){0}, &baked)) {
        assert_true(context->error_count > 0);
        return;
    }
    sn_error error;
    sn_pack *pack = sn_pack_view(baked.bytes, baked.size, NULL, &error);
    if (!pack) fail_msg("the baker wrote a pack that does not load: %s", error.message);
    sn_pack_close(pack);
}

// Returns the number of clips, or -1 if the file is refused.
static int32_t clips_in(const char *path, const void *bytes, size_t size) {
    sn_context context = {0};
    const char *refusal;
    const sn_scene *scene = try_import(&(sn_reader){.context = &context},
                                       file_of(&context, path, bytes, size), &refusal);
    int32_t count = scene ? scene->clip_count : -1;
    if (scene) {
        bake_if_possible(&context, scene);
    } else {
        assert_true(context.error_count == 1 || strstr(refusal, "sinew: 1")); // or taken for YAML
        assert_memory_equal(refusal, path, strlen(path));
    }
    sn_context_free(&context);
    return count;
}

TEST(every_truncation_of_gltf_is_refused) {
    const sn_file files[] = {build_glb(context, varied_gltf), build_gltf(context, varied_gltf)};
    for (size_t i = 0; i < SN_COUNT_OF(files); i++) {
        for (size_t size = 0; size <= files[i].size; size++) {
            assert_int_equal(clips_in(files[i].path, files[i].bytes, size),
                             size == files[i].size ? 1 : -1);
        }
    }
}

// Cut just where it is a whole skeleton, it is one.
TEST(every_truncation_of_bvh_is_refused_or_has_no_clip) {
    size_t motion = (size_t)(strstr(bvh, "MOTION") - bvh);
    for (size_t size = 0; size < sizeof bvh; size++) {
        int32_t expected = size == motion || size == motion - 1 ? 0 : -1;
        assert_int_equal(clips_in("a.bvh", bvh, size), size == strlen(bvh) ? 1 : expected);
    }
}

static size_t pick(unsigned *seed, size_t count) {
    return (size_t)((double)rand_r(seed) / (RAND_MAX + 1.0) * (double)count);
}

static void expect_both_outcomes(int read) {
    assert_in_range(read, ROUNDS / 100, ROUNDS - ROUNDS / 100);
}

TEST(changed_bytes_do_no_harm) {
    static const char telling[] = "0123456789-.e{}[]\",: \n\xff\x7f";
    const sn_file files[] = {build_glb(context, varied_gltf), build_gltf(context, varied_gltf),
                             text_file(context, "a.bvh", bvh)};
    unsigned seed = 1;
    for (size_t i = 0; i < SN_COUNT_OF(files); i++) {
        uint8_t *bytes = SN_NEW(context, uint8_t, files[i].size);
        int read = 0;
        for (int round = 0; round < ROUNDS; round++) {
            memcpy(bytes, files[i].bytes, files[i].size);
            for (int change = 0; change <= round % 3; change++) {
                size_t value =
                    round % 2 ? pick(&seed, 256) : (uint8_t)telling[pick(&seed, sizeof telling)];
                bytes[pick(&seed, files[i].size)] = (uint8_t)value;
            }
            read += clips_in(files[i].path, bytes, files[i].size) >= 0;
        }
        expect_both_outcomes(read);
    }
}

// Replaces the value that `*countdown` reaches, in the order of the text.
static void replace_value(json_t *node, size_t *countdown, json_t *with) {
    for (size_t i = 0; i < json_array_size(node); i++) {
        replace_value(json_array_get(node, i), countdown, with);
        if ((*countdown)-- == 0) json_array_set(node, i, with);
    }
    for (void *i = json_object_iter(node); i; i = json_object_iter_next(node, i)) {
        replace_value(json_object_iter_value(i), countdown, with);
        if ((*countdown)-- == 0) json_object_iter_set(node, i, with);
    }
}

TEST(changed_json_values_do_no_harm) {
    json_t *values = json_loads(
        double_quoted(context,
                      "[null, null, true, 0, 1, 2, 3, 4, 5, 12, -1, 0.5, 5121, 5123, 5126,"
                      "65536, 2147483647, 4294967296, 1e-40, 3e38, 1e300, '', 'VEC4',"
                      "'SCALAR', 'STEP', 'weights', 'scale', [], [null], [0, 0], {}, [{}]]"),
        0, NULL);
    const char *original = (const char *)build_gltf(context, varied_gltf).bytes;
    unsigned seed = 2;
    int read = 0;
    for (int round = 0; round < ROUNDS; round++) {
        json_t *root = json_loads(original, 0, NULL);
        for (int change = 0; change <= round % 2; change++) {
            size_t countdown = SIZE_MAX;
            replace_value(root, &countdown, NULL); // only counts
            countdown = pick(&seed, SIZE_MAX - countdown);
            json_t *value =
                json_deep_copy(json_array_get(values, pick(&seed, json_array_size(values))));
            replace_value(root, &countdown, value);
            json_decref(value);
        }
        char *text = json_dumps(root, 0);
        read += clips_in("a.gltf", text, strlen(text)) >= 0;
        free(text);
        json_decref(root);
    }
    json_decref(values);
    expect_both_outcomes(read);
}

int main(void) {
    RUN_TESTS(CASE(every_truncation_of_gltf_is_refused),
              CASE(every_truncation_of_bvh_is_refused_or_has_no_clip),
              CASE(changed_bytes_do_no_harm), CASE(changed_json_values_do_no_harm));
}
