// Scripts for `sinew play`: one happening to a line.
#ifndef SN_FORMATS_SCRIPT_H
#define SN_FORMATS_SCRIPT_H

#include "formats/files.h"
#include "sinew/inputs.h"

typedef enum sn_happening_kind {
    SN_HAPPEN_SAVE,    // `@save`
    SN_HAPPEN_RESTORE, // `@restore`, which always has a `@save` before it
    SN_HAPPEN_DT,      // `@dt`: this one step lasts `duration`
    SN_HAPPEN_INPUT    // `input` takes `value`, as its type reads it
} sn_happening_kind;

typedef struct sn_happening {
    int64_t step; // from 1
    sn_happening_kind kind;
    sn_input input;
    float value[3];
    sn_time duration;
} sn_happening;

// In the order in which they apply: by step, then saves, then restores, then the file's order.
typedef struct sn_script {
    int32_t count;
    sn_happening *happenings;
} sn_script;

// Names are looked up in `pack`. Reports every faulty line.
bool sn_read_script(sn_context *context, const sn_file *file, const sn_pack *pack,
                    sn_script *script);

#endif
