// Writes a character as a .riv: its bones and shapes as seen from +Z, a timeline for each clip, and
// its graph as a state machine. docs/rive.md says what is kept, and what is refused.
#ifndef SN_FORMATS_RIVE_WRITE_H
#define SN_FORMATS_RIVE_WRITE_H

#include "formats/files.h"
#include "pack/pack.h"
#include "scene/scene.h"

// `pack` was baked from `scene`. `name` is the artboard's, and the machine's if the graph has none.
// Reports all that Rive cannot express. Fills the bytes and the size
// of `output`, which lie in the context.
bool sn_write_rive(sn_context *context, const sn_scene *scene, const sn_pack *pack,
                   const char *name, sn_output *output);

#endif
