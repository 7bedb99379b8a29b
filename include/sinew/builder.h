/// Builds a pack in a program, with all that a graph file can say. Link libsinew-bake.
///
/// Each field means what the graph file's key of the same name does, and gets the same checks; but
/// angles are in radians. Zero is the default, and `reserved` must stay zero. A call copies all
/// that it is given, except packs. Names are resolved when baking, so calls may come in any order;
/// inputs, layers, masks and sockets are numbered in the order of theirs.
///
/// A call that returns false has left a message, and `sn_builder_bake` will fail with it, so only
/// that need be checked. A NULL builder fails every call. One thread at a time may use a builder.
#ifndef SINEW_BUILDER_H
#define SINEW_BUILDER_H

#include "sinew/sinew.h"
#include "sinew/terms.h"

// Fields are ordered for reading, and SN_ARRAY needs each count right after its pointer.
// NOLINTBEGIN(clang-analyzer-optin.performance.Padding)

/// Gathers a graph, and bakes it.
typedef struct sn_builder sn_builder;

/// Fills an array field and the count after it: `.tags = SN_ARRAY(sn_text, "busy", "airborne")`.
#define SN_ARRAY(type, ...)                                                                        \
    (const type[]){__VA_ARGS__}, (int32_t)(sizeof((const type[]){__VA_ARGS__}) / sizeof(type))

/// A string, under a name that SN_ARRAY can take.
typedef const char *sn_text;

/// Degrees as radians.
#define SN_DEGREES(degrees) ((degrees) * (3.14159265358979323846 / 180))

/// What an amount's `value` counts.
typedef enum sn_amount_unit {
    SN_AMOUNT_DEFAULT, ///< as SN_AMOUNT_PLAIN, except that 0 means not given
    SN_AMOUNT_PLAIN,   ///< a number, or seconds
    SN_AMOUNT_FRAMES,
    SN_AMOUNT_SHARE
} sn_amount_unit;

/// A number or a time that may be left out. Write it with the macros below.
typedef struct sn_amount {
    double value;
    sn_amount_unit unit;
    const char *input; ///< in place of `value`, where a file takes an input's name
} sn_amount;

// clang-format off
/// Each initialises an `sn_amount`, as a graph's `2`, `0.5`, `8f`, `50%`, `end` and `speed` do.
#define SN_NUMBER(number)      {(number), SN_AMOUNT_PLAIN, NULL}
#define SN_IN_SECONDS(seconds) {(seconds), SN_AMOUNT_PLAIN, NULL}
#define SN_IN_FRAMES(frames)   {(frames), SN_AMOUNT_FRAMES, NULL}
#define SN_SHARE(share)        {(share), SN_AMOUNT_SHARE, NULL}
#define SN_AT_END              {1, SN_AMOUNT_SHARE, NULL}
#define SN_BY_INPUT(name)      {0, SN_AMOUNT_DEFAULT, (name)}
// clang-format on

/// A name such as "ease-in" or "hold", or else a Bézier's x1, y1, x2 and y2.
typedef struct sn_ease_desc {
    const char *name;
    double bezier[4];
} sn_ease_desc;

/// A pack to take a character or a clip from. It must stay open until the last bake. Its rig,
/// meshes, morphs, curves and clips are taken, the clips as sampled at their stored frames. Its
/// graph and its clips' options are not.
typedef struct sn_source_desc {
    const sn_pack *pack;
    double scale;
    bool z_up;
    uint64_t reserved[2];
} sn_source_desc;

/// The top of a graph.
typedef struct sn_builder_desc {
    const char *name;
    sn_source_desc character; ///< without one, `sn_build_joint` makes the rig
    const sn_text *hide;      ///< meshes of the character
    int32_t hide_count;
    /// Makes this a variant of another builder, which must last until this one's last bake, and
    /// need not be a whole graph. A call here replaces the base's entry of that name whole, and the
    /// first joint, shape or mirror pair replaces all the base's. Handles are shared as in a file.
    const sn_builder *extends;
    uint64_t reserved[8];
} sn_builder_desc;

