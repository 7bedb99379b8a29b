// The readers of a graph file's sections, and what they share. Mistakes are counted in the context.
#ifndef SN_DOCUMENT_SECTIONS_H
#define SN_DOCUMENT_SECTIONS_H

#include "document/document.h"
#include "document/fields.h"
#include "scene/text/name_index.h"

// Words that the builder writes too, each list in the order of its enum.
#define SN_INPUT_TYPES "number", "bool", "trigger", "vector", "transform"
#define SN_LAYER_MODES "override", "additive", "blend"
#define SN_SYNCS "phase", "footstep", "none"
#define SN_AXIS_NAMES "x", "y", "z", "yaw"
#define SN_TRACK_KINDS "rotation", "translation", "scale", "weight"
#define SN_INTERPOLATIONS "linear", "step", "cubic"
#define SN_CHANNEL_KEYS                                                                            \
    "move_x", "move_y", "move_z", "rotate_x", "rotate_y", "rotate_z", "scale_x", "scale_y",        \
        "scale_z"

#define SN_FIRST_LAYER "base" // its name, unless it gives one

// A file that the graph names, as it was read.
typedef struct sn_named_model {
    bool readable;
    sn_scene scene;
    sn_name_index clips;
    int32_t conversion_count; // that have been made of it
} sn_named_model;

typedef struct sn_graph_reader {
    sn_context *context;
    const sn_document *document;
    sn_scene *scene;
    bool has_rig;             // whether the file gives one, as `character` or `rig`
    bool rig_is_faulty;       // then no name is looked up in it, since each would be one more error
    sn_named_model character; // without clips, for a rig in place
    sn_name_index joints;
    sn_name_index model_names;
    sn_named_model *models;
    sn_name_index kept_names; // of what is made once for all the clips that a model lends
    void **kept;
    sn_name_index morphs; // to the first morph or curve of each name
    int32_t *next_morph;  // of the same name, or SN_NONE
    int32_t curve_count;  // of all clips
    bool morphs_are_faulty;
    const sn_value *locking_match; // one that asks for locked feet, or NULL

    // What was faulty has a stand-in, so that the baker can still check the rest.
    sn_name_index doubts;  // names that the baker must not blame
    bool is_past_checking; // a whole section may be missing
    bool clips_are_faulty; // so windows and footsteps may be
} sn_graph_reader;

// Of a file's `sinew:`. False if the rest of it cannot be judged.
bool sn_check_version(sn_context *context, const sn_value *root, bool is_variant);

// Whether a field that was read since the count of errors was `errors_before` has a mistake.
bool sn_went_wrong(const sn_graph_reader *r, sn_field field, int32_t errors_before);

// Doubts the field's key if it has.
void sn_doubt(sn_graph_reader *r, sn_field field, int32_t errors_before);

// Doubts the names under unknown keys, which may have been meant to declare them.
void sn_doubt_strays(sn_graph_reader *r, const sn_record *record, const sn_vocabulary *keys);

// The items of a whole section, which has the given kind.
int32_t sn_section_count(sn_graph_reader *r, sn_field field, sn_value_kind kind,
                         const char *wanted);

// Adds what the baker finds wrong with the parts that were read well.
void sn_check_the_rest(sn_graph_reader *r);

// The file that a record's `file`, `scale` and `up` name.
bool sn_read_model(sn_graph_reader *r, const sn_record *record, sn_named_model *model);

// The same for a `file` from elsewhere, such as `sn_field_files`.
bool sn_read_named_model(sn_graph_reader *r, const sn_record *record, sn_word file,
                         sn_named_model *model);

// Makes `out` a clip of the graph's rig from one of the model's, retargeted if it was made for
// another rig. The record may have `up` and `retarget`.
bool sn_take_clip_of_model(sn_graph_reader *r, const sn_record *record, const sn_named_model *model,
                           const sn_scene_clip *clip, sn_place place, sn_scene_clip *out);

// A `roles:` mapping.
void sn_read_roles(sn_context *context, sn_field field, sn_rig_options *options);

// The joint that `name` names, or SN_NONE.
int32_t sn_look_up_joint(sn_graph_reader *r, sn_word name);

