// One pose with its names, whether it came from the runtime or from the source's own curves.
#ifndef SN_CLI_STILL_H
#define SN_CLI_STILL_H

#include "source.h"

typedef struct still_joint {
    const char *name;
    int32_t node;
} still_joint;

typedef struct still_mesh {
    const char *name;
    int32_t joint, morph_count, vertex_count;
    const float *weights;
    sn_vec3 *vertices; // NULL unless they were asked for
} still_mesh;

typedef struct cli_still {
    int32_t clip; // SN_NONE for the rest pose
    sn_time time; // clamped to the clip once the still is taken
    bool with_vertices;
    int32_t joint_count, mesh_count;
    still_joint *joints;
    sn_matrix *model;
    still_mesh *meshes;
} cli_still;

// Each takes the first three fields, and fills the rest.
bool take_baked_still(cli_source *source, cli_still *still);
bool take_exact_still(cli_source *source, cli_still *still);

#endif
