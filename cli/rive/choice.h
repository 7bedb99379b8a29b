// A command's FILE when that is a .riv: which artboard and machine it is about.
#ifndef SN_CLI_RIVE_CHOICE_H
#define SN_CLI_RIVE_CHOICE_H

#include "formats/rive/model.h"
#include "source.h"

struct cli_rive {
    sn_rive file;
    int32_t artboard_index, machine_index;
    const sn_rive_artboard *artboard;
    const sn_rive_machine *machine; // NULL if the artboard has none
};

// Fills the source's `rive`, and its scene with the rig and, unless it is an outline, the clips.
bool rive_read(cli_source *source, const sn_file *file);

// For a FILE of any other kind.
bool refuse_rive_options(const cli_source *source);

// A name or "#2".
bool rive_find_timeline(const cli_source *source, const char *name, int32_t *timeline);

// "vector art; text"; "" if the player leaves out nothing.
const char *rive_omissions(sn_context *context, const sn_rive *file, int32_t artboard);

#endif
