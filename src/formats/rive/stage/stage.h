// An artboard in play: the present values of its properties, and the world matrices that follow
// from them through the hierarchy, joysticks, solos and constraints.
#ifndef SN_FORMATS_RIVE_STAGE_H
#define SN_FORMATS_RIVE_STAGE_H

#include "formats/rive/model.h"
#include "formats/rive/stage/matrix.h"

typedef struct sn_rive_link sn_rive_link;

typedef struct sn_rive_stage {
    const sn_rive_artboard *artboard;

    // All that changes, as one flat block. The next three point into it.
    void *state;
    size_t state_size;
    double *cells;
    sn_rive_matrix *worlds; // by component, as of the last update
    bool *has_changed;      // since then

    int32_t order_count, joystick_count;
    int32_t *order; // the components that have a transform, each after all that it depends on
    int32_t *joysticks;
    bool *is_collapsed; // by component: hidden by a solo, and so not updated
    sn_rive_link *chain;
} sn_rive_stage;

// At rest, and not yet updated. Fails on an artboard too large to play.
sn_rive_stage *sn_rive_stage_create(sn_context *context, const sn_rive *rive,
                                    int32_t artboard_index);

// Back to that.
void sn_rive_stage_reset(sn_rive_stage *stage);

void sn_rive_stage_set(sn_rive_stage *stage, int32_t cell, double value);

// The same for a value from a view model, which may be of another type than the property.
void sn_rive_stage_set_bound(sn_rive_stage *stage, int32_t cell, double value,
                             const sn_rive_variable *datum);

// Mixes the timeline's values into those that are there.
void sn_rive_stage_apply(sn_rive_stage *stage, const sn_rive_timeline *timeline, float time,
                         float weight);

void sn_rive_stage_update(sn_rive_stage *stage);

double sn_rive_stage_get(const sn_rive_stage *stage, int32_t component, uint32_t property);

static inline float sn_rive_stage_float(const sn_rive_stage *stage, int32_t component,
                                        uint32_t property) {
    return (float)sn_rive_stage_get(stage, component, property);
}

// A component's own transform, before any constraint.
sn_rive_parts sn_rive_stage_local(const sn_rive_stage *stage, int32_t component);

static inline sn_rive_matrix sn_rive_stage_parent_world(const sn_rive_stage *stage,
                                                        int32_t component) {
    int32_t parent = stage->artboard->components[component].parent;
    return parent == SN_RIVE_NONE ? SN_RIVE_IDENTITY : stage->worlds[parent];
}

#endif
