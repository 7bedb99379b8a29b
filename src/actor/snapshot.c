#include "actor/snapshot.h"

#include "actor/actor.h"
#include "base/float_mode.h"
#include "logic/audit.h"
#include "logic/step.h"

#include <string.h>

size_t sn_snapshot_size(const sn_pack *pack) {
    return sizeof(sn_snapshot_header) + sn_state_size(pack);
}

bool sn_save(const sn_actor *actor, void *snapshot, size_t size) {
    if (!snapshot || size < sn_snapshot_size(actor->logic.pack)) return false;
    const sn_graph *graph = &actor->logic.pack->graph;
    const void *block = sn_state_block(actor);
    sn_snapshot_header header = {
        .version = SN_SNAPSHOT_VERSION,
        .identity = graph->identity,
        .checksum = sn_hash(graph->identity, block, sn_state_size(actor->logic.pack))};
    memcpy(header.magic, SN_SNAPSHOT_MAGIC, sizeof header.magic);
    memcpy(snapshot, &header, sizeof header);
    memcpy((char *)snapshot + sizeof header, block, sn_state_size(actor->logic.pack));
    return true;
}

static bool check_header(const sn_pack *pack, const unsigned char *snapshot, size_t size,
                         sn_error *error) {
    sn_snapshot_header header;
    if (!snapshot || size < sizeof header ||
        memcmp(snapshot, SN_SNAPSHOT_MAGIC, sizeof header.magic) != 0) {
        return SN_REFUSE(error, SN_ERROR_CORRUPT, "this is not a snapshot; make one with sn_save");
    }
    memcpy(&header, snapshot, sizeof header);
    if (header.version != SN_SNAPSHOT_VERSION) {
        return SN_REFUSE(error, SN_ERROR_UNSUPPORTED,
                         "the snapshot has format version %lu, and this Sinew reads version %d; "
                         "restore it with the Sinew that saved it",
                         (unsigned long)header.version, SN_SNAPSHOT_VERSION);
    }
    if (header.identity != pack->graph.identity) {
        return SN_REFUSE(error, SN_ERROR_ARGUMENT,
                         "the snapshot is of another graph, or of clips with other lengths or "
                         "loops; restore it to an actor of the pack that it was saved from");
    }
    if (size < sn_snapshot_size(pack)) {
        return SN_REFUSE(error, SN_ERROR_CORRUPT, "the snapshot is truncated: %zu bytes of %zu",
                         size, sn_snapshot_size(pack));
    }
    if (header.checksum !=
        sn_hash(header.identity, snapshot + sizeof header, sn_state_size(pack))) {
        return SN_REFUSE(error, SN_ERROR_CORRUPT,
                         "the snapshot is damaged: its checksum does not match");
    }
    return true;
}

// The logic's part is looked at in the actor's spare room, where it is aligned.
static const char *take_block(sn_actor *actor, const unsigned char *block) {
    const sn_pack *pack = actor->logic.pack;
    size_t logic_size = sn_logic_size(&pack->graph);
    sn_logic saved = sn_logic_of(
        pack, memcpy(actor->logic.spare, block + sn_state_size(pack) - logic_size, logic_size));
    const char *fault = sn_audit_logic(&saved);
    if (fault) return fault;
    if (pack->graph.has_inertia && !sn_inertia_is_sound(&pack->rig, block)) {
        return "its memory of poses is wrong";
    }
    memcpy(sn_state_block(actor), block, sn_state_size(pack));
    sn_resume_logic(&actor->logic);
    actor->last_step.dt = 0;
    return NULL;
}

bool sn_restore(sn_actor *actor, const void *snapshot, size_t size, sn_error *error) {
    if (!check_header(actor->logic.pack, snapshot, size, error)) return false;
    sn_float_mode host = sn_float_mode_enter();
    const char *fault =
        take_block(actor, (const unsigned char *)snapshot + sizeof(sn_snapshot_header));
    sn_float_mode_leave(host);
    return !fault || SN_REFUSE(error, SN_ERROR_CORRUPT, "the snapshot is damaged: %s", fault);
}
