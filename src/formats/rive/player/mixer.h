// Between a machine and its stage: writes the layers' timelines, and carries bound data both ways.
// Rive has no pose buffer. Each timeline is mixed into whatever the properties hold already.
#ifndef SN_FORMATS_RIVE_MIXER_H
#define SN_FORMATS_RIVE_MIXER_H

#include "formats/rive/player/player.h"

struct sn_rive_mixer {
    // All that changes, to be saved and restored with the player's state and the stage's.
    double *state;
    size_t state_size;

    size_t *starts; // in `state`: of each layer's saved values, and lastly of the bindings'
};

sn_rive_mixer *sn_rive_mixer_create(sn_context *context, const sn_rive_player *player);

// The layer has just changed its state.
void sn_rive_mixer_enter(sn_rive_player *player, int32_t layer);
void sn_rive_mixer_apply(sn_rive_player *player, int32_t layer);

// Carries bindings, and then updates the stage.
void sn_rive_mixer_update(sn_rive_player *player);

// Whether anything has changed since that update.
bool sn_rive_mixer_is_unsettled(const sn_rive_player *player);

// The weight with which the layer's current state, or its previous one, is mixed in.
float sn_rive_eased_mix(const sn_rive_player *player, int32_t layer, bool of_previous);

#endif
