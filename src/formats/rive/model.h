// A .riv as plain arrays. Every index in it is in range or SN_RIVE_NONE, and indices are the file's
// own: states, transitions, inputs and components count from 0 in file order. What Rive drops on
// loading is dropped here too, and noted in the artboard's `faults`. Values are as in object.h.
#ifndef SN_FORMATS_RIVE_MODEL_H
#define SN_FORMATS_RIVE_MODEL_H

#include "formats/rive/object.h"

// ---- Values

typedef enum sn_rive_type {
    SN_RIVE_OTHER, // an input of an unknown kind, a list, an asset ...
    SN_RIVE_NUMBER,
    SN_RIVE_BOOL,
    SN_RIVE_TRIGGER,
    SN_RIVE_ENUM,
    SN_RIVE_STRING,
    SN_RIVE_COLOR,
    SN_RIVE_INTEGER,
    SN_RIVE_MODEL, // a nested view model
} sn_rive_type;

// A machine's input, or a property of a view model.
typedef struct sn_rive_variable {
    const char *name; // in a nested view model, "outer/inner"; names need not be unique
    sn_rive_type type;
    double initial;
    int32_t choice_count; // an enum's value is a position among these
    const char *const *choices;
    int32_t model, first_child; // a nested view model's id, and where its properties begin
    size_t byte;
} sn_rive_variable;

typedef enum sn_rive_source {
    SN_RIVE_CONSTANT,
    SN_RIVE_FROM_INPUT, // `index` is among the machine's inputs
    SN_RIVE_FROM_DATA,  // among the artboard's data
    SN_RIVE_FROM_CELL,  // among the artboard's cells, so it depends on the pose
    // Bound to data that this artboard lacks, but that one around it or the host may supply. Played
    // alone, it stays at `value`.
    SN_RIVE_FROM_ELSEWHERE,
} sn_rive_source;

typedef struct sn_rive_operand {
    sn_rive_source source;
    sn_rive_type type;
    int32_t index;
    int32_t converter; // that data passes through, or none
    double value;      // of a constant; for data, what stands in while none is bound
} sn_rive_operand;

// ---- Timelines

typedef struct sn_rive_easing {
    uint32_t type; // SN_RIVE_T_CUBIC_EASE, _CUBIC_VALUE or _ELASTIC; any other is linear
    float x1, y1, x2, y2;
    uint32_t side; // of an elastic one: 0 in, 1 out, 2 both
    float amplitude, period;
} sn_rive_easing;

typedef struct sn_rive_key {
    float time; // in seconds
    uint32_t frame;
    double value;
    bool is_held;
    int32_t interpolator; // the component whose `easing` leads to the next key, or none
} sn_rive_key;

typedef struct sn_rive_track {
    int32_t component;
    uint32_t property;
    int32_t cell;  // none for a callback, such as an event's trigger
    int32_t group; // counts the keyed objects, which are dropped whole
    int32_t key_count;
    sn_rive_key *keys;
} sn_rive_track;

typedef enum sn_rive_loop { SN_RIVE_ONE_SHOT, SN_RIVE_LOOP, SN_RIVE_PING_PONG } sn_rive_loop;

typedef struct sn_rive_timeline {
    const char *name;
    uint32_t fps, frames;
    bool has_work_area, is_quantized;
    uint32_t first_frame, last_frame; // what is played: the work area, or else 0 to `frames`
    float start, end, length;         // the same in seconds
    float speed;
    sn_rive_loop loop;
    bool has_callbacks;
    int32_t track_count;
    sn_rive_track *tracks;
    size_t byte;
} sn_rive_timeline;

// ---- Machines

typedef enum sn_rive_test {
    SN_RIVE_COMPARE, // `left` against `right`, exactly; a bool input is `== 1` or `== 0`
    // `left` is a trigger that has fired, or data of any type that has changed, and this layer has
    // not used that yet.
    SN_RIVE_FIRED,
    SN_RIVE_ALWAYS,     // on an input of an unknown kind
    SN_RIVE_NEVER,      // its operator or its two sides do not fit
    SN_RIVE_UNKNOWABLE, // a script or the keyboard focus decides; the player takes it as false
} sn_rive_test;