/// `desc` may be NULL. Returns NULL only if memory runs out: a mistake in `desc` is left for the
/// bake, like any other. A builder uses malloc.
SN_API sn_builder *sn_builder_create(const sn_builder_desc *desc, sn_error *error);

/// Also frees the baked bytes. NULL is allowed.
SN_API void sn_builder_destroy(sn_builder *builder);

// The rig

/// One entry of `rig`.
typedef struct sn_joint_desc {
    const char *name, *parent;
    double at[3];
    double rotate[3]; ///< about X, then Y, then Z
    sn_quat rotation; ///< in place of `rotate`
    double scale[3];  ///< all 0 means 1
    uint64_t reserved[2];
} sn_joint_desc;

/// Adds a joint, to a builder that has no `character`.
SN_API bool sn_build_joint(sn_builder *builder, const sn_joint_desc *desc);

/// Gives a joint one more name, which all other calls and `sn_find_joint` take.
SN_API bool sn_build_joint_alias(sn_builder *builder, const char *alias, const char *joint);

/// A named float that clips animate and layers blend, like a morph's weight.
SN_API bool sn_build_curve(sn_builder *builder, const char *name, double rest_value);

/// The largest error of baking, in metres, for the joint and its subtree, in every clip.
SN_API bool sn_build_tolerance(sn_builder *builder, const char *joint, double metres);

/// One entry of a mask.
typedef struct sn_mask_weight_desc {
    const char *name; ///< a joint with its subtree, a morph or a curve
    double weight;
} sn_mask_weight_desc;

/// One of `masks`.
typedef struct sn_mask_desc {
    const char *name;
    const sn_mask_weight_desc *weights;
    int32_t weight_count;
    uint64_t reserved[2];
} sn_mask_desc;

/// Adds a mask, for layers and levels of detail.
SN_API bool sn_build_mask(sn_builder *builder, const sn_mask_desc *desc);

/// One of `sockets`; `radius` and `length` are its `capsule`.
typedef struct sn_socket_desc {
    const char *name, *joint;
    double at[3], rotate[3];
    sn_quat rotation; ///< in place of `rotate`
    double radius, length;
    uint64_t reserved[2];
} sn_socket_desc;

/// Adds a named place on a joint.
SN_API bool sn_build_socket(sn_builder *builder, const sn_socket_desc *desc);

/// These correct the guesses: the joint that has a role such as "hips", and two mirror images.
SN_API bool sn_build_role(sn_builder *builder, const char *role, const char *joint);
SN_API bool sn_build_mirror_pair(sn_builder *builder, const char *joint, const char *opposite);

/// What a morph changes of a shape. Each points to three numbers, or is NULL for no change.
typedef struct sn_shape_morph_desc {
    const char *name;
    const double *size, *at, *rotate, *to;
    double round;
    uint64_t reserved[2];
} sn_shape_morph_desc;

/// One entry of `body`.
typedef struct sn_shape_desc {
    const char *joint;
    sn_shape_kind kind;
    double size[3]; ///< a capsule's two radii, an ellipsoid's three, a box's edges; or one for all
    double at[3], rotate[3];
    const char *to_joint; ///< a capsule ends here, or else at `to`
    double to[3];
    double round, soft;
    const char *color; ///< "#rrggbb", or a name from `sn_build_color`
    bool mirror;
    bool ring; ///< of a sheet, whose `size` is its thickness
    const sn_shape_morph_desc *morphs;
    int32_t morph_count;
    uint64_t reserved[2];
} sn_shape_desc;

/// These add a shape to the mesh, and a colour to the `palette`.
SN_API bool sn_build_shape(sn_builder *builder, const sn_shape_desc *desc);
SN_API bool sn_build_color(sn_builder *builder, const char *name, const char *hex);

// Clips

/// A channel's value at one time.
typedef struct sn_key_desc {
    sn_amount time;
    double value;
    sn_ease_desc ease; ///< to the next key
} sn_key_desc;

