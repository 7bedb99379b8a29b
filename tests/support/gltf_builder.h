// Small glTF files, written in a test as JSON with single quotes and with their data in place:
//
//   {'VEC3': [0, 0, 0, 1, 0, 0]}     becomes the index of a new accessor with those numbers
//   {'data': [1, 2, 3]}              becomes the index of a new buffer view
//
// The numbers are floats ('nan' is one) unless a 'componentType' stands beside them. Any other
// member goes into the accessor or view, and wins over what was worked out. An accessor with no
// numbers has no view. "asset" and the first buffer are added.
#ifndef SN_TESTS_GLTF_BUILDER_H
#define SN_TESTS_GLTF_BUILDER_H

#include "formats/files.h"
#include "support/testing.h"

// `members` is the root object without its braces. The files are "model.gltf" and "model.glb".
sn_file build_gltf(sn_context *context, const char *members);
sn_file build_glb(sn_context *context, const char *members);

// A copy with double quotes for single ones.
char *double_quoted(sn_context *context, const char *json);

// "1, 2, 255", for a view's data.
const char *list_bytes(sn_context *context, const void *bytes, size_t size);

#define AS_BYTES "'componentType': 5120"
#define AS_UNSIGNED_BYTES "'componentType': 5121"
#define AS_SHORTS "'componentType': 5122"
#define AS_UNSIGNED_SHORTS "'componentType': 5123"
#define AS_UNSIGNED_INTS "'componentType': 5125"

// The corners (0, 0, 0), (1, 0, 0) and (0, 1, 0).
#define TRIANGLE "'POSITION': {'VEC3': [0,0,0, 1,0,0, 0,1,0]}"

// One node with a mesh of these primitives.
#define MESH_OF(primitives) "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" primitives "]}]"

// One clip, of one channel.
#define CLIP_OF(target, sampler)                                                                   \
    "'animations': [{'channels': [{'sampler': 0, 'target': {" target "}}], 'samplers': [{" sampler \
    "}]}]"

// A file with most features in it, to be damaged.
extern const char *const varied_gltf;

#endif
