// The verifier's front end for our own graphs.
#ifndef SN_CHECK_GRAPH_GRAPH_H
#define SN_CHECK_GRAPH_GRAPH_H

#include "check/report.h"
#include "pack/pack.h"
#include "scene/scene.h"

// Adds the pack's machine and its findings to the report. `scene` is what it was baked from, which
// gives the findings their lines, or NULL. The pack needs no poses. False if memory ran out.
bool sn_check_pack(const sn_pack *pack, const sn_scene *scene, sn_file_report *report);

#endif
