#include "support/bulk/limits.h"

#include "bake/clip/float_range.h"
#include "bake/workload.h"
#include "document/document.h"
#include "document/modifiers/profiles.h"
#include "document/value.h"
#include "draw/draw.h"
#include "draw/graph/graph.h"
#include "draw/texture.h"
#include "engines/description/description.h"
#include "formats/allowance.h"
#include "formats/fbx/sampler.h"
#include "formats/gltf/asset.h"
#include "formats/listing.h"
#include "formats/rive/read.h"
#include "formats/script/script.h"
#include "formats/typed_text.h"
#include "pack/creature/data.h"
#include "pack/graph/cues.h"
#include "pack/graph/motions.h"
#include "pack/match/matches.h"
#include "pack/rig/physique.h"
#include "pack/sequencer/sequencer.h"
#include "scene/mesh/measure.h"
#include "scene/mesh/shapes.h"
#include "sinew/sinew.h"
#include "support/bulk/pieces.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers" // the rest are defaults

#define MIB ((int64_t)1 << 20)

#define ZEROS(count, type) "{'componentType': 5126, 'count': " count ", 'type': '" type "'}"
#define POINTS "{'attributes': {'POSITION': 0}, 'mode': 0}"
#define WAVE(duration) "{duration: " duration ", keys: {r: {rotate_x: [[0, 0], [end, 9]]}}}"
#define SEQUENCE(commands)                                                                         \
    YAML(GRAPH "layers:\n- sequencer:\n    groups: {g: {do: [" commands "end]}}\n")
#define MATCH(inputs, options)                                                                     \
    GRAPH "character: b.bvh\ninputs: {v: [0, 0, 0]" inputs                                         \
          "}\nlayers:\n" options BIPED_TAKE("30", "<#30 1 $ % 0 % 0\n>")
#define WIDE_PNG /* 8193 black pixels in a row */                                                  \
    "iVBORw0KGgoAAAANSUhEUgAAIAEAAAABAQAAAACx8nbzAAAAEUlEQVR42mNgGAWjYBSMXA"                       \
    "AABAIAAWlqySsAAAAASUVORK5CYII="
#define CREATURE(keys) YAML(ONE_CLIP "layers:\n- creature:\n    roles: {stand: c}\n" keys)
#define TEN(of) "[<#10 " of ", >]"

