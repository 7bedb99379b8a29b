#include "sinew/core.h"

const char *sn_version(void) {
    return SN_VERSION;
}
