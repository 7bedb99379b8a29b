// The builder: it refuses with a message, or bakes a pack that loads and plays.
#include "faults/numbers/trials.h"

#include <string.h>

enum { MAX_JOINTS = 24 };

#define NUMBER(usual) ((sn_amount)SN_NUMBER(wide(usual)))
#define TRIPLE(x, y, z)                                                                            \
    { wide(x), wide(y), wide(z) }
#define STEP() ((sn_root){wide(0), 0, wide(0.1), wide(0.1)})

static sn_builder *b;

// Unlike SN_ARRAY, this evaluates its items once.
#define ONE(type, ...) (const type[]){__VA_ARGS__}, count(1)

static void build_clip(const char *name, double far) {
    const sn_key_desc keys[] = {{.time = SN_IN_SECONDS(0)}, {.time = SN_AT_END, .value = far}};
    sn_build_clip(b, &(sn_clip_desc){.name = name,
                                     .loop = SN_LOOP_REPEAT,
                                     .fps = 10,
                                     .duration = SN_IN_SECONDS(0.4),
                                     .root_motion = true,
                                     .channels = &(sn_channel_desc){.target = "root",
                                                                    .channel = SN_CHANNEL_MOVE_Z,
                                                                    .keys = keys,
                                                                    .key_count = 2},
                                     .channel_count = 1});
}

static void reset(void) {
    sn_builder_destroy(b);
    b = sn_builder_create(NULL, NULL);
    sn_build_joint(b, &(sn_joint_desc){.name = "root"});
    sn_build_joint(b, &(sn_joint_desc){.name = "arm", .parent = "root", .at = {0, 1, 0}});
    sn_build_joint(b, &(sn_joint_desc){.name = "hand", .parent = "arm", .at = {0, 0.5, 0.1}});
    sn_build_input(b, &(sn_input_desc){.name = "x", .initial = {0.5}});
    sn_build_input(b,
                   &(sn_input_desc){.name = "aim", .type = SN_INPUT_VECTOR, .initial = {0, 1, 1}});
    build_clip("idle", 0);
    build_clip("walk", 0.5);
}

static void play(const sn_pack *pack) {
    sn_matrix model[MAX_JOINTS] = {0}, skinning[MAX_JOINTS] = {0};
    float weights[MAX_JOINTS] = {0};
    sn_actor *actor = sn_actor_create(pack, NULL, NULL);
    sn_workspace *workspace = sn_workspace_create(pack, NULL, NULL);
    for (int i = 0; i < 4; i++) {
        if (i == 2) sn_play(actor, 0, sn_clip_count(pack) - 1, NULL);
        finite_root(sn_advance(actor, SN_SECOND / 4, NULL).root_motion);
        sn_pose(actor, workspace,
                &(sn_pose_out){.model = model, .skinning = skinning, .morph_weights = weights});
        finite_floats(model, sizeof model);
        finite_floats(skinning, sizeof skinning);
        finite_floats(weights, sizeof weights);
    }
    sn_workspace_destroy(workspace);
    sn_actor_destroy(actor);
}

static size_t size;
static sn_error error;

static bool plays(const void *bytes) {
    if (!bytes)
        return !expect(error.status == SN_ERROR_ARGUMENT && error.message[0], error.message);
    sn_pack *pack = sn_pack_view(bytes, size, NULL, &error);
    expect(pack != NULL, error.message);
    if (pack) play(pack);
    sn_pack_close(pack);
    return true;
}

#define BUILD(...) ASK(__VA_ARGS__, plays(sn_builder_bake(b, NULL, &size, &error)))

static void try_rig(void) {
    BUILD(sn_build_joint(b, &(sn_joint_desc){.name = "tip",
                                             .parent = "hand",
                                             .at = TRIPLE(0, 0.1, 0),
                                             .rotate = TRIPLE(0.1, 0, 0),
                                             .scale = TRIPLE(1, 2, 1)}));
    BUILD(sn_build_joint(b, &(sn_joint_desc){.name = "tip", .parent = "hand", .rotation = QUAT()}));
    BUILD(sn_build_curve(b, "glow", wide(0.5)));
    BUILD(sn_build_tolerance(b, "hand", wide(0.01)));
    BUILD(sn_build_mask(
        b, &(sn_mask_desc){.name = "m", .weights = ONE(sn_mask_weight_desc, {"arm", wide(0.5)})}));
    BUILD(sn_build_socket(b, &(sn_socket_desc){.name = "s",
                                               .joint = "hand",
                                               .at = {wide(0.1)},
                                               .rotate = {wide(0.1)},
                                               .radius = wide(0.1),
                                               .length = wide(0.5)}));
    BUILD(sn_build_shape(b, &(sn_shape_desc){.joint = "arm",
                                             .kind = (sn_shape_kind)whole(SN_SHAPE_BOX),
                                             .size = {wide(0.2)},
                                             .at = {wide(0.1)},
                                             .rotate = {wide(0.1)},
                                             .round = wide(0.01)}));
    BUILD(sn_build_shape(
        b, &(sn_shape_desc){.joint = "arm",
                            .size = {wide(0.2)},
                            .to = {wide(0.5)},
                            .soft = wide(0.1),
                            .morphs = ONE(sn_shape_morph_desc,
                                          {.name = "m", .size = (double[]){wide(0.3), 0, 0}})}));
}