typedef enum sn_rive_operator {
    SN_RIVE_EQUAL,
    SN_RIVE_NOT_EQUAL,
    SN_RIVE_AT_MOST,
    SN_RIVE_AT_LEAST,
    SN_RIVE_LESS,
    SN_RIVE_GREATER,
} sn_rive_operator;

typedef struct sn_rive_condition {
    sn_rive_test test;
    sn_rive_operator op;
    sn_rive_operand left, right;
    bool needs_data; // it is false while no view model is bound
    size_t byte;
} sn_rive_condition;

typedef enum sn_rive_effect {
    SN_RIVE_NO_EFFECT, // none on the machine: it moves a node, sets a nested input, runs a script
    SN_RIVE_REPORT,    // `target` is an event among the components
    SN_RIVE_SET_INPUT, // to `value`; a trigger is fired
    SN_RIVE_TOGGLE_INPUT,
    SN_RIVE_SET_DATA, // likewise
} sn_rive_effect;

typedef struct sn_rive_action {
    sn_rive_effect effect;
    int32_t target;
    sn_rive_operand value;
    bool is_at_end;         // of its state or transition, and otherwise at the start
    bool is_listener_style; // such actions run after the others
} sn_rive_action;

typedef struct sn_rive_actions {
    int32_t count;
    sn_rive_action *items;
} sn_rive_actions;

typedef struct sn_rive_transition {
    int32_t to; // a state; the transition never fires while that is the current one
    bool is_disabled, has_exit_time, pauses_on_exit, is_interruptible;
    // In milliseconds, or in hundredths of the timeline's length.
    bool is_duration_percent, is_exit_percent;
    uint32_t duration, exit_time;
    sn_rive_operand bound_duration; // replaces `duration`, unless it is a constant
    int32_t exit_member;            // of a blend state: whose playhead the exit time is measured on
    int32_t interpolator;           // a component, or none
    uint32_t weight;                // counts only in a random state
    int32_t condition_count;        // all must hold
    sn_rive_condition *conditions;
    sn_rive_actions actions;
    size_t byte;
} sn_rive_transition;

// A timeline that a state plays.
typedef struct sn_rive_member {
    int32_t timeline;       // none plays an empty one-shot of a second
    float threshold;        // in a blend along a line
    sn_rive_operand weight; // in a direct blend, out of 100
} sn_rive_member;

typedef enum sn_rive_state_kind {
    SN_RIVE_ENTRY,
    SN_RIVE_ANY,
    SN_RIVE_EXIT,
    SN_RIVE_PLAIN, // has one member
    SN_RIVE_BLEND_1D,
    SN_RIVE_BLEND_DIRECT,
    SN_RIVE_INERT, // what Rive makes of an object that it does not know
} sn_rive_state_kind;

typedef struct sn_rive_state {
    sn_rive_state_kind kind;
    // Its timeline's, or else one of "entry", "any", "exit", "blend", "empty" and "unknown".
    // Several states of a layer may have one name.
    const char *name;
    float speed;
    bool is_random, resets;
    sn_rive_operand parameter; // of a blend along a line
    int32_t member_count, transition_count;
    sn_rive_member *members;
    sn_rive_transition *transitions; // in the order in which they are tried
    sn_rive_actions actions;
    size_t byte;
} sn_rive_state;

typedef struct sn_rive_layer {
    const char *name;
    int32_t entry, any, exit; // states, which every layer has
    int32_t state_count;
    sn_rive_state *states;
    // It holds objects of unknown types. One may be a condition that a newer player would obey.
    bool has_unknown;
    size_t byte;
} sn_rive_layer;

typedef struct sn_rive_cause {
    enum { SN_RIVE_ON_EVENT, SN_RIVE_ON_DATA, SN_RIVE_ON_OUTSIDE } kind;
    int32_t index; // a component or a datum; none for the pointer, keys and nested artboards
} sn_rive_cause;

typedef struct sn_rive_listener {
    int32_t target; // as the file has it, so not always a component
    int32_t cause_count;
    sn_rive_cause *causes;
    sn_rive_actions actions;
} sn_rive_listener;