// Reports a part of a joint that is in `seen` already, under another name than this.
void sn_check_one_name(sn_graph_reader *r, sn_name_index *seen, int32_t part, int32_t joint,
                       sn_word name);

// The first morph or curve of that name, or SN_NONE.
int32_t sn_look_up_morph(sn_graph_reader *r, sn_word name);

// Counts one more curve or track, and is false past the limit.
bool sn_count_curve(sn_graph_reader *r, sn_place place);

void sn_read_character(sn_graph_reader *r, sn_field field);
void sn_read_rig(sn_graph_reader *r, sn_field field);
void sn_read_aliases(sn_graph_reader *r, sn_field field);
void sn_read_body(sn_graph_reader *r, sn_field body, sn_field palette);
void sn_read_clips(sn_graph_reader *r, sn_field field);
void sn_read_clip(sn_graph_reader *r, sn_field field, sn_scene_clip *clip);
void sn_read_slots(sn_graph_reader *r, sn_field field);

void sn_read_rig_options(sn_graph_reader *r, const sn_record *graph);
bool sn_read_tolerance(sn_context *context, sn_field field, double *metres);

// A record's `at` and `rotate`.
sn_dtransform sn_read_placement(sn_context *context, const sn_record *record);

// Declares the named curves, after the morphs that the scene has.
void sn_read_curve_names(sn_graph_reader *r, sn_field field);

// Returns the time of the last key.
sn_time sn_read_tracks(sn_graph_reader *r, sn_field field, sn_scene_clip *clip);

// Fills the clip from the record's `tracks`, `keys` and `curves`. Without
// `has_duration`, the clip ends at its last key.
void sn_read_keys(sn_graph_reader *r, const sn_record *record, bool has_duration,
                  sn_scene_clip *clip);

// A time in seconds, in the clip's frames or as a share of its duration.
bool sn_read_clip_time(sn_context *context, sn_field field, const sn_scene_clip *clip,
                       bool has_duration, sn_time *time);

// The same, but not past the clip's end. `what` is the subject of that message.
bool sn_read_time_within(sn_context *context, sn_field field, const sn_scene_clip *clip,
                         const char *what, sn_time *time);

void sn_read_clip_options(sn_context *context, const sn_record *record, sn_scene_clip *clip);

// These return how many events they have read. An action's `type` is its default.
int32_t sn_read_events(sn_context *context, sn_field field, const sn_scene_clip *clip,
                       sn_scene_event **events);
int32_t sn_read_actions(sn_context *context, sn_field field, sn_event_type type,
                        sn_scene_event **events);

#define SN_MOTION_KEYS                                                                             \
    "play", "blend", "points", "kind", "sync", "random", "match", "speed", "mirror"
#define SN_TOP_MOTION_KEYS "time", "match_speed", "start", "spread"
#define SN_MACHINE_KEYS "states", "entry", "transitions"
#define SN_STATE_KEYS "terminal", "tags", "enter", "exit"

// A clip's name or `none`, as short for {play: ...}.
void sn_read_short_motion(sn_graph_reader *r, sn_field field, sn_graph_motion *motion);

// The motion of a state, or of a layer without states.
void sn_read_top_motion(sn_graph_reader *r, const sn_record *record, sn_graph_motion *motion);

sn_sync sn_read_sync(sn_context *context, const sn_record *record);
void sn_read_machine(sn_graph_reader *r, const sn_record *record, sn_graph_machine *machine);

// All but its name.
void sn_read_state(sn_graph_reader *r, const sn_record *record, sn_graph_state *state);

// The type that an entry of `inputs` has, or SN_NONE. Reports nothing.
int32_t sn_type_of_input(sn_field field);

void sn_read_inputs(sn_graph_reader *r, sn_field field, sn_scene_graph *graph);
void sn_read_layers(sn_graph_reader *r, sn_field field, sn_scene_graph *graph);
void sn_read_modifiers(sn_graph_reader *r, sn_field field, int32_t layer, sn_scene_graph *graph);
// The record's keys that have a rule.
void sn_read_by_rules(sn_context *context, const sn_record *record, const sn_setting_rule *rules,
                      sn_settings *settings);

void sn_read_lods(sn_context *context, sn_field field, sn_scene_graph *graph);

#endif