// A number that stands here by itself is private to one file, and its refusal vouches for it.
// clang-format off
const stated_limit stated_limits[] = {
    {"a file, a side file or a pack", (SN_MAX_FILE_SIZE + (int64_t)1) >> 30, {
        {{"a.glb", "glTF", .is_padded = true}, "limit of $ GiB", 2048 * MIB, .blamed = "a.glb: "}}},
    {"a graph file", SN_MAX_GRAPH_SIZE / MIB, {
        {{"a.yaml", GRAPH, .is_padded = true}, "limit of $ MiB", 17 * MIB, .blamed = "a.yaml: "},
        {{"a.yaml", GRAPH, .is_padded = true}, "limit of $ MiB", 2000 * MIB, .blamed = "a.yaml: "},
        {{"b.yaml", GRAPH "|a.yaml|extends: b.yaml", .is_padded = true}, "limit of $ MiB", 2000 * MIB, "bake a.yaml -o a.snp", "b.yaml: "}}},
    {"a script", SN_MAX_TYPED_SIZE / MIB, {
        {{"a.script", "|a.yaml|" GRAPH, .is_padded = true}, "limit of $ MiB", 2000 * MIB, WITH_SCRIPT, "a.script: "}}},
    {"entries of folders that a graph's patterns look at", SN_MAX_LISTED, {
        {YAML(GRAPH RIG "clips: {c: {files: [<'*.glb', >]}}\n|a.glb|<#999 |$.txt|>"), "limit of $ entries", 1000}}},

    {"joints", SN_MAX_JOINTS, {
        {JSON("'nodes': [<{}, >{}]"), "the limit is $", 2000000},
        {{"a.gltf", GLTF("'nodes': [<#40000 {}, >{}]"), .is_padded = true}, "the limit is $", 2000 * MIB},
        {{"a.glb", GLTF("'nodes': [<#40000 {}, >{}]"), .finish = as_glb, .is_padded = true}, "the limit is $", 2000 * MIB},
        {{"a.fbx", FBX("<#40000 Model: $ {}\n>", ""), .is_padded = true}, "more than $ nodes", 2000 * MIB},
        {{"a.fbx", FBX("<#32768 Model: $ { a: 1 }\n>Modem: 0\n", ""), .finish = with_one_more_model, .is_padded = true}, "more than $ nodes", 2000 * MIB},
        {BVH("<JOINT j {\nOFFSET 0 0 0\n>", "0", ""), "limit of $", SN_MAX_JOINTS},
        {ASCII_FBX("<" LIMB("$") ">", ""), "more than $ nodes"},
        {RIVE(rive_bones), "can have $ joints"},
        {YAML(GRAPH JOINTS), "the limit is $", SN_MAX_JOINTS}}},
    {"morph weights and curves", SN_MAX_MORPHS, {
        {JSON("'accessors': [" ZEROS("1", "VEC3") "], 'nodes': [<{'mesh': 0}, >{}], 'meshes': [{'primitives': "
              "[{'attributes': {'POSITION': 0}, 'mode': 0, 'targets': [<{}, >{}]}]}]"), "limit of $", 1000},
        {YAML(GRAPH RIG "curves:\n<  k$: 0\n>"), "limit of $ morphs and curves"}}},
    {"clips", SN_MAX_CLIPS, {
        {JSON("'nodes': [{}], 'animations': [<{}, >{}]"), "the limit is $", SN_MAX_CLIPS},
        {ASCII_FBX(LIMB("1") "<AnimationStack: $3, '', '' {}\n>", ""), "more than $ takes"},
        {RIVE(rive_timelines), "the limit is $"},
        {YAML(GRAPH RIG "clips:\n<  c$: {duration: 0}\n>"), "limit of $ clips"}}},
    {"a clip's length", SN_MAX_CLIP_DURATION / SN_SECOND / 3600, {
        {{"a.bvh", .text = "HIERARCHY\nROOT r {\nOFFSET 0 0 0\n}\nMOTION\nFrames: $\nFrame Time: 1\n"}, "limit of $ hours", 2000000000},
        {YAML(GRAPH RIG "clips: {c: {duration: $(3600)}}"), "at most $ hours"}}},
    {"a length, a scale or a weight, at rest or in a clip", (int64_t)SN_LARGEST_LENGTH, {
        {JSON("'nodes': [{'scale': [1e10, 1, 1], 'children': [1]}, {'scale': [1e10, 1, 1]}]"), "past 1e+18", 1, .blamed = "a.gltf: "},
        {BVH("JOINT j {\nOFFSET 0 1 0\nCHANNELS 1 Xposition\n}\n", "2", "0 0 0 0\n0 0 0 2e18\n"), "past 1e+18", 1}}},
    {"joints in one skin", SN_MAX_BINDINGS, {
        {JSON("'nodes': [{}], 'extras': '<#500000 \\\\\\'[{,:}]>', 'skins': [{'joints': [<0, >0]}]"), "entries, and the limit is $", SN_MAX_BINDINGS},
        {JSON("'nodes': [{}], 'skins': [{'joints': [<0, >0]}]"), "to $ entries", SN_MAX_BINDINGS}}},
    {"joints that move one vertex", SN_MAX_INFLUENCES, {
        {JSON("'accessors': [" ZEROS("1", "VEC3") ", " ZEROS("1", "VEC4") "], 'nodes': [{'mesh': 0, 'skin': 0}], 'skins': "
              "[{'joints': [0]}], 'meshes': [{'primitives': [{'attributes': {<'JOINTS_^': 1, 'WEIGHTS_^': 1, >'POSITION': 0}, 'mode': 0}]}]"),
         "limit of $ joints", SN_MAX_INFLUENCES / 4 + 1}}},
    {"vertices in one mesh", SN_MAX_VERTICES, {
        {JSON("'accessors': [" ZEROS("$", "VEC3") "], " ONE_MESH(POINTS)), "limit of $ vertices"}}},
    {"vertices, counted again for each instance and morph target", SN_MAX_SHOWN_VERTICES, {
        {JSON("'accessors': [" ZEROS("1000000", "VEC3") "], 'nodes': [<{'mesh': 0}, >{}], 'meshes': [{'primitives': [" POINTS "]}]"),
         "limit of $ vertices", 30000, .blamed = "a.gltf: mesh 268"}}},

    {"values in the JSON", SN_MAX_JSON_VALUES, {
        {JSON("'extras': [<<#16 0,>>0]"), "over $ values", SN_MAX_JSON_VALUES / 16}}},
    {"nesting of the JSON", SN_MAX_JSON_DEPTH, {{JSON("'extras': <[>"), "over $ deep", 1000000}}},
    {"a glTF's decoded data, whatever its size", SN_GRANT / MIB, {
        {JSON("'accessors': [" ZEROS("$", "VEC3") "], " ONE_MESH(POINTS)), "past $ MiB", 16000000},
        {YAML(GRAPH "character: 1.gltf\nclips: {c: {file: 2.gltf}}\n<#2 |$.gltf|" GLTF("'accessors': [" ZEROS("6000000", "VEC3") "], " ONE_MESH(POINTS)) ">"),
         "after the graph's other models", 1, .blamed = "2.gltf:1:"}}},
    {"more for each byte of the glTF and its side files", SN_GLTF_DECODED_FOR_EACH_BYTE, {
        {MODEL("$", ONE_MESH("{'attributes': {'POSITION': 2}, 'targets': [<#9999 {'POSITION': 2}, >{}]}")),
         "takes the decoded data past", 100000},
        {MODEL("$", ARM "'animations': [<#9999 " CLIP("c", TURN("0")) ", >{}]"), "takes the decoded data past", 100000}}},
    {"a glTF's decoded data in all", SN_MAX_ALLOWANCE >> 30, {
        {{"a.gltf", .text = GLTF("'buffers': [{'uri': 'a.bin', 'byteLength': 9000000}], 'accessors': [" ZEROS("1000000", "VEC3") "], "
                                 ONE_MESH("{'attributes': {'POSITION': 0}, 'mode': 0, 'targets': [<{}, >{}]}")) "|a.bin|<#900000 0123456789>"},
         "past 8192 MiB", 1000}}},

    {"records", SN_FBX_MAX_RECORDS, {{ASCII_FBX("<a:0\n>", ""), "more than $ records"}}},
    {"nesting of records", SN_FBX_MAX_NESTING, {
        {ASCII_FBX("<a: {>", ""), "more than $ deep", 1000000}}},
    {"nesting of nodes", SN_FBX_MAX_DEPTH, {
        {ASCII_FBX("<" LIMB("$") ">", "<" LINK("$", "^") ">"), "more than $ deep", SN_FBX_MAX_DEPTH + 2}}},
    {"frames of a curve between two keys", SN_FBX_MAX_FRAMES, {
        {ASCII_FBX(LIMB("1") TAKE("1", "2", "0,$(46186158000)", "0,9"), TAKE_LINKS("1")), "the limit is $", 80000}}},
    {"an FBX's decoded data and sampling, whatever its size", SN_GRANT / MIB, {
        {ASCII_FBX(LIMB("1") "<" TAKE("$", "2", "0,46186158000000", "0,9") ">", "<" TAKE_LINKS("$") ">"), "the decoded data passes", 200},
        {ASCII_FBX(LIMB("1") "<" TAKE("$", "2", "0,46186158000000", "0,1e8") ">", "<" TAKE_LINKS("$") ">"), "the decoded data passes", 20}}},
    {"more for each byte of the FBX", SN_FBX_BUDGET_FOR_EACH_BYTE, {
        {{"a.fbx", .finish = fbx_of_zeros}, "the decoded data passes", 1000}}},
    {"an FBX's decoded data and sampling in all", SN_MAX_ALLOWANCE >> 30, {
        {{"a.fbx", .finish = fbx_of_zeros}, "passes 8192 MiB", 4400}}},

    {"frames × (joints + 15)", SN_MAX_CLIP_WORK, {
        {{"a.bvh", "HIERARCHY\nROOT r {\n" BVH_JOINT "}\nMOTION\nFrames: 4194305\nFrame Time: 0.01\n<#999 0 0 0\n>", .is_padded = true},
         "more than 4194304 frames", 2000 * MIB}}},

    {"objects", SN_RIVE_MAX_OBJECTS, {{RIVE(rive_nodes), "more than $ objects"}}},
    {"values in view models", 65536, {{RIVE(rive_data), "more than $ values"}}},
    {"bones in an IK chain", 256, {{RIVE(rive_chain), "more than $ bones"}}},
    {"samples to bake: frames × (nodes + tracks)", 1 << 26, {{RIVE(rive_frames), "the limit is $ samples", 1000000}}},

    {"values, with aliases written out; a text counts once more for each 64 bytes", SN_MAX_VALUES, {
        {YAML(GRAPH "k0: &k0 [0]\n<k$: &k$ [*k^, *k^, *k^]\n>"), "limit of $ values", 50},
        {YAML(GRAPH "k: [<0,>]"), "limit of $ values", SN_MAX_VALUES}}},
    {"nesting, with aliases written out", SN_MAX_VALUE_DEPTH, {
        {YAML(GRAPH "k: <[>"), "limit of $", 1000000},
        {YAML(GRAPH "k0: &k0 0\n<k$: &k$ [*k^]\n>"), "limit of $", 1000}}},
    {"files in a chain of `extends`", SN_MAX_GENERATIONS, {
        {YAML("<extends: $.yaml\n|$.yaml|>" GRAPH), "can have $ files", SN_MAX_GENERATIONS, .blamed = "15.yaml:1:"}}},
    {"settings of `scale` and `up` for one model, besides its own", SN_MAX_CONVERSIONS, {
        {YAML(GRAPH "character: t.bvh\nclips:\n<  c$: {file: t.bvh, scale: 1.$1}\n>|t.bvh|" TAKE_FILE), "with $ different settings"}}},
    {"uses of profiles", SN_MAX_PROFILES, {
        {YAML(GRAPH RIG "modifiers: " TEN("{profile: p.yaml}") "\n|p.yaml|" GRAPH "modifiers: " TEN("{profile: p.yaml}")),
         "take in $ profiles", 1, .blamed = "p.yaml:2:"}}},
    {"shapes in `body`", SN_MAX_SHAPES / 2, {{YAML(GRAPH RIG "body:\n<- {joint: h, box: 1}\n>"), "the limit is $"}}},
    {"morphs in `body`", SN_MAX_BODY_MORPHS, {
        {YAML(GRAPH RIG "body: [{joint: h, box: 1, morphs: {<m$: {box: 2}, >}}]"), "can have $ morphs"}}},
    {"whole turns of a key", 10000, {
        {YAML(GRAPH RIG "clips: {c: {keys: {r: {rotate_x: [[0, 0], [1, $(360)]]}}}}"), "limit of $ whole turns"}}},
    {"masks", SN_MAX_MASKS, {{YAML(GRAPH RIG "masks:\n<  k$: [h]\n>"), "can have $ masks"}}},
    {"sockets", SN_MAX_SOCKETS, {{YAML(GRAPH RIG "sockets:\n<  k$: h\n>"), "can have $ sockets"}}},
    {"slots", SN_MAX_CLIP_SLOTS, {{YAML(ONE_CLIP "slots:\n<  k$: c\n>"), "can have $ slots"}}},
    {"names of windows", SN_MAX_WINDOWS, {
        {YAML(GRAPH RIG "clips:\n<  c$: {duration: 1, windows: {w$: [0, 1]}}\n>"), "can have $ names"}}},
    {"inputs", SN_MAX_INPUTS, {{YAML(GRAPH "inputs:\n<  k$: 0\n>"), "can have $ inputs"}}},
    {"layers", SN_MAX_LAYERS, {{YAML(ONE_CLIP "layers:\n<- {name: k$, play: c}\n>"), "can have $ layers"}}},
    {"states, with any that a variant has removed", SN_MAX_STATES, {
        {YAML(ONE_CLIP "layers:\n- states:\n<    s$: c\n>"), "$ states"}}},
    {"nested machines, with the layer's own", SN_MAX_MACHINE_DEPTH, {
        {YAML(ONE_CLIP "layers: [<{states: {s$: >c<}}>]"), "nest $ deep"}}},
    {"transitions, with a copy for each state that one leaves", SN_MAX_TRANSITIONS, {
        {YAML(ONE_CLIP STATES "<    s$: c\n>  transitions:\n<  - {from: any, to: s$, when: go}\n>"), "can have $", 4000}}},
    {"values and operators in a condition", SN_MAX_CONDITION_OPS, {
        {YAML(ONE_CLIP STATES "  transitions: [{from: s0, to: s0, when: <go or >go}]"), "more than $ values", 1000000}}},
    {"nesting of a condition", SN_MAX_CONDITION_DEPTH, {
        {YAML(ONE_CLIP STATES "  transitions: [{from: s0, to: s0, when: <(>go<)>}]"), "more than $ deep", 1000000}}},
    {"points in a blend, or choices", SN_MAX_BLEND_POINTS, {
        {YAML(ONE_CLIP "inputs: {x: 0}\nlayers: [{blend: x, points: [<{at: $, play: c}, >]}]"), "$"}}},
    {"nested motions, with their clips", SN_MAX_MOTION_DEPTH, {
        {YAML(ONE_CLIP "layers: [<{random: [>c<]}>]"), "nest $ deep", SN_MAX_MOTION_DEPTH}}},
    {"clips that one motion could mix at once", SN_MAX_MIXED_CLIPS, {
        {YAML(ONE_CLIP "inputs: {x: 0}\nlayers: [{blend: x, points: [<#2 {at: $, blend: x, points: [<#2 {at: $, blend: x, "
              "points: [<#2 {at: $, blend: x, points: [<#2 {at: $, play: c}, >]}, >]}, >]}, >]}]"), "the limit is $", 1}}},
    {"steps in a cycle of `sync: footstep`", SN_MAX_KNOTS - 2, {
        {YAML(GRAPH RIG "clips:\n<#2   c$: {duration: 99, loop: true, events: [<{at: $, name: s, type: footstep}, >]}\n>inputs: {x: 0}\n"
              "layers: [{blend: x, sync: footstep, points: [<#2 {at: $, play: c$}, >]}]"), "more than $ steps"}}},
    {"modifiers", SN_MAX_MODIFIERS, {
        {YAML(GRAPH RIG "inputs: {t: [0, 0, 1]}\nmodifiers:\n<- {type: look_at, name: k$, chain: [h], target: t}\n>"), "can have $ modifiers"}}},
    {"levels of detail besides the full one", SN_MAX_LODS - 1, {{YAML(GRAPH RIG "lod: [<{from: $}, >]"), "can have $ levels"}}},
    {"matches", SN_MAX_MATCHES, {
        {YAML(MATCH("", "- states:\n<    s$: {match: {files: t.bvh, velocity: v, lock_feet: false}}\n>")), "can have $ matches"}}},
    {"tags of a match", SN_MAX_MATCH_TAGS, {
        {YAML(MATCH("<, k$: false>", "- match: {files: t.bvh, velocity: v, clips: [{name: t, tags: [<k$, >]}]}\n")), "can have $ tags"}}},
    {"combinations of tags that its clips have", SN_MAX_FRAME_SETS, {
        {YAML(MATCH("<#9 , k^: false>", "- match: {files: t.bvh, velocity: v, clips: [<{name: c$, tags: [$k]}, >]}\nclips:\n<  c$: {file: t.bvh}\n>")),
         "can have $ combinations", 300}}},
    {"frames of a match, with mirror images", SN_MAX_FRAMES_MATCHED, {
        {YAML(MATCH("", "- match: {velocity: v, rate: 120, mirror: true, clips: [<c$, >]}\nclips:\n<  c$: {duration: 3600, fps: 120}\n>")),
         "can have $ frames", 20}}},
    {"commands in a sequencer's group", SN_MAX_COMMANDS - 1, {{SEQUENCE("<frame 0, >"), "can have $ commands", SN_MAX_COMMANDS}}},
    {"nested loops in a group", SN_MAX_LOOP_DEPTH, {
        {SEQUENCE("'top:', frame 0, <loop top 2, >"), "nest $ deep"}}},
    {"loops that count, in a group", SN_MAX_LOOPS, {
        {SEQUENCE("<'k$:', frame 0, loop k$ 2, >"), "can have $ loops"}}},
    {"different steps in a group", SN_MAX_STEPS, {
        {SEQUENCE("<{frame: 0, step: 0.$1}, >"), "can have $ different steps"}}},
    {"surfaces of a sequencer", SN_MAX_SURFACES, {
        {YAML(GRAPH "layers: [{sequencer: {surfaces: [<k$, >], groups: {g: [frame 0]}}}]"), "can have $ surfaces"}}},
    {"a creature's emotes", SN_MAX_CREATURE_ROLES - SN_CREATURE_ROLE_COUNT, {
        {CREATURE("    emotes:\n<      k$: c\n>"), "can have $ emotes"}}},
    {"a creature's spells", SN_MAX_SPELLS, {
        {CREATURE("    spells:\n<      k$: {}\n>"), "can have $ spells"}}},
    {"bodies of a ragdoll", SN_MAX_RAGDOLL_BODIES, {
        {YAML(GRAPH JOINTS "modifiers: [{type: ragdoll, bodies: [<{joint: j$, radius: 0.1}, >]}]"), "can have $ bodies", 50}}},
    {"particles of a `spring` or a `cloth`", SN_MAX_PARTICLES, {
        {YAML(GRAPH "rig:\n- {name: r}\n<- {name: j$, parent: r, at: [%, 1, 0]}\n- {name: k$, parent: j$, at: [0, 1, 0]}\n- {name: m$, parent: k$, at: [0, 1, 0]}\n>"
              "modifiers: [{type: spring, chains: [<j$, >]}]"), "limit of $ bones", 334}}},
    {"colliders of one", SN_MAX_COLLIDERS, {
        {YAML(GRAPH RIG "modifiers: [{type: spring, chains: r, colliders: [<{on: r, radius: 0.$1}, >]}]"), "0 to $"}}},

    {"one clip's frames × (joints + morphs ÷ 4 + 15)", SN_MAX_CLIP_WORK, {
        {YAML(GRAPH RIG "clips: {c: " NOD ", d: " WAVE("$") "}"), "needs more than 3947580 frames", 86400},
        {YAML(GRAPH RIG "clips: {c: {keys: {r: {rotate_x: [<[$, 0], [$.5, 3000000], >]}}}}"), "needs more than 3947580 frames", 100},
        {YAML(GRAPH RIG "clips: {c: {fps: 1, keys: {r: {rotate_x: [<[$, 0], [$.5, 90000], >]}}}}"), "needs more than 3947580 frames", 530}}},
    {"the same, summed over a pack's clips", SN_MAX_PACK_WORK, {
        {YAML(GRAPH RIG "clips:\n<  c$: " WAVE("36000") "\n>"), "more than 126322567 frames", 1000}}},
    {"clips × (joints + morphs)", SN_MAX_CLIP_WORK, {
        {JSON("'nodes': [<{}, >{}], 'animations': [<{}, >{}]"), "limit of $ for their product", 30000, .blamed = "a.gltf: 30001 clips"}}},
    {"joints of a rig that is retargeted in a bake", SN_MAX_PHYSIQUE_JOINTS, {
        {YAML(GRAPH JOINTS "clips: {c: {file: t.bvh, retarget: true}}\n|t.bvh|" TAKE_FILE), "more than $ joints", SN_MAX_PHYSIQUE_JOINTS}}},
    {"joints of one that is retargeted at run time", SN_MAX_RETARGETED_JOINTS, {
        {{"l.snp", GRAPH JOINTS "clips: {c: {duration: 0}}\n|a.yaml|" ONE_CLIP, .finish = as_library}, "more than $ joints",
         SN_MAX_RETARGETED_JOINTS, "play a.yaml --library l.snp --steps 1", "l.snp: "}}},
    {"clips that a pack knows, with its libraries", SN_MAX_KNOWN_CLIPS, {
        {{"l.yaml", GRAPH RIG "clips:\n<  c$: {duration: 0}\n>|a.yaml|" GRAPH RIG "clips: {<#20 d$: {duration: 0}, >}", .finish = as_libraries}, "can know $ clips",
         SN_MAX_CLIPS, "play a.yaml --library 1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16 --steps 1", "16: ", .is_slow_to_make = true}}},

    {"lines", SN_MAX_SCRIPT_LINES, {
        {YAML(GRAPH "inputs: {x: 0}\n|a.script|<1 x 0\n>"), "can have $ lines", 0, WITH_SCRIPT, "a.script:4194305:"}}},
    {"a line's step", SN_MAX_SCRIPT_STEP, {
        {YAML(GRAPH "inputs: {x: 0}\n|a.script|$ x 0\n"), "up to $", 0, WITH_SCRIPT, "a.script:1:"}}},

    {"`--steps`", 100000000, {{YAML(ONE_CLIP), "$", 1, "play a.yaml --steps 100000001", "sinew play: "}}},
    {"`--actors`", 1000000, {{YAML(ONE_CLIP), "$", 1, "bench a.yaml --actors 1000001", "sinew bench: "}}},
    {"`--threads`", SN_MAX_THREADS, {{YAML(ONE_CLIP), "$", 1, "bench a.yaml --threads 257", "sinew bench: "}}},
    {"`--frames` of a picture", SN_MAX_FRAMES, {{YAML(ONE_CLIP), "$", 1, "render a.yaml -o a.gif --frames 2001", "sinew render: "}}},
    {"pixels on a side of one", SN_MAX_FRAME_SIDE, {{YAML(ONE_CLIP), "$", 1, "render a.yaml -o a.gif --size 2049x9", "sinew render: "}}},
    {"pixels of a contact sheet", 1 << 26, {
        {YAML(ONE_CLIP), "limit of $", 1, "render a.yaml -o a.png --size 2048x2048 --frames 2000 --steps 2000", "a.yaml: "}}},
    {"pixels on a side of a texture that is drawn", SN_MAX_TEXTURE_SIDE, {
        {MODEL("4", "'images': [{'uri': 'data:image/png;base64," WIDE_PNG "'}], 'textures': [{'source': 0}], 'materials': [{'pbrMetallicRoughness': "
                    "{'baseColorTexture': {'index': 0}}}], " ONE_MESH("{'attributes': {'POSITION': 3}, 'material': 0}")),
         "over $ pixels", 4, "render a.gltf -o a.png --size 64x64 --frames 1", "warning: a.gltf: ", .is_warning = true}}},
    {"rows of a timing chart", SN_MAX_CHART_ROWS, {
        {YAML(GRAPH RIG "clips: {c: {duration: 999, events: [<{at: $, name: e}, >]}}\nlayers:\n- states:\n<    s$: c\n>"), "limit of $", 500,
         "graph a.yaml -o a.md", "a.yaml: "}}},
    {"motions, transitions, terms and events in an engine's assets", SN_MAX_ENGINE_PARTS, {
        {YAML(ONE_CLIP STATES "<    s$: c\n>  transitions:\n<  - {from: any, to: s$, when: go}\n>"), "over $", 400,
         "export a.yaml --target unity -o out", "a.yaml: "}}},
    {"frames × (joints + morphs) in an engine's assets", SN_MAX_ENGINE_KEYS, {
        {YAML(GRAPH JOINTS "clips: {c: {duration: 3600}}\nlayers: [{play: c}]"), "limit of $", 300, "export a.yaml --target unity -o out", "a.yaml: "}}},
};
// clang-format on

const size_t stated_limit_count = SN_COUNT_OF(stated_limits);
