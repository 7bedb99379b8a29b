#include "actor/actor.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "base/scalar.h"
#include "logic/step.h"

#include <string.h>

size_t sn_actor_size(const sn_pack *pack) {
    return offsetof(sn_actor, state) + sn_logic_size(&pack->graph);
}

static sn_actor *place_actor(const sn_actor_desc *desc, size_t size, sn_error *error) {
    if ((uintptr_t)desc->memory % 8 != 0) {
        sn_set_error(error, SN_ERROR_ARGUMENT, "an actor's memory must be aligned to 8 bytes");
        return NULL;
    }
    if (desc->memory_size < size) {
        sn_set_error(error, SN_ERROR_ARGUMENT,
                     "this pack's actors need %zu bytes, not %zu; ask sn_actor_size", size,
                     desc->memory_size);
        return NULL;
    }
    return memset(desc->memory, 0, size);
}

sn_actor *sn_actor_create(const sn_pack *pack, const sn_actor_desc *desc, sn_error *error) {
    static const sn_actor_desc defaults;
    if (!desc) desc = &defaults;
    if (!pack) {
        sn_set_error(error, SN_ERROR_ARGUMENT, "an actor needs a pack, and was given NULL");
        return NULL;
    }
    size_t size = sn_actor_size(pack);
    sn_actor *actor =
        desc->memory ? place_actor(desc, size, error) : sn_allocate(&pack->allocator, size, error);
    if (!actor) return NULL;
    actor->pack = pack;
    actor->owns_memory = !desc->memory;

    sn_float_mode host = sn_float_mode_enter();
    sn_logic logic = sn_actor_logic(actor);
    sn_start_logic(&logic, desc->seed);
    sn_float_mode_leave(host);
    return actor;
}

void sn_actor_destroy(sn_actor *actor) {
    if (actor && actor->owns_memory) sn_release(&actor->pack->allocator, actor);
}

sn_step sn_advance(sn_actor *actor, sn_time dt, sn_events *events) {
    // A buffer that could never take an event would stop the actor for good.
    bool usable = events && events->items && events->capacity > 0 && events->count >= 0;
    sn_float_mode host = sn_float_mode_enter();
    sn_logic logic = sn_actor_logic(actor);
    sn_step step = sn_step_logic(&logic, sn_clamp_int(dt, 0, SN_MAX_STEP), usable ? events : NULL);
    sn_float_mode_leave(host);
    return step;
}

sn_time sn_actor_time(const sn_actor *actor) {
    return actor->state.clock;
}

uint64_t sn_logic_hash(const sn_actor *actor) {
    return sn_hash(0, sn_actor_logic(actor).state, sn_logic_size(&actor->pack->graph));
}

// The logic is the whole state for as long as posing keeps none.
uint64_t sn_state_hash(const sn_actor *actor) {
    return sn_logic_hash(actor);
}
