// Checks a logic state that came from outside.
#ifndef SN_LOGIC_AUDIT_H
#define SN_LOGIC_AUDIT_H

#include "logic/state.h"

// What is wrong with the `sn_logic_size` bytes at `block`, which need not be aligned; or NULL if
// they keep every rule that the logic relies on.
const char *sn_audit_logic(const sn_pack *pack, const unsigned char *block);

#endif
