#include "support/models.h"

#include "sinew/local_pose.h"
#include "support/scene_checks.h"

#include <string.h>

sn_file file_of(sn_context *context, const char *path, const void *bytes, size_t size) {
    return (sn_file){path, (const uint8_t *)sn_copy_text(context, bytes, size), size};
}

sn_file text_file(sn_context *context, const char *path, const char *text) {
    return file_of(context, path, text, strlen(text));
}

sn_file read_whole(sn_context *context, const char *path) {
    sn_file file;
    assert_done(context,
                sn_read_file(&(sn_reader){.context = context}, path, (sn_place){0}, &file));
    return file;
}

sn_scene *try_import(sn_reader *reader, sn_file file, const char **refusal) {
    sn_context *context = reader->context;
    sn_scene *scene = SN_NEW(context, sn_scene, 1);
    int32_t errors_before = context->error_count;
    bool done = sn_import(reader, &file, (sn_conversion){0}, scene);
    assert_int_equal(context->error_count > errors_before, !done);
    *refusal = "";
    if (done) {
        check_scene(context, scene);
        return scene;
    }
    for (const sn_message *message = context->messages; message; message = message->next) {
        if (message->is_error && errors_before-- == 0) *refusal = message->text;
    }
    return NULL;
}

sn_scene *imported(sn_context *context, sn_file file) {
    const char *refusal;
    sn_scene *scene = try_import(&(sn_reader){.context = context}, file, &refusal);
    assert_done(context, scene);
    return scene;
}

const char *refusal_of(sn_context *context, sn_file file) {
    sn_context own = {0}; // so that any number of refusals fit in one test
    const char *refusal;
    bool done = try_import(&(sn_reader){.context = &own}, file, &refusal);
    refusal = sn_copy_text(context, refusal, strlen(refusal));
    sn_context_free(&own);
    if (done) fail_msg("not refused: %.2000s", (const char *)file.bytes);
    return refusal;
}

model_pose exact_pose(sn_context *context, const sn_scene *scene, int32_t clip, sn_time time,
                      const bool *wanted) {
    sn_exact_pose exact;
    assert_done(context, sn_exact_pose_init(context, scene, &exact));
    sn_evaluate(scene, clip == SN_NONE ? NULL : &scene->clips[clip], time, &exact);
    model_pose pose = {exact.model, exact.weights, SN_NEW(context, sn_dvec3 *, scene->mesh_count)};
    for (int32_t m = 0; m < scene->mesh_count; m++) {
        if (wanted && !wanted[m]) continue;
        int32_t count = scene->geometries[scene->meshes[m].geometry].vertex_count;
        pose.vertices[m] = SN_NEW(context, sn_dvec3, count);
        for (int32_t v = 0; v < count; v++) {
            pose.vertices[m][v] = sn_evaluate_vertex(scene, &scene->meshes[m], v, &exact);
        }
    }
    return pose;
}

static sn_dvec3 *skin_mesh(sn_context *context, const sn_pack *pack, int32_t mesh,
                           const sn_matrix *skinning, const float *weights) {
    int32_t count = sn_get_mesh(pack, mesh).vertex_count;
    sn_skin_desc desc = {.skinning = skinning,
                         .morph_weights = weights,
                         .positions = SN_NEW(context, sn_vec3, count)};
    assert_true(sn_skin_mesh(pack, mesh, &desc));
    sn_dvec3 *vertices = SN_NEW(context, sn_dvec3, count);
    for (int32_t v = 0; v < count; v++) vertices[v] = sn_dvec3_of(desc.positions[v]);
    return vertices;
}

model_pose baked_pose(sn_context *context, const sn_pack *pack, int32_t clip, sn_time time,
                      const bool *wanted) {
    sn_pack_info info = sn_get_pack_info(pack);
    sn_matrix *model = SN_NEW(context, sn_matrix, info.joint_count);
    sn_matrix *skinning = SN_NEW(context, sn_matrix, info.binding_count);
    float *weights = SN_NEW(context, float, info.morph_count);
    sn_local_pose *local = sn_local_pose_create(pack, NULL);
    assert_non_null(local);
    assert_true(sn_sample(local, clip, time));
    sn_to_model(local, model);
    sn_read_morph_weights(local, weights);
    sn_local_pose_destroy(local);
    sn_skinning_matrices(pack, model, skinning);

    model_pose pose = {SN_NEW(context, sn_dmatrix, info.joint_count),
                       SN_NEW(context, double, info.morph_count),
                       SN_NEW(context, sn_dvec3 *, info.mesh_count)};
    for (int32_t i = 0; i < info.joint_count; i++) pose.joints[i] = sn_dmatrix_of(&model[i]);
    for (int32_t i = 0; i < info.morph_count; i++) pose.weights[i] = weights[i];
    for (int32_t m = 0; m < info.mesh_count; m++) {
        if (!wanted || wanted[m]) pose.vertices[m] = skin_mesh(context, pack, m, skinning, weights);
    }
    return pose;
}

static void *allocate_in_context(void *context, size_t size) {
    return sn_alloc(context, size, 1);
}

static void leave_to_context(void *context, void *memory) {
    (void)context, (void)memory;
}

sn_pack *bake_pack(sn_context *context, const sn_scene *scene, sn_baked *baked) {
    assert_done(context, sn_bake(context, scene, &(sn_bake_options){0}, baked));
    sn_pack_desc desc = {.allocator = {allocate_in_context, leave_to_context, context}};
    sn_error error;
    sn_pack *pack = sn_pack_view(baked->bytes, baked->size, &desc, &error);
    if (!pack) fail_msg("%s: %s", scene->file, error.message);
    return pack;
}

void check_point(sn_dvec3 actual, sn_dvec3 expected, double tolerance, const char *file, int line) {
    if (sn_length(sn_subtract(actual, expected)) <= tolerance) return;
    print_error("(%.8g, %.8g, %.8g) is not (%.8g, %.8g, %.8g) within %g\n", actual.x, actual.y,
                actual.z, expected.x, expected.y, expected.z, tolerance);
    _fail(file, line);
}

sn_dvec3 position_at(sn_context *context, const sn_scene *scene, int32_t joint, double seconds) {
    int32_t clip = scene->clip_count ? 0 : SN_NONE;
    return exact_pose(context, scene, clip, sn_seconds(seconds), NULL).joints[joint].position;
}
