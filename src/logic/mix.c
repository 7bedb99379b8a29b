#include "logic/mix.h"

#include "base/hash.h"
#include "base/scalar.h"
#include "base/ticks.h"
#include "logic/space.h"

// Weights this close are a tie, which the first listed wins.
#define TIE 1e-9

typedef struct mixer {
    const sn_logic *logic;
    uint16_t choice;
    sn_mix *mix;
} mixer;

// What a node gets from those above it.
typedef struct branch {
    double weight;
    int32_t speed;
    bool mirrored;
} branch;

int32_t sn_round_speed(double speed) {
    return (int32_t)sn_round(sn_clamp(speed, -SN_MAX_SPEED, SN_MAX_SPEED) * SN_SPEED_UNIT);
}

static void add_clip(const sn_pack *pack, sn_mix *mix, sn_mixed_clip clip) {
    clip.pass = sn_clip_pass(pack, clip.clip);
    clip.mirrored ^= pack->graph.scores[clip.clip].mirror != 0;
    if (mix->count > 0 && clip.weight > mix->clips[mix->lead].weight + TIE) mix->lead = mix->count;
    mix->coverage += clip.weight;
    mix->clips[mix->count++] = clip;
}

static int32_t speed_below(const sn_logic *logic, const sn_node_record *node, int32_t above) {
    int32_t own =
        node->speed_slot == SN_NONE ? node->speed : sn_round_speed(logic->inputs[node->speed_slot]);
    if (own == SN_SPEED_UNIT) return above;
    int32_t speed = sn_round_speed((double)above * own / (SN_SPEED_UNIT * SN_SPEED_UNIT));
    return speed ? speed : 1; // a clip that stood still would make the pass endless
}

static const sn_node_record *chosen_child(const mixer *m, const sn_node_record *node) {
    const sn_node_record *child = m->logic->pack->graph.nodes + node->first_child;
    const sn_node_record *last = child + node->child_count - 1;
    uint64_t seed = (uint64_t)m->choice << 32 | (uint32_t)node->first_child;
    double draw = sn_random_unit(&seed) * last->at[0];
    while (child < last && child->at[0] <= draw) child++;
    return child;
}

static void sort_as_written(const sn_node_record *children, sn_space_weights *weights) {
    for (int32_t i = 1; i < weights->count; i++) {
        int32_t child = weights->children[i], place = i;
        double weight = weights->weights[i];
        for (; place > 0 && children[weights->children[place - 1]].order > children[child].order;
             place--) {
            weights->children[place] = weights->children[place - 1];
            weights->weights[place] = weights->weights[place - 1];
        }
        weights->children[place] = child;
        weights->weights[place] = weight;
    }
}

static void mix_node(const mixer *m, const sn_node_record *node, branch b);

static void mix_child(const mixer *m, const sn_node_record *node, branch b) {
    b.speed = speed_below(m->logic, node, b.speed);
    mix_node(m, node, b);
}

static void mix_blend(const mixer *m, const sn_node_record *node, branch b) {
    const sn_graph *graph = &m->logic->pack->graph;
    const float *inputs = m->logic->inputs;
    sn_space_weights weights;
    sn_weigh_space(graph, node, inputs[node->slots[0]],
                   node->kind == SN_NODE_LINE ? 0 : inputs[node->slots[1]], &weights);
    const sn_node_record *children = graph->nodes + node->first_child;
    sort_as_written(children, &weights);
    for (int32_t i = 0; i < weights.count; i++) {
        mix_child(m, &children[weights.children[i]],
                  (branch){b.weight * weights.weights[i], b.speed, b.mirrored});
    }
}

static void mix_node(const mixer *m, const sn_node_record *node, branch b) {
    b.mirrored ^= node->mirror != 0;
    if (node->mirror_slot != SN_NONE) b.mirrored ^= m->logic->inputs[node->mirror_slot] != 0;
    if (node->kind == SN_NODE_CLIP) {
        // A weight that no float can hold would give the plan a blend of nothing.
        if (b.weight < 1e-30) return;
        add_clip(m->logic->pack, m->mix,
                 (sn_mixed_clip){.weight = b.weight,
                                 .clip = node->clip,
                                 .speed = b.speed,
                                 .first_knot = node->first_knot,
                                 .mirrored = b.mirrored,
                                 .runs_free = node->runs_free != 0});
    } else if (node->kind == SN_NODE_RANDOM) {
        mix_child(m, chosen_child(m, node), b);
    } else if (node->kind != SN_NODE_NONE) {
        mix_blend(m, node, b);
    }
}

