// Inputs of any size from a short text, for the tests and the benchmark of the limits.
#ifndef SN_TESTS_BULK_H
#define SN_TESTS_BULK_H

#include "formats/files.h"

// In `text`:
//   <...>     is repeated n times, and <#9 ...> nine times
//   $ ^ ~     are the repeat's number from 1 (n outside of any), one less, and a scattered one
//   $(4)      is that number times 4
//   $k        names the bits that are set in it, as "k0, k2, " for 5
//   %         is a smooth wave in that number, within 1 of 0
//   '         is a double quote
//   |NAME|    begins another file; the first is `file`
typedef struct recipe {
    const char *file, *text;
    // "times.bin" has n frames' seconds, and "waves.bin" this many smooth floats for each.
    int waves;
    // Makes `file` from what `text` wrote, or from nothing.
    sn_file (*finish)(sn_context *context, sn_file written, int64_t n);
    bool is_padded; // `file` gets zeros up to n bytes, which take no room on the disk
} recipe;

bool write_recipe(const recipe *r, int64_t n, const char *folder);

// The folder, with all that is in it.
void remove_bulk(const char *folder);

// As `finish`.
sn_file as_binary_fbx(sn_context *context, sn_file written, int64_t n);
sn_file as_glb(sn_context *context, sn_file written, int64_t n);
// As binary, with its "Modem" renamed: the text must be within the limits to be read.
sn_file with_one_more_model(sn_context *context, sn_file written, int64_t n);
sn_file as_library(sn_context *context, sn_file written, int64_t n);
// Writes "1", "2" and so on beside it: as many libraries of different clips as one pack can know.
sn_file as_libraries(sn_context *context, sn_file written, int64_t n);
sn_file fbx_star(sn_context *context, sn_file written, int64_t n);     // a polygon of random spikes
sn_file fbx_of_zeros(sn_context *context, sn_file written, int64_t n); // n deflated arrays of 8 MB
sn_file fbx_of_copies(sn_context *context, sn_file written, int64_t n); // of its one object
sn_file rive_bones(sn_context *context, sn_file written, int64_t n);
sn_file rive_nodes(sn_context *context, sn_file written, int64_t n);
sn_file rive_chain(sn_context *context, sn_file written, int64_t n); // of bones, under IK
sn_file rive_timelines(sn_context *context, sn_file written, int64_t n);
sn_file rive_frames(sn_context *context, sn_file written, int64_t n); // between two keys
sn_file rive_keys(sn_context *context, sn_file written, int64_t n);
sn_file rive_many_keys(sn_context *context, sn_file written, int64_t n); // far apart
sn_file rive_states(sn_context *context, sn_file written, int64_t n);
sn_file rive_inputs(sn_context *context, sn_file written, int64_t n);
sn_file rive_artboards(sn_context *context, sn_file written, int64_t n);
sn_file rive_data(sn_context *context, sn_file written, int64_t n);

#endif
