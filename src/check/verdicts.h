// From what an inquiry has established to findings.
#ifndef SN_CHECK_VERDICTS_H
#define SN_CHECK_VERDICTS_H

#include "check/inquiry.h"
#include "check/report.h"

// Verifies the model and adds it to the report, as its last machine. `machine` has its names and
// inputs. False if memory ran out.
bool sn_judge_machine(sn_model *model, sn_machine_report machine, sn_file_report *report);

typedef struct sn_judge {
    sn_inquiry *inquiry;
    sn_file_report *report;
    int32_t machine, layer;
} sn_judge;

// Each adds the findings of its rule on one layer, and its doubts.
void sn_judge_traps(const sn_judge *judge);
void sn_judge_arrows(const sn_judge *judge, sn_layer_report *out);

void sn_blame_state(const sn_judge *judge, sn_finding *finding, int32_t state);

#endif
