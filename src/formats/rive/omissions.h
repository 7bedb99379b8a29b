// What an artboard uses that the player leaves out.
#ifndef SN_FORMATS_RIVE_OMISSIONS_H
#define SN_FORMATS_RIVE_OMISSIONS_H

#include "formats/rive/model.h"

enum { SN_RIVE_MAX_OMISSIONS = 16 };

typedef struct sn_rive_omissions {
    int32_t count;
    const char *names[SN_RIVE_MAX_OMISSIONS]; // such as "vector art" and "nested artboards"
} sn_rive_omissions;

sn_rive_omissions sn_rive_find_omissions(const sn_rive *rive, int32_t artboard_index);

#endif
