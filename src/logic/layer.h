// A layer's playheads, and the fade between them. Whatever drives the layer says only what plays
// next.
#ifndef SN_LOGIC_LAYER_H
#define SN_LOGIC_LAYER_H

#include "logic/playhead.h"

// Makes `next` the current playhead, and fades to it from the weights as they stand.
// `transition` gives the ease, and may be SN_NONE.
void sn_fade_to(const sn_graph *graph, sn_layer_state *layer, sn_playhead next, sn_time fade,
                int32_t transition);

// One weight for each playhead. They sum to 1, and some may be 0.
void sn_fade_weights(const sn_graph *graph, const sn_layer_state *layer,
                     double weights[SN_PLAYHEADS]);

void sn_move_layer(sn_layer_state *layer, sn_time span);

// After the inputs have changed.
void sn_retime_layer(const sn_logic *logic, sn_layer_state *layer);

#endif