sn_time sn_span_of(const sn_graph *graph, const sn_mix *mix, const sn_mixed_clip *clip) {
    if (mix->knot_count == 0) return clip->speed < 0 ? -clip->pass : clip->pass;
    const sn_time *knots = graph->knots + clip->first_knot;
    return knots[mix->knot_count - 1] - knots[0];
}

double sn_pace_in_mix(const sn_graph *graph, const sn_mix *mix, const sn_mixed_clip *clip) {
    if (clip->runs_free || mix->length == 0) return (double)clip->speed / SN_SPEED_UNIT;
    return (double)sn_span_of(graph, mix, clip) / (double)mix->length;
}

static double at_speed(sn_time span, int32_t speed) {
    double ticks = fabs((double)span);
    return speed == SN_SPEED_UNIT ? ticks : ticks * SN_SPEED_UNIT / fabs((double)speed);
}

static sn_time mean_length(const sn_graph *graph, const sn_mix *mix) {
    double first = at_speed(sn_span_of(graph, mix, mix->clips), mix->clips->speed), excess = 0;
    for (const sn_mixed_clip *clip = mix->clips + 1; clip < mix->clips + mix->count; clip++) {
        excess += clip->weight * (at_speed(sn_span_of(graph, mix, clip), clip->speed) - first);
    }
    if (excess == 0) return sn_round(sn_min(first, (double)SN_MAX_PASS));
    // Snapped like any other time, so that a float's error in a weight cannot cost a whole step.
    return sn_snap_ticks(
        sn_round(sn_clamp(first + excess / mix->coverage, 0, (double)SN_MAX_PASS)));
}

// Each stretch between two knots lasts the weighted mean of the clips', so a clip that has all the
// weight keeps its own rhythm.
static void place_knots(const sn_graph *graph, sn_mix *mix) {
    int32_t last = mix->knot_count - 1;
    for (int32_t k = 0; k <= last; k++) mix->knots[k] = 0;
    for (const sn_mixed_clip *clip = mix->clips; clip < mix->clips + mix->count; clip++) {
        const sn_time *knots = graph->knots + clip->first_knot;
        for (int32_t k = 1; k <= last; k++) {
            mix->knots[k] += clip->weight * at_speed(knots[k] - knots[0], clip->speed);
        }
    }
    double factor = mix->knots[last] > 0 ? 1 / mix->knots[last] : 0;
    for (int32_t k = 1; k < last; k++) mix->knots[k] *= factor;
    mix->knots[last] = 1;
}

void sn_mix_playhead(const sn_logic *logic, const sn_playhead *playhead, sn_mix *mix) {
    const sn_graph *graph = &logic->pack->graph;
    const sn_motion_record *motion = sn_motion_of(graph, playhead);
    mix->count = mix->lead = 0;
    mix->coverage = 0;
    if (motion) {
        mix_node(&(mixer){logic, playhead->choice, mix}, &graph->nodes[motion->node],
                 (branch){1, SN_SPEED_UNIT, false});
    } else if (playhead->source != SN_NONE) {
        add_clip(logic->pack, mix,
                 (sn_mixed_clip){.weight = 1, .clip = playhead->source, .speed = SN_SPEED_UNIT});
    }
    mix->knot_count = motion && mix->count > 0 ? motion->knot_count : 0;
    mix->length = mix->count > 0 ? mean_length(graph, mix) : 0;
    mix->is_plain = !(motion && (motion->flags & SN_MOTION_BLENDS)) && mix->count == 1 &&
                    mix->clips->speed == SN_SPEED_UNIT && mix->knot_count == 0 &&
                    !mix->clips->runs_free;
    if (mix->knot_count > 0) place_knots(graph, mix);
}

void sn_renew_mix(const sn_logic *logic, int32_t layer) {
    const sn_playhead *playhead = &logic->layers[layer].playheads[0];
    const sn_motion_record *motion = sn_motion_of(&logic->pack->graph, playhead);
    sn_mix *mix = &logic->mixes[layer];
    mix->is_kept =
        !motion || (motion->flags & (SN_MOTION_VARIES | SN_MOTION_HAS_CUES | SN_MOTION_TRAVELS));
    if (mix->is_kept) sn_mix_playhead(logic, playhead, mix);
}

const sn_mix *sn_mix_of(const sn_logic *logic, int32_t layer, int32_t playhead, sn_mix *room) {
    if (playhead == 0 && logic->mixes[layer].is_kept) return &logic->mixes[layer];
    sn_mix_playhead(logic, &logic->layers[layer].playheads[playhead], room);
    return room;
}
