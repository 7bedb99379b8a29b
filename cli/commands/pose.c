#include "command.h"
#include "json.h"
#include "still.h"
#include "table.h"

static void put_joint(cli_json *json, still_joint joint, const sn_matrix *model) {
    sn_transform transform = sn_decompose(model);
    open_object(json, NULL);
    put_text(json, "name", joint.name);
    put_integer(json, "node", joint.node);
    put_placement(json, &transform);
    put_vec3(json, "scale", transform.scale);
    open_array(json, "matrix");
    for (int i = 0; i < 12; i++) put_float(json, NULL, model->m[i % 3][i / 3]);
    close_array(json);
    close_object(json);
}

static void put_mesh(cli_json *json, const cli_still *still, const still_mesh *mesh) {
    open_object(json, NULL);
    put_text(json, "name", mesh->name);
    put_integer(json, "node", still->joints[mesh->joint].node);
    put_floats(json, "weights", mesh->weights, mesh->morph_count);
    if (mesh->vertices) {
        open_array(json, "vertices");
        for (int32_t i = 0; i < mesh->vertex_count; i++) put_vec3(json, NULL, mesh->vertices[i]);
        close_array(json);
    }
    close_object(json);
}

static void put_still(const cli_source *source, const cli_still *still) {
    cli_json *json = &(cli_json){.context = source->session->context};
    open_object(json, NULL);
    put_text(json, "clip", still->clip == SN_NONE ? NULL : source_clip_name(source, still->clip));
    put_seconds(json, "time", still->time);
    open_array(json, "joints");
    for (int32_t i = 0; i < still->joint_count; i++) {
        put_joint(json, still->joints[i], &still->model[i]);
    }
    close_array(json);
    open_array(json, "meshes");
    for (int32_t i = 0; i < still->mesh_count; i++) put_mesh(json, still, &still->meshes[i]);
    close_array(json);
    close_object(json);
}

static void add_numbers(cli_table *table, const float *numbers, int count) {
    for (int i = 0; i < count; i++) add_cell(table, "%.4f", tidy(numbers[i]));
}

static void add_point(cli_table *table, sn_vec3 point) {
    add_numbers(table, (float[]){point.x, point.y, point.z}, 3);
}

static void print_joints(sn_context *context, const cli_still *still) {
    cli_table table = TABLE(context, ">#", "joint", ">x", ">y", ">z", ">qx", ">qy", ">qz", ">qw");
    for (int32_t i = 0; i < still->joint_count; i++) {
        sn_transform transform = sn_decompose(&still->model[i]);
        sn_quat turn = transform.rotation;
        add_cell(&table, "%d", i);
        add_cell(&table, "%s", still->joints[i].name);
        add_point(&table, transform.translation);
        add_numbers(&table, (float[]){turn.x, turn.y, turn.z, turn.w}, 4);
    }
    print_table(&table);
}

static void print_meshes(sn_context *context, const cli_still *still) {
    cli_table weights = TABLE(context, "mesh", ">morph", ">weight");
    cli_table vertices = TABLE(context, "mesh", ">vertex", ">x", ">y", ">z");
    for (int32_t i = 0; i < still->mesh_count; i++) {
        const still_mesh *mesh = &still->meshes[i];
        for (int32_t morph = 0; morph < mesh->morph_count; morph++) {
            add_cell(&weights, "%s", mesh->name);
            add_cell(&weights, "%d", morph);
            add_numbers(&weights, &mesh->weights[morph], 1);
        }
        for (int32_t vertex = 0; mesh->vertices && vertex < mesh->vertex_count; vertex++) {
            add_cell(&vertices, "%s", mesh->name);
            add_cell(&vertices, "%d", vertex);
            add_point(&vertices, mesh->vertices[vertex]);
        }
    }
    print_table(&weights);
    print_table(&vertices);
}

static void print_still(const cli_source *source, const cli_still *still) {
    print_padded(source->path, 0);
    if (still->clip == SN_NONE) {
        printf(": the rest pose, in model space\n");
    } else {
        printf(": \"");
        print_padded(source_clip_name(source, still->clip), 0);
        printf("\" at %g s, in model space\n", sn_to_seconds(still->time));
    }
    print_joints(source->session->context, still);
    print_meshes(source->session->context, still);
}

static bool choose_clip(const cli_source *source, int32_t *clip) {
    const cli_settings *settings = &source->session->settings;
    if (settings->clip) return source_find_clip(source, settings->clip, clip);
    int32_t count = settings->rest ? 0 : source_clip_count(source);
    *clip = count == 1 ? 0 : SN_NONE;
    if (count > 1 && settings->time != 0) {
        sn_warn(source->session->context, sn_in_file(source->path),
                "without --clip this is the rest pose, whatever the --time; it has %s",
                source_list_clips(source));
    }
    return true;
}

static bool pose(cli_source *source) {
    const cli_settings *settings = &source->session->settings;
    cli_still still = {.time = sn_seconds(settings->time), .with_vertices = settings->vertices};
    if (!choose_clip(source, &still.clip)) return false;
    if (!(settings->exact ? take_exact_still : take_baked_still)(source, &still)) return false;
    session_show_messages(source->session);
    (settings->json ? put_still : print_still)(source, &still);
    return true;
}

static bool run_pose(cli_session *session) {
    if (session->settings.rest && session->settings.clip) {
        return MISUSE(session, "--rest and --clip ask for different poses; give one of them");
    }
    return with_source(session, pose);
}

const cli_command pose_command = {.name = "pose",
                                  .arguments = "FILE",
                                  .summary = "Print one pose, in model space",
                                  .example = "sinew pose hero.glb --clip Walk --time 0.5",
                                  .bit = FOR_POSE,
                                  .run = run_pose};