static void try_clips(void) {
    BUILD(sn_build_clip(
        b, &(sn_clip_desc){
               .name = "c",
               .loop = (sn_loop)whole(0),
               .fps = wide(10),
               .duration = {wide(0.5), (sn_amount_unit)whole(SN_AMOUNT_PLAIN), NULL},
               .tolerance = wide(0.01),
               .design_speed = NUMBER(1),
               .root_axes = (uint32_t)whole(SN_AXIS_Z),
               .channels = ONE(sn_channel_desc,
                               {.target = "arm",
                                .channel = (sn_channel)whole(SN_CHANNEL_ROTATE_X),
                                .keys = (sn_key_desc[]){{NUMBER(0),
                                                         wide(0),
                                                         {.bezier = {wide(0.3), wide(0), 0.7, 1}}},
                                                        {.time = SN_AT_END, .value = wide(1)}},
                                .key_count = count(2)}),
               .events = ONE(sn_event_desc,
                             {.at = NUMBER(0.1),
                              .name = "e",
                              .data = ONE(sn_field_desc, {.key = "k", .number = wide(1)})}),
               .windows = ONE(sn_window_desc, {"w", NUMBER(0.1), NUMBER(0.3)})}));
    BUILD(sn_build_clip(
        b, &(sn_clip_desc){.name = "c",
                           .duration = SN_IN_SECONDS(0.5),
                           .root_motion = true,
                           .tracks = ONE(sn_track_desc,
                                         {.target = "root",
                                          .kind = (sn_track_kind)whole(SN_TRACK_TRANSLATION),
                                          .interpolation = (sn_interpolation)whole(0),
                                          .times = (float[]){real(0), real(0.5f)},
                                          .time_count = count(2),
                                          .values = (float[]){real(0), 0, 0, 0, real(0), real(1)},
                                          .value_count = count(6)})}));
    BUILD(sn_build_slot(b, &(sn_slot_desc){.name = "s", .fallback = "idle", .fade = wide(0.1)}));
}

static void try_machines(void) {
    BUILD(sn_build_input(b, &(sn_input_desc){.name = "y",
                                             .type = (sn_input_type)whole(0),
                                             .initial = {wide(1)},
                                             .min = NUMBER(0),
                                             .max = NUMBER(2),
                                             .smooth = wide(0.1)}));
    BUILD(sn_build_input(
        b, &(sn_input_desc){.name = "go", .type = SN_INPUT_TRIGGER, .buffer = wide(0.1)}));
    BUILD(sn_build_layer(
        b,
        &(sn_layer_desc){.name = "l",
                         .mode = (sn_layer_mode)whole(0),
                         .weight = NUMBER(0.9),
                         .machine = {
                             .states = (sn_state_desc[]){{.name = "a",
                                                          .motion = {.blend = {"x"},
                                                                     .sync = (sn_sync)whole(0),
                                                                     .points =
                                                                         (sn_motion_desc[]){
                                                                             {.play = "idle", .at = {wide(0)}}, {.play = "walk", .at = {wide(1)}, .speed = NUMBER(2)}},
                                                                     .point_count = count(2),
                                                                     .start = NUMBER(0.1),
                                                                     .spread_phase = wide(0.5),
                                                                     .spread_speed = wide(0.1)}},
                                                         {.name = "b",
                                                          .motion = {.random =
                                                                         (sn_motion_desc[]){
                                                                             {.play = "idle", .weight = wide(2)}, {.play = "walk", .weight = wide(1)}},
                                                                     .random_count = count(2)}}},
                             .state_count = count(2),
                             .transitions = ONE(sn_transition_desc,
                                                {.from = "a",
                                                 .to = "b",
                                                 .after = NUMBER(0.3),
                                                 .fade = NUMBER(0.2),
                                                 .offset = NUMBER(0.1),
                                                 .ease.bezier = {wide(0.3), wide(0), 0.7, 1}})}}));
    BUILD(sn_build_lod(b,
                       &(sn_lod_desc){.from = wide(10), .rate = wide(20), .min_size = wide(0.01)}));
}

