// Scripts for `sinew play`: one happening to a line.
#ifndef SN_FORMATS_SCRIPT_H
#define SN_FORMATS_SCRIPT_H

#include "formats/files.h"
#include "sinew/inputs.h"

typedef enum sn_happening_kind {
    SN_HAPPEN_SAVE,    // `@save`
    SN_HAPPEN_RESTORE, // `@restore`, which always has a `@save` before it
    SN_HAPPEN_DT,      // `@dt`: this one step lasts `duration`
    SN_HAPPEN_INPUT,   // `input` takes `value`, as its type reads it
    SN_HAPPEN_TARGET,  // `@target`: `number`
    SN_HAPPEN_SURFACE, // `@surface`: `number`
    // The verbs of `layer`:
    SN_HAPPEN_PLAY,  // the clip `index`, once, fading in and out over `duration`
    SN_HAPPEN_LOOP,  // the clip `index`, fading in over `duration`
    SN_HAPPEN_STOP,  // fading over `duration`
    SN_HAPPEN_GOTO,  // the state `index`, fading over `duration`
    SN_HAPPEN_SEEK,  // to the time `duration`
    SN_HAPPEN_SPEED, // `value[0]`, which for the next three is the speed that results
    SN_HAPPEN_PAUSE,
    SN_HAPPEN_RESUME,
    SN_HAPPEN_REVERSE,
    SN_HAPPEN_WEIGHT // `value[0]`
} sn_happening_kind;

typedef struct sn_happening {
    int64_t step; // from 1
    sn_happening_kind kind;
    sn_input input;
    float value[SN_MAX_INPUT_FLOATS];
    sn_time duration;
    int32_t layer, index;
    uint64_t number;
} sn_happening;

// In the order in which they apply: by step, then saves, then restores, then the file's order.
typedef struct sn_script {
    int32_t count;
    sn_happening *happenings;
} sn_script;

// Names are looked up in `pack`. Reports every faulty line.
bool sn_read_script(sn_context *context, const sn_file *file, const sn_pack *pack,
                    sn_script *script);

// Sets an input or gives a command. Saves, restores and `@dt` are the caller's, and do nothing
// here. False if the actor refuses, as one of another pack may.
bool sn_apply_happening(sn_actor *actor, const sn_happening *happening);

#endif
