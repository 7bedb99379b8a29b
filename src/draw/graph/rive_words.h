// A Rive machine's parts in words for people. The text is plain: whoever writes it out escapes it.
#ifndef SN_DRAW_GRAPH_RIVE_WORDS_H
#define SN_DRAW_GRAPH_RIVE_WORDS_H

#include "draw/prose.h"
#include "formats/rive/model.h"

typedef struct sn_rive_wording {
    sn_context *context;
    const sn_rive_artboard *artboard;
    const sn_rive_machine *machine;
} sn_rive_wording;

// Its name, with its number ("idle #4") if another state of the layer has that name too.
const char *sn_rive_state_name(sn_context *context, const sn_rive_layer *layer, int32_t state);

// "once", "loop" or "pingpong".
const char *sn_rive_loop_word(sn_rive_loop loop);

// What it plays, and how.
const char *sn_rive_state_words(const sn_rive_wording *w, const sn_rive_state *state);

// These are "" where there is nothing to say.
const char *sn_rive_condition_words(const sn_rive_wording *w, const sn_rive_transition *transition);
const char *sn_rive_exit_words(const sn_rive_wording *w, const sn_rive_state *owner,
                               const sn_rive_transition *transition);
const char *sn_rive_mix_words(const sn_rive_wording *w, const sn_rive_state *owner,
                              const sn_rive_transition *transition);

#endif