/// What keys animate.
typedef enum sn_channel {
    SN_CHANNEL_CURVE, ///< the value of every morph or curve of that name
    SN_CHANNEL_MOVE_X,
    SN_CHANNEL_MOVE_Y,
    SN_CHANNEL_MOVE_Z,
    SN_CHANNEL_ROTATE_X,
    SN_CHANNEL_ROTATE_Y,
    SN_CHANNEL_ROTATE_Z,
    SN_CHANNEL_SCALE_X,
    SN_CHANNEL_SCALE_Y,
    SN_CHANNEL_SCALE_Z
} sn_channel;

/// Eased keys. A joint's are offsets from its rest pose, in its axes.
typedef struct sn_channel_desc {
    const char *target; ///< a joint, a morph or a curve
    sn_channel channel;
    const sn_key_desc *keys;
    int32_t key_count;
    uint64_t reserved[2];
} sn_channel_desc;

/// Sampled values that replace a part of a joint's rest transform, as in glTF.
typedef struct sn_track_desc {
    const char *target; ///< a joint, a morph or a curve
    sn_track_kind kind;
    sn_interpolation interpolation;
    const float *times; ///< seconds, never falling
    int32_t time_count;
    const float *values;
    int32_t value_count; ///< in floats
    uint64_t reserved[2];
} sn_track_desc;

/// One entry of an event's `data`.
typedef struct sn_field_desc {
    const char *key;
    const char *text; ///< if this is NULL, the value is `number`
    double number;
    bool is_bool;
} sn_field_desc;

/// A clip's event, a state's action or a kit's effect.
typedef struct sn_event_desc {
    sn_amount at; ///< not for a state's action
    const char *name;
    const char *type; ///< as `sn_event_type_name` spells it
    const char *socket;
    sn_side foot;
    const sn_field_desc *data;
    int32_t data_count;
    uint64_t reserved[2];
} sn_event_desc;

/// A name may be used more than once.
typedef struct sn_window_desc {
    const char *name;
    sn_amount open, close;
} sn_window_desc;

/// A clip's `trim`.
typedef enum sn_trim { SN_TRIM_NONE, SN_TRIM_BOTH, SN_TRIM_START, SN_TRIM_END } sn_trim;

/// Tidying motion capture, in this order: see docs/mocap.md.
typedef struct sn_cleanup_desc {
    bool drop_t_pose;
    sn_trim trim;   ///< which ends lose their standing still
    bool find_loop; ///< implied by either of the next two
    sn_amount shortest, longest;
    bool seamless; ///< implied by `find_loop` and `blend`; it makes a clip that plays once repeat
    sn_amount blend;
    bool pin_feet;
    bool face_forward; ///< with `in_place` or root motion
    uint64_t reserved[2];
} sn_cleanup_desc;

/// One entry of a `retarget`'s `roles` or `joints`.
typedef struct sn_name_pair {
    const char *name, *joint;
} sn_name_pair;

/// Corrects how a clip's `file` is mapped to the character, and retargets it even if the two have
/// the same skeleton.
typedef struct sn_retarget_desc {
    bool never;                ///< copies its keys by the joints' names instead
    const sn_name_pair *roles; ///< a role such as "hips", and the file's joint that has it
    int32_t role_count;
    const sn_name_pair *joints; ///< the character's joint, and the file's that it follows or "none"
    int32_t joint_count;
    uint64_t reserved[2];
} sn_retarget_desc;

/// One of `clips`: taken `from` a pack, or made of channels and tracks.
typedef struct sn_clip_desc {
    const char *name;
    const char *from;    ///< a clip of the character, or of `file`
    sn_source_desc file; ///< another pack; the clip is retargeted if its skeleton is another
    sn_amount range[2];  ///< by default from 0 to the end
    sn_loop loop;        ///< SN_LOOP_ONCE, whatever it was in its pack
    double fps;

    sn_amount duration;
    const sn_channel_desc *channels;
    int32_t channel_count;
    const sn_track_desc *tracks;
    int32_t track_count;

    const sn_event_desc *events;
    int32_t event_count;
    const sn_window_desc *windows;
    int32_t window_count;
    bool find_footsteps;
    const char *additive; ///< "first_frame", "rest" or a clip's name
    bool mirror;
    bool root_motion;   ///< implied by either of the next two
    uint32_t root_axes; ///< a sum of SN_AXIS_X and the rest
    const char *root_joint;
    bool in_place;
    sn_amount design_speed;
    double tolerance;
    bool stream;
    const char *fallback;
    sn_cleanup_desc cleanup;
    const sn_retarget_desc *retarget;
    uint64_t reserved[4];
} sn_clip_desc;

