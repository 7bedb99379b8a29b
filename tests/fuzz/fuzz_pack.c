// A pack that loads is read through the whole API and played. By turns it is also given libraries,
// serves as one, swaps actors with the pack that it was forged from, and is read back into a scene.
#include "builder/unpack.h"
#include "fuzz/support/forging.h"
#include "fuzz/support/playing.h"
#include "pack/pack.h"
#include "support/random_graph.h"
#include "support/scene_checks.h"

#include <string.h>

enum { FRAMES = 8 };

static void make_seeds(sn_context *context) {
    for (cast_member i = 0; i < CAST_COUNT; i++) {
        const sn_baked baked = bake_cast(context, i);
        add_seed(context, baked.bytes, baked.size);
    }
    add_seed_files(context, "tests/fixtures/v1/painted.snp");
}

const fuzz_target fuzzed = {.sources = "src/pack src/builder/unpack.c",
                            .max_size = 65536,
                            .short_runs = 250,
                            .make_seeds = make_seeds};

// Each section is as likely as any other, but those of the modifiers and drivers hold many kinds of
// record. NULL if the table is damaged.
static sn_section_entry *pick_section(uint8_t *data, size_t size, uint64_t *seed) {
    sn_pack_header *header = (void *)data;
    sn_section_entry *table = (void *)(header + 1), *entry = NULL;
    const sn_span pack = {data, size};
    if (size < sizeof *header || header->section_count == 0 ||
        !sn_span_holds(pack, sizeof *header, header->section_count, sizeof *table))
        return NULL;
    for (int tries = pick_below(seed, 2) ? 20 : 1; tries > 0; tries--) {
        entry = &table[pick_below(seed, header->section_count)];
        if (entry->section == SN_SECTION_MODIFIER_DATA ||
            entry->section == SN_SECTION_DRIVER_DATA || entry->section == SN_SECTION_MATCHES)
            break;
    }
    return entry->size > 0 && sn_span_holds(pack, entry->offset, entry->size, 1) ? entry : NULL;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
    uint64_t dice = seed;
    sn_section_entry *entry = pick_section(data, size, &dice);
    if (!entry || pick_below(&dice, 64) == 0) return LLVMFuzzerMutate(data, size, max_size);
    const int way = pick_below(&dice, 32);
    if (way == 0) {
        forge_field(data, (size_t)((uint8_t *)(entry + 1) - data), &dice);
    } else if (way == 1) {
        entry->size = (uint32_t)pick_below(&dice, entry->size / 4 + 1) * 4;
    } else if (way < 5) {
        ((sn_pack_header *)data)->checksum = sn_random(&dice);
    } else if (way < 8) {
        LLVMFuzzerMutate(data + entry->offset, entry->size, entry->size);
    } else {
        forge_field(data + entry->offset, entry->size, &dice);
    }
    return size;
}

static playtest *open_pair(sn_context *context, const sn_pack *first, const sn_pack *second,
                           uint64_t seed) {
    const sn_pack *packs[] = {first, second};
    const sn_workspace_desc desc = {.packs = packs, .pack_count = 2};
    const bool is_usual = sn_joint_count(first) == sn_joint_count(second) &&
                          sn_morph_count(first) == sn_morph_count(second);
    // The packs' own allocator takes it from the context.
    sn_workspace *workspace =
        is_usual ? workspace_for(first) : sn_workspace_create(first, &desc, NULL);
    return open_playtest(context, packs, 2, workspace, seed);
}

// Every slot is filled with one of the library's clips, and plays on once that is detached.
static void try_library(sn_context *context, sn_pack *pack, const sn_pack *library, uint64_t seed) {
    if (!sn_attach_retargeted(pack, library, NULL)) return;
    playtest *t = open_pair(context, pack, pack, seed);
    note_pack(&t->ledger, pack);
    for (int32_t slot = 0; slot < sn_slot_count(pack); slot++) {
        const int32_t clip = pick_below(&seed, (size_t)sn_clip_count(library) + 1);
        sn_bind(t->actors[slot % 2], slot, sn_attached_clip(pack, library, clip));
        sn_play(t->actors[1], 0, sn_get_slot(pack, slot).clip, NULL);
    }
    play_forged(t, 3);
    assert_true(sn_detach_library(pack, library));
    play_forged(t, 1);
}

// A forger can match any identity, and so half of them do.
static void try_reload(sn_context *context, sn_pack *pack, uint64_t seed) {
    cast_member member = 0;
    while (member + 1 < CAST_ACTORS &&
           strcmp(sn_get_pack_info(shared_member(member)).name, sn_get_pack_info(pack).name) != 0)
        member++;
    const sn_pack *original = shared_member(member);
    if (pick_below(&seed, 2)) {
        pack->graph.identity = original->graph.identity;
        pack->graph.rig_identity = original->graph.rig_identity;
    }
    const bool is_new = pick_below(&seed, 2);
    playtest *t = open_pair(context, is_new ? original : pack, is_new ? pack : original, seed);
    play_forged(t, FRAMES / 2);
    reload_forged(t);
}

static void try_unpacking(sn_context *context, const sn_pack *pack, bool bakes) {
    sn_scene scene;
    if (!check_outcome(context, sn_unpack(context, pack, "fuzzed.snp", &scene))) return;
    check_scene(context, &scene);
    if (bakes) bake_if_small(context, &scene);
}

static void *allocate(void *context, size_t size) {
    return sn_alloc(context, size, 1);
}

static void keep(void *context, void *memory) {
    (void)context, (void)memory;
}

// `luck` is of all the bytes, so that no line of descent keeps to the slow ways.
static void try_loaded(sn_context *context, sn_pack *pack, uint64_t seed, uint64_t luck) {
    const int way = pick_below(&luck, 8);
    note_pack(&(ledger){0}, pack);
    if (way == 0) {
        try_unpacking(context, pack, pick_below(&luck, 64) == 0);
    } else if (way == 1) {
        try_reload(context, pack, luck);
    } else if (way == 2 && sn_slot_count(pack) > 0) {
        try_library(context, pack,
                    shared_member(pick_below(&luck, 2) ? CAST_LIBRARY : CAST_STRANGER), luck);
    } else if (way == 2 || (sn_get_pack_info(pack).is_library && way < 7)) {
        try_library(context, fresh_member(context, CAST_MACHINE), pack, luck);
    } else {
        play_forged(open_pair(context, pack, pack, seed), FRAMES);
    }
}

static void try_pack(sn_context *context, const sn_file *file) {
    sn_pack_header *header = memcpy(sn_alloc(context, file->size, 1), file->bytes, file->size);
    uint64_t seed = 0, luck = sn_hash(0, file->bytes, file->size);
    if (file->size >= sizeof *header) {
        seed = header->checksum;
        header->checksum = sn_pack_checksum(header, file->size);
    }
    const sn_isa isa = (sn_isa)pick_below(&luck, SN_ISA_COUNT);
    const sn_pack_desc desc = {.allocator = {allocate, keep, context},
                               .isa = sn_has_isa(isa) ? isa : SN_ISA_BEST,
                               .clips =
                                   pick_below(&luck, 2) ? SN_CLIPS_COMPACT : SN_CLIPS_AUTOMATIC};
    sn_error error = {0};
    sn_pack *pack = sn_pack_view(header, file->size, &desc, &error);
    assert_true(pack || strstr(error.message, "pack: byte "));
    if (pack) try_loaded(context, pack, seed, luck);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    return fuzz_file("fuzzed.snp", data, size, try_pack);
}
