// What the player's files share.
#ifndef SN_FORMATS_RIVE_PLAYER_PARTS_H
#define SN_FORMATS_RIVE_PLAYER_PARTS_H

#include "formats/rive/player/player.h"

static inline int32_t sn_rive_variable_count(const sn_rive_player *player) {
    return player->machine->input_count + player->datum_count;
}

// layer.c
void sn_rive_layer_start(sn_rive_player *player, int32_t layer);
void sn_rive_layer_pass(sn_rive_player *player, int32_t layer, float seconds);
// Takes one transition, if any is allowed.
bool sn_rive_layer_try(sn_rive_player *player, int32_t layer);

// conditions.c
double sn_rive_value_of(const sn_rive_player *player, const sn_rive_operand *operand);
bool sn_rive_conditions_hold(const sn_rive_player *player, int32_t layer,
                             const sn_rive_transition *transition);
void sn_rive_use_triggers(sn_rive_player *player, int32_t layer,
                          const sn_rive_transition *transition);

// actions.c
void sn_rive_run_actions(sn_rive_player *player, int32_t layer, const sn_rive_actions *actions,
                         bool at_end);
void sn_rive_run_callback(sn_rive_player *player, int32_t layer, const sn_rive_track *track);
void sn_rive_run_listeners(sn_rive_player *player);

#endif