/// Adds a clip.
SN_API bool sn_build_clip(sn_builder *builder, const sn_clip_desc *desc);

/// One of `slots`: see library.h.
typedef struct sn_slot_desc {
    const char *name, *fallback;
    double fade; ///< seconds
    const sn_text *windows;
    int32_t window_count;
    uint64_t reserved[2];
} sn_slot_desc;

/// Adds a slot, which motions play as they do a clip.
SN_API bool sn_build_slot(sn_builder *builder, const sn_slot_desc *desc);

// The graph

/// One of `inputs`; `initial` is its `default`.
typedef struct sn_input_desc {
    const char *name;
    sn_input_type type;
    double initial[SN_MAX_INPUT_FLOATS]; ///< a transform's rotation may be left 0
    sn_amount min, max;
    double smooth, buffer; ///< seconds
    bool in_world;
    uint64_t reserved[2];
} sn_input_desc;

/// Adds the next input.
SN_API bool sn_build_input(sn_builder *builder, const sn_input_desc *desc);

/// A stretch of a clip.
typedef struct sn_span_desc {
    sn_amount from, to;
} sn_span_desc;

/// One of a match's `clips`.
typedef struct sn_matched_clip_desc {
    const char *name;    ///< or a pattern with `*` and `?`
    const sn_text *tags; ///< bool inputs
    int32_t tag_count;
    double bias;
    const sn_span_desc *leave_out;
    int32_t leave_out_count;
    uint64_t reserved[2];
} sn_matched_clip_desc;

/// A motion's `match`: see docs/matching.md.
typedef struct sn_match_desc {
    const sn_matched_clip_desc *clips;
    int32_t clip_count;
    const sn_text *except;
    int32_t except_count;
    bool mirror;
    const char *velocity, *facing;
    sn_text trajectory[SN_MATCH_SAMPLES]; ///< in place of `velocity`
    const sn_text *joints;
    int32_t joint_count;
    sn_amount weights[SN_FEATURE_GROUP_COUNT];
    double rate;
    sn_amount horizon, interval, blend, response, stay, posture, contact;
    bool code_driven;                              ///< `drive: code`
    sn_amount pace, stride, turn, distance, angle; ///< of `correction`
    bool free_feet;                                ///< `lock_feet: false`
    uint64_t reserved[4];
} sn_match_desc;

/// Give one of `play`, `blend`, `random` and `match`. With none, it lets lower layers through.
typedef struct sn_motion_desc {
    const char *play;
    const char *blend[2];
    const struct sn_motion_desc *points;
    int32_t point_count;
    bool directional;
    sn_sync sync;
    const struct sn_motion_desc *random;
    int32_t random_count;
    const sn_match_desc *match;
    sn_amount speed;
    bool mirror;
    const char *mirror_input;

    double at[2];  ///< as a point of a blend
    double weight; ///< as a random choice; 0 means 1

    /// These are for a state's whole motion.
    const char *time, *match_speed;
    sn_amount start;
    double spread_phase, spread_speed;
    uint64_t reserved[4];
} sn_motion_desc;

/// One of a machine's `transitions`.
typedef struct sn_transition_desc {
    const char *from; ///< a state, or "any"
    const sn_text *also_from;
    int32_t also_from_count;
    const sn_text *except;
    int32_t except_count;
    const char *to, *when, *during;
    sn_amount at, after, fade, offset;
    sn_ease_desc ease;
    bool via_inertia;
    sn_sync sync;
    bool restart;
    uint64_t reserved[4];
} sn_transition_desc;

/// Declared ahead, since machines nest.
typedef struct sn_state_desc sn_state_desc;

