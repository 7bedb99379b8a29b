// A snapshot goes to the member of the cast whose identity it has. It is compared, and restored
// alone or as part of a crowd, by an actor that is recording. One that is taken is played on.
#include "actor/snapshot/snapshot.h"
#include "fuzz/support/forging.h"
#include "support/random_graph.h"

#include <string.h>

enum { FRAMES = 5, MOMENTS = 12, RECORDS = 64 };

static playtest *open_actors(sn_context *context, const sn_pack *pack, int32_t count,
                             uint64_t seed) {
    return open_playtest(context, (const sn_pack *[]){pack, pack}, count, workspace_for(pack),
                         seed);
}

// Every other one is of the logic alone.
static void make_seeds(sn_context *context) {
    for (cast_member i = 0; i < CAST_ACTORS; i++) {
        const sn_pack *pack = shared_member(i);
        playtest *t = open_actors(context, pack, 1, 7);
        void *saved = sn_alloc(context, sn_snapshot_size(pack), 1);
        t->meddling = 20;
        for (int moment = 0; moment < MOMENTS; moment++) {
            const size_t size = (moment % 2 ? sn_snapshot_size : sn_logic_snapshot_size)(pack);
            for (int frame = 0; frame < moment; frame++) play_frame(t);
            assert_true((moment % 2 ? sn_copy_state : sn_copy_logic)(*t->actors, saved, size) &&
                        sn_seal(saved, size));
            add_seed(context, saved, size);
        }
    }
}

const fuzz_target fuzzed = {
    .sources = "src/actor/snapshot src/actor/posing/pose_memory.c src/logic/audit.c "
               "src/logic/creature/audit.c src/logic/match/audit.c src/logic/sequencer/audit.c",
    .max_size = 32768,
    .short_runs = 400,
    .make_seeds = make_seeds};

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t dice = seed;
    sn_snapshot_header *header = (void *)data;
    if (size < sizeof *header || pick_below(&dice, 64) == 0)
        return LLVMFuzzerMutate(data, size, max_size);
    const size_t body = size - sizeof *header,
                 logic = header->logic_size < body ? header->logic_size : body;
    const int way = pick_below(&dice, 32);
    if (way == 0) {
        forge_field(data, sizeof *header, &dice);
    } else if (way < 3) {
        header->checksum = sn_random(&dice);
    } else if (way < 5 && logic > 0) {
        LLVMFuzzerMutate(data + sizeof *header, logic, logic);
    } else if (way < 16 && logic < body) {
        forge_field(data + sizeof *header + logic, body - logic, &dice);
    } else {
        forge_field(data + sizeof *header, logic, &dice);
    }
    return size;
}

static const sn_pack *pack_for(uint64_t identity) {
    cast_member member = 0;
    while (member + 1 < CAST_ACTORS && sn_logic_identity(shared_member(member)) != identity)
        member++;
    return shared_member(member);
}

// At an odd address, with the checksum that `sn_seal` would give it.
static uint8_t *mended(sn_context *context, const sn_file *file, const sn_snapshot_header *header) {
    uint8_t *bytes =
        memcpy((uint8_t *)sn_alloc(context, file->size + 1, 1) + 1, file->bytes, file->size);
    if (memcmp(header->magic, SN_SAVED_MAGIC, sizeof header->magic) != 0) return bytes;
    memcpy(bytes, SN_COPY_MAGIC, sizeof header->magic);
    if (!sn_seal(bytes, file->size)) memcpy(bytes, header->magic, sizeof header->magic);
    return bytes;
}

static void compare(const playtest *t, const uint8_t *bytes, size_t size, sn_context *context) {
    const sn_pack *pack = t->players->pack;
    enum { SHOWN = 32 };
    sn_diff_snapshots(pack, *t->snapshots, sn_snapshot_size(pack), bytes, size,
                      SN_NEW(context, sn_difference, SHOWN), SHOWN, NULL);
}

// It stands in the place of the last actor's own.
static bool restore_in_crowd(const playtest *t, const uint8_t *bytes, size_t size,
                             sn_context *context, sn_error *error) {
    const size_t whole = sn_crowd_snapshot_size(t->actors, t->count);
    const size_t before = whole - sn_snapshot_size(t->players->pack);
    uint8_t *saved = sn_alloc(context, whole, 1), *forged = sn_alloc(context, before + size, 1);
    assert_true(sn_save_crowd(t->actors, t->count, saved, whole));
    memcpy((uint8_t *)memcpy(forged, saved, before) + before, bytes, size);
    return sn_restore_crowd(t->actors, t->count, forged, before + size, error);
}

static void try_snapshot(sn_context *context, const sn_file *file) {
    sn_snapshot_header header = {0};
    memcpy(&header, file->bytes, file->size < sizeof header ? file->size : sizeof header);
    uint64_t luck = sn_hash(0, file->bytes, file->size);
    const int way = pick_below(&luck, 16);
    const sn_pack *pack = pack_for(header.identity);
    const uint8_t *bytes = mended(context, file, &header);
    playtest *t = open_actors(context, pack, way < 3 ? 2 : 1, header.checksum);
    sn_actor *actor = t->actors[way == 0];
    const size_t room = sn_recording_size(pack, RECORDS);
    const sn_recording *recording =
        sn_start_recording(actor, sn_alloc(context, room, 1), room, NULL);
    if (way == 3) compare(t, bytes, file->size, context);

    sn_error error = {0};
    const uint64_t before = sn_logic_hash(actor);
    if (way == 0 ? !restore_in_crowd(t, bytes, file->size, context, &error)
                 : !sn_restore(actor, bytes, file->size, &error)) {
        assert_true(error.message[0] && sn_logic_hash(actor) == before);
        return;
    }
    // A rollback then comes back to it.
    assert_true(sn_copy_state(actor, t->snapshots[way == 0], sn_snapshot_size(pack)));
    t->may_overflow = header.pose_size > 0;
    if (way == 1 || way == 2) reload_forged(t);
    play_forged(t, FRAMES);
    if (way == 4 && pick_below(&luck, 4) == 0) sn_write_script(recording, NULL, 0);
    if (t->ledger.not_finite) fail_msg("%s is not finite", t->ledger.not_finite);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_file("fuzzed.snapshot", data, size, try_snapshot);
}
