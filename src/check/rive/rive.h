// The verifier's front end for .riv files.
#ifndef SN_CHECK_RIVE_RIVE_H
#define SN_CHECK_RIVE_RIVE_H

#include "check/report.h"
#include "formats/rive/model.h"

// Adds each of the file's machines and their findings to the report. False if memory ran out.
bool sn_check_rive(const sn_rive *rive, sn_file_report *report);

#endif