/// A layer's states, or those nested in a state.
typedef struct sn_machine_desc {
    const char *entry;
    const sn_state_desc *states;
    int32_t state_count;
    const sn_transition_desc *transitions;
    int32_t transition_count;
    uint64_t reserved[2];
} sn_machine_desc;

/// One of a machine's `states`.
struct sn_state_desc {
    const char *name;
    sn_motion_desc motion;
    sn_machine_desc machine; ///< in place of a motion
    bool terminal;
    const sn_text *tags;
    int32_t tag_count;
    const sn_event_desc *enter;
    int32_t enter_count;
    const sn_event_desc *exit;
    int32_t exit_count;
    uint64_t reserved[2];
};

/// Declared ahead, since settings nest.
typedef struct sn_setting_desc sn_setting_desc;

/// One of a modifier's keys, with its value in one of three forms. Write it with the macros below.
/// For a list of mappings, give the key once for each.
struct sn_setting_desc {
    const char *key;
    const double *numbers; ///< a flag is 0 or 1
    int32_t number_count;
    const sn_text *names;
    int32_t name_count;
    const sn_setting_desc *settings;
    int32_t setting_count;
};

// clang-format off
/// Each initialises an `sn_setting_desc`.
#define SN_SET_NUMBERS(key, ...) {(key), SN_ARRAY(double, __VA_ARGS__), NULL, 0, NULL, 0}
#define SN_SET_NAMES(key, ...)   {(key), NULL, 0, SN_ARRAY(sn_text, __VA_ARGS__), NULL, 0}
#define SN_SET_GROUP(key, ...)   {(key), NULL, 0, NULL, 0, SN_ARRAY(sn_setting_desc, __VA_ARGS__)}
// clang-format on

/// One of `modifiers`; `settings` has all its other keys.
typedef struct sn_modifier_desc {
    sn_modifier_type type;
    const char *name;
    sn_amount weight;
    const sn_setting_desc *settings;
    int32_t setting_count;
    uint64_t reserved[4];
} sn_modifier_desc;

/// Adds the next of those that run after all layers.
SN_API bool sn_build_modifier(sn_builder *builder, const sn_modifier_desc *desc);

/// One of a creature's clips.
typedef struct sn_variation_desc {
    const char *play;     ///< a role's own `motion` may leave it to be guessed
    double weight, speed; ///< 0 means 1
    int32_t passes[2];    ///< the fewest, and the most or 0 for the same
    sn_amount fade, design_speed;
    const sn_event_desc *events;
    int32_t event_count;
    uint64_t reserved[2];
} sn_variation_desc;

/// One of a creature's `roles` or `emotes`.
typedef struct sn_creature_role_desc {
    const char *name;
    sn_variation_desc motion;
    const sn_variation_desc *variations; ///< in place of `motion`
    int32_t variation_count;
    bool has_no_clip; ///< `none`
    const char *sheath;
    uint64_t reserved[2];
} sn_creature_role_desc;

/// All zero is no kit.
typedef struct sn_kit_desc {
    const char *role, *sound;
    const sn_event_desc *effects;
    int32_t effect_count;
    double missile_speed, duration;
    uint64_t reserved[2];
} sn_kit_desc;

/// One of a creature's `spells`, with a kit for each `sn_kit`.
typedef struct sn_spell_desc {
    const char *name, *like;
    sn_kit_desc kits[SN_KIT_COUNT];
    uint64_t reserved[2];
} sn_spell_desc;

/// A layer's `creature`: see docs/creatures.md.
typedef struct sn_creature_desc {
    const sn_creature_role_desc *roles;
    int32_t role_count;
    const sn_creature_role_desc *emotes;
    int32_t emote_count;
    const sn_spell_desc *spells;
    int32_t spell_count;
    const sn_setting_desc *settings; ///< all its other keys, as a modifier's are given
    int32_t setting_count;
    uint64_t reserved[4];
} sn_creature_desc;

/// The `value` of the command `delay hold`.
#define SN_DELAY_HOLD (-1)