static void try_drivers(void) {
    BUILD(sn_build_layer(
        b, &(sn_layer_desc){.name = "l",
                            .motion.match = &(sn_match_desc){
                                .clips =
                                    (sn_matched_clip_desc[]){{.name = "idle", .bias = wide(0.1)},
                                                             {.name = "walk",
                                                              .leave_out = ONE(sn_span_desc,
                                                                               {NUMBER(0),
                                                                                NUMBER(0.1)})}},
                                .clip_count = count(2),
                                .velocity = "aim",
                                .joints = SN_ARRAY(sn_text, "hand"),
                                .weights = {NUMBER(1), NUMBER(1)},
                                .rate = wide(15),
                                .horizon = NUMBER(0.3),
                                .interval = NUMBER(0.1),
                                .blend = NUMBER(0.2),
                                .response = NUMBER(0.2),
                                .stay = NUMBER(0.1),
                                .posture = NUMBER(0.1),
                                .contact = NUMBER(0.1),
                                .pace = NUMBER(0.1),
                                .stride = NUMBER(0.1),
                                .turn = NUMBER(0.1),
                                .free_feet = true}}));
    BUILD(sn_build_layer(
        b, &(sn_layer_desc){
               .name = "l",
               .creature = &(sn_creature_desc){
                   .roles = ONE(sn_creature_role_desc, {.name = "stand",
                                                        .motion = {.play = "idle",
                                                                   .speed = wide(1),
                                                                   .weight = wide(1),
                                                                   .passes = {whole(1), whole(2)},
                                                                   .fade = NUMBER(0.1)}}),
                   .spells =
                       ONE(sn_spell_desc,
                           {.name = "bolt",
                            .kits = {[SN_KIT_RELEASE] = {.role = "cast", .missile_speed = wide(20)},
                                     [SN_KIT_STATE] = {.role = "stun", .duration = wide(1)}}})}}));
    BUILD(sn_build_layer(
        b, &(sn_layer_desc){
               .name = "l",
               .sequencer = &(sn_sequencer_desc){
                   .rate = wide(20),
                   .clip = "idle",
                   .groups = ONE(
                       sn_group_desc, {.name = "g",
                                       .commands = (sn_command_desc[]){{.opcode = (sn_opcode)whole(
                                                                            SN_OPCODE_FRAME),
                                                                        .value = whole(1),
                                                                        .step = STEP()},
                                                                       {.opcode = SN_OPCODE_DELAY,
                                                                        .value = whole(1)},
                                                                       {.opcode = SN_OPCODE_SOUND,
                                                                        .value = whole(1),
                                                                        .rate = whole(1)},
                                                                       {.opcode = SN_OPCODE_LOOP,
                                                                        .value = whole(2),
                                                                        .target = whole(0)}},
                                       .command_count = count(4),
                                       .speed = whole(1),
                                       .priority = NUMBER(1),
                                       .step = STEP()})}}));
}

static void try_modifiers(void) {
    static const char *const keys[] = {"stiffness", "damping", "drag", "gravity", "inertia",
                                       "limit",     "radius",  "tip",  "rate"};
    for (size_t i = 0; i < SN_COUNT_OF(keys); i++) {
        const double usual = strcmp(keys[i], "rate") == 0 ? 60 : 0.5;
        BUILD(sn_build_modifier(
            b, &(sn_modifier_desc){
                   .type = SN_MODIFIER_SPRING,
                   .settings =
                       (sn_setting_desc[]){SN_SET_NAMES("chains", "arm"),
                                           {.key = keys[i], .numbers = ONE(double, wide(usual))}},
                   .setting_count = 2}));
    }
    BUILD(sn_build_modifier(
        b, &(sn_modifier_desc){
               .type = (sn_modifier_type)whole(SN_MODIFIER_REACH),
               .weight = NUMBER(0.5),
               .settings = (sn_setting_desc[]){SN_SET_NAMES("chain", "root", "hand"),
                                               SN_SET_NAMES("target", "aim"),
                                               {.key = "pole",
                                                .numbers = (double[])TRIPLE(0, 0, 1),
                                                .number_count = count(3)},
                                               {.key = "soft", .numbers = ONE(double, wide(0.1))}},
               .setting_count = count(4)}));
}

static void try_sources(sn_context *context) {
    const sn_pack *source = cast_pack(context, CAST_STRANGER);
    ASK(plays(sn_builder_bake(b,
                              &(sn_bake_desc){.tolerance = wide(0.001),
                                              .shell = wide(0.03),
                                              .preset = (sn_preset)whole(0)},
                              &size, &error)));
    TRY(sn_get_builder_message(b, whole(0)));
    BUILD(sn_builder_destroy(b),
          b = sn_builder_create(&(sn_builder_desc){.character = {.pack = source, .scale = wide(2)},
                                                   .hide_count = count(0)},
                                NULL),
          sn_build_clip(
              b, &(sn_clip_desc){.name = "c",
                                 .from = "waddle",
                                 .range = {NUMBER(0.1), NUMBER(0.5)},
                                 .cleanup = {.trim = (sn_trim)whole(0), .blend = NUMBER(0.1)}}));
}

void try_building(sn_context *context) {
    set_subject((subject){.name = "the builder", .reset = reset});
    try_rig();
    try_clips();
    try_machines();
    try_drivers();
    try_modifiers();
    try_sources(context);
    sn_builder_destroy(b);
}
