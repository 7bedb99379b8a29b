// The game's own say over a layer. Each takes effect at once, and leaves its events pending.
#ifndef SN_LOGIC_MACHINE_COMMANDS_H
#define SN_LOGIC_MACHINE_COMMANDS_H

#include "logic/events.h"

// `state` is an innermost one, or SN_NONE for nothing.
void sn_command_state(const sn_logic *logic, int32_t layer, int32_t state, sn_time fade);

void sn_command_clip(const sn_logic *logic, int32_t layer, int32_t clip, const sn_play_desc *desc);

// From a played clip back to the machine.
void sn_command_return(const sn_logic *logic, int32_t layer, sn_time fade);

void sn_command_seek(const sn_logic *logic, int32_t layer, sn_time time);

void sn_command_speed(const sn_logic *logic, int32_t layer, int32_t speed);

// `clip` is as for `sn_binding_for`.
void sn_command_binding(const sn_logic *logic, int32_t slot, int32_t clip);

// Does what the layer has pending. Returns whether its playhead has just begun.
bool sn_carry_out(const sn_logic *logic, int32_t layer, sn_event_sink *sink);

#endif