/// One of a sequencer's commands, as an old game's data may have it once it is decoded.
typedef struct sn_command_desc {
    sn_opcode opcode;
    /// A frame, a loop's count, a delay or SN_DELAY_HOLD, or 1 for a breakpoint that is on. Without
    /// a `name`, also a sound's effect or an event's number.
    int32_t value;
    int32_t target; ///< of a loop, an exit or a jump: a command of the group, counted from 0
    int32_t rate;   ///< a sound's offset
    const char *name;
    sn_root step; ///< of a frame; all 0 takes the group's
    uint64_t reserved[2];
} sn_command_desc;

/// One of a sequencer's `groups`; `commands` is its `do`.
typedef struct sn_group_desc {
    const char *name;
    const sn_command_desc *commands;
    int32_t command_count;
    int32_t speed;
    sn_amount priority;
    bool interrupts, terminal;
    const sn_text *tags;
    int32_t tag_count;
    const char *clip, *morphs;
    sn_root step;
    uint64_t reserved[4];
} sn_group_desc;

/// What a sound becomes on one surface. Without a name, each goes by its number.
typedef struct sn_sound_desc {
    const char *name;
    int32_t id;
    const char *surface, *effect_name;
    int32_t effect;
    uint64_t reserved[2];
} sn_sound_desc;

/// A layer's `sequencer`: see docs/sequencer.md.
typedef struct sn_sequencer_desc {
    double rate;
    const char *default_group;
    const sn_group_desc *groups;
    int32_t group_count;
    const sn_sound_desc *sounds;
    int32_t sound_count;
    const sn_text *surfaces;
    int32_t surface_count;
    const char *surface, *clip, *morphs;
    bool smooth;
    uint64_t reserved[4];
} sn_sequencer_desc;

/// One of `layers`.
typedef struct sn_layer_desc {
    const char *name;
    sn_layer_mode mode;
    sn_amount weight;
    const char *mask;
    bool in_model_space;
    const char *follow;
    bool optional;
    sn_machine_desc machine;
    sn_motion_desc motion;            ///< in place of a machine
    const sn_creature_desc *creature; ///< each of these two is in place of either
    const sn_sequencer_desc *sequencer;
    const sn_modifier_desc *modifiers;
    int32_t modifier_count;
    uint64_t reserved[4];
} sn_layer_desc;

/// Adds the next layer, over those before it.
SN_API bool sn_build_layer(sn_builder *builder, const sn_layer_desc *desc);

/// One entry of `lod`.
typedef struct sn_lod_desc {
    double from, rate, min_size;
    const char *joints, *idle; ///< a mask, and a clip
    const sn_text *without;    ///< layers
    int32_t without_count;
    bool parked;
    uint64_t reserved[4];
} sn_lod_desc;

/// Adds the next level of detail, from level 1 on. NULL adds none, but does away with the defaults.
SN_API bool sn_build_lod(sn_builder *builder, const sn_lod_desc *desc);

// Baking

/// The options of `sinew bake`.
typedef struct sn_bake_desc {
    double tolerance, shell; ///< as for `sinew bake`
    sn_preset preset;
    const sn_jobs *jobs; ///< to bake several clips at once; may be NULL
    bool no_mesh, no_poses;
    bool library; ///< the streamed clips alone, or all the clips if none is
    uint64_t reserved[4];
} sn_bake_desc;

/// Checks all that was built, and returns a pack's bytes for `sn_pack_view` or a file. They last
/// until the next bake or the builder's end. `desc` may be NULL. On failure it returns NULL, and
/// `error` has the first mistake.
SN_API const void *sn_builder_bake(sn_builder *builder, const sn_bake_desc *desc, size_t *size,
                                   sn_error *error);

/// A mistake or a warning.
typedef struct sn_builder_message {
    const char *text; ///< begins with its subject; NULL past the last message
    bool is_error;    ///< or else a warning
    uint64_t reserved[2];
} sn_builder_message;

/// The mistakes of the calls so far, or else those and the warnings of the last bake.
SN_API sn_builder_message sn_get_builder_message(const sn_builder *builder, int32_t index);

// NOLINTEND(clang-analyzer-optin.performance.Padding)

#endif