typedef struct sn_rive_machine {
    const char *name;
    bool is_generated; // Rive gives an empty one to an artboard with no timeline and no machine
    int32_t input_count, layer_count, listener_count;
    sn_rive_variable *inputs;
    sn_rive_layer *layers;
    sn_rive_listener *listeners;
    size_t byte;
} sn_rive_machine;

// ---- Artboards

typedef struct sn_rive_component {
    sn_rive_object object; // of type 0 if it is unknown or has been dropped
    const char *name;      // "" in most exports
    int32_t parent;        // none for the artboard; parents form no cycle
    int32_t first_child, next_sibling;
    int32_t first_cell;
    const sn_rive_easing *easing; // of an interpolator
} sn_rive_component;

// A component's property that a timeline, a binding or a condition touches.
typedef struct sn_rive_cell {
    int32_t component;
    uint32_t property;
    int32_t next; // of the same component
    double initial;
} sn_rive_cell;

typedef struct sn_rive_binding {
    int32_t cell, datum, converter;
    bool writes_cell, writes_datum, is_once, is_datum_first;
} sn_rive_binding;

typedef enum sn_rive_fault_kind {
    SN_RIVE_BAD_CONDITION_INPUT, // input `id` is missing or of another kind; the condition is
                                 // dropped
    SN_RIVE_BAD_MEMBER_INPUT,    // likewise; the member of the direct blend is dropped
    SN_RIVE_BAD_BLEND_INPUT,     // likewise; the blend stays at 0
    SN_RIVE_BAD_TIMELINE,        // the state or one of its members names a missing timeline `id`
    SN_RIVE_BAD_EVENT,           // an action names `id`, which is no event
    SN_RIVE_BAD_INTERPOLATOR,    // the timeline loses `id` keyed objects, with all their tracks
    SN_RIVE_EMPTY_LOOP,          // the timeline repeats but has no length, or has 0 frames a second
    SN_RIVE_BAD_COMPONENT,       // component `id` is dropped for want of its parent or target
} sn_rive_fault_kind;

typedef struct sn_rive_fault {
    sn_rive_fault_kind kind;
    int32_t machine, layer, state, transition, timeline; // each none where it does not apply
    int32_t id;
    size_t byte;
} sn_rive_fault;

typedef struct sn_rive_artboard {
    const char *name;
    float width, height;
    int32_t default_machine;
    int32_t component_count, cell_count, timeline_count, machine_count, binding_count, fault_count;
    sn_rive_component *components; // the first is the artboard itself
    sn_rive_cell *cells;
    sn_rive_timeline *timelines;
    sn_rive_machine *machines;
    sn_rive_binding *bindings;
    sn_rive_fault *faults;
    // Its view model, or none, and the properties of that model's default instance. The model's own
    // come first, and then those of the models nested in it.
    int32_t model;
    int32_t datum_count, own_datum_count;
    const sn_rive_variable *data;
    bool has_loose_bindings; // some lead to data that it lacks
} sn_rive_artboard;

typedef struct sn_rive_converter {
    sn_rive_object object;
    bool is_bound; // its own settings come from data
    int32_t part_count;
    sn_rive_object *parts; // a group's items, or a formula's tokens
} sn_rive_converter;

typedef struct sn_rive {
    const char *path;
    size_t size;
    uint32_t minor_version;
    int32_t artboard_count, converter_count;
    sn_rive_artboard *artboards;
    sn_rive_converter *converters;
    int32_t unknown_count; // objects that were skipped
    bool has_scripts;
} sn_rive;

// "number", "bool", "trigger", "enum" ...
const char *sn_rive_type_name(sn_rive_type type);

// What a member plays: the empty one-shot if it names none.
const sn_rive_timeline *sn_rive_timeline_of(const sn_rive_artboard *artboard,
                                            const sn_rive_member *member);

// The member on whose playhead the transition's exit time is measured. None if it has no exit time
// or no such playhead, and then it never waits.
int32_t sn_rive_exit_member(const sn_rive_state *owner, const sn_rive_transition *transition);

// None if nothing touches that property.
int32_t sn_rive_find_cell(const sn_rive_artboard *artboard, int32_t component, uint32_t property);

// Whether `id` names a component of that type, or of one that descends from it.
bool sn_rive_names_a(const sn_rive_artboard *artboard, int32_t id, uint32_t type);

#endif
