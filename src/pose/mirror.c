#include "pose/mirror.h"

#include "pose/kernels.h"

void sn_mirror_pose(const sn_rig *rig, const sn_mirror_table *table, const sn_tiled_pose *pose) {
    sn_kernels_for(table->isa)->mirror(rig, table, pose);
}
