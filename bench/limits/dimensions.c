#include "dimensions.h"

#include "support/bulk/pieces.h"

#define EVENTS(clip, name)                                                                         \
    GRAPH RIG "clips:\n  " clip ":\n    duration: $f\n    events:\n<    - {at: ~f, name: " name    \
              "$}\n>"

const dimension dimensions[] = {
    {"glTF joints", 2000,
     MODEL("4", "'nodes': [<{'name': 'j$', 'translation': [%, 1, 0]}, >{'children': [<^, >0]}], "
                "'animations': [" CLIP("c", "<" TURN("^") ", >" TURN("$")) "]"),
     PLAIN},
    {"glTF joints in a chain", 1000,
     MODEL("4", "'nodes': [<{'translation': [0, 0.001, 0], 'children': [$]}, >{}], "
                "'animations': [" CLIP("c", TURN("0")) "]"),
     PLAIN},
    {"glTF joints with sides", 1000,
     MODEL("4", "'nodes': [<{'name': 'Hand$.L', 'translation': [1, %, 0]}, {'name': 'Hand$.R', "
                "'translation': [-1, %, 0]}, >{}]"),
     PLAIN},
    {"glTF joints of one name", 2000,
     MODEL("4", "'nodes': [<{'name': 'LeftFoot', 'translation': [%, %, 0]}, >{'name': 'Hips', "
                "'children': [<^, >0]}]"),
     PLAIN},
    {"glTF clips", 300, MODEL("4", ARM "'animations': [<" CLIP("c$", TURN("0")) ", >{}]"), PLAIN},
    {"glTF frames", 2000, MODEL("$", ARM "'animations': [" CLIP("c", TURN("0")) "]"), PLAIN},
    {"glTF vertices", 60000, MODEL("$", ONE_MESH("{'attributes': {'POSITION': 2}}")), PLAIN},
    {"glTF primitives", 3000, MODEL("4", ONE_MESH("<" TRIANGLE ", >" TRIANGLE)), PLAIN},
    {"glTF meshes", 2000,
     MODEL("4", "'nodes': [<{'mesh': ^}, >{}], 'meshes': [<{'primitives': [" TRIANGLE "]}, >{}]"),
     PLAIN},
    {"glTF morphs", 2000,
     MODEL("4", ONE_MESH("{'attributes': {'POSITION': 3}, 'targets': [<{'POSITION': 3}, >{}]}")),
     PLAIN},
    {"glTF materials", 3000,
     MODEL("4", "'materials': [<{'name': 'm$'}, >{}], " ONE_MESH(
                    "<{'attributes': {'POSITION': 3}, 'material': $}, >" TRIANGLE)),
     PLAIN},
    {"glTF side files",
     1000,
     {"a.gltf", .text = GLTF("'nodes': [{}], 'images': [<{'uri': '$.png'}, >{}], 'textures': "
                             "[<{'source': ^}, >{}], 'materials': [<{'pbrMetallicRoughness': "
                             "{'baseColorTexture': {'index': ^}}}, >{}]") "<|$.png|\x89PNG>"},
     PLAIN},
    {"BVH joints", 2000, BVH("<JOINT j$ {\n" BVH_JOINT "}\n>", "2", "<#2 0 0 0< % 0 0>\n>"), PLAIN},
    {"BVH joints in a chain", 100,
     BVH("<JOINT j$ {\n" BVH_JOINT "><}\n>", "4", "<#4 % 0 0< % 0 0>\n>"), PLAIN},
    {"BVH frames", 3000, BVH("End Site { OFFSET 0 1 0 }\n", "$", "<% 0 %\n>"), PLAIN},
    {"FBX nodes", 2000, BINARY_FBX(LIMB("1") "<" LIMB("$2") ">", "<" LINK("$2", "1") ">"), PLAIN},
    {"FBX takes", 300,
     BINARY_FBX(LIMB("1") "<" TAKE("$", "2", "0,4618615800", "0,9") ">", "<" TAKE_LINKS("$") ">"),
     PLAIN},
    {"FBX keys", 3000,
     BINARY_FBX(LIMB("1") TAKE("1", "$", "<$(1539538600),>", "<%,>"), TAKE_LINKS("1")), PLAIN},
    {"FBX vertices", 10000,
     BINARY_FBX(SURFACE("$(3)", "<%,$,0,>", "$(3)", "<0,^,-~,>"), LINK("2", "1")), PLAIN},
    {"FBX corners of a polygon", 1000,
     BINARY_FBX(SURFACE("$(3)", "<%,$,0,>", "$", "<^,>"), LINK("2", "1")), PLAIN},
    {"FBX spikes of a polygon",
     10000,
     {"a.fbx", FBX(SURFACE("$(3)", "*", "$", "<^,>"), LINK("2", "1")), .finish = fbx_star},
     PLAIN},
    {"FBX blend shapes", 1000,
     BINARY_FBX(FBX_TRIANGLE "Deformer: 3, '', 'BlendShape' {}\n<Deformer: $4, 'Deformer::s$', "
                             "'BlendShapeChannel' {}\nGeometry: $5, '', 'Shape' {\nIndexes: *1 { "
                             "a: 0 }\nVertices: *3 { a: 0,1,0 }\n}\n>",
                LINK("2", "1") LINK("3", "2") "<" LINK("$4", "3") LINK("$5", "$4") ">"),
     PLAIN},
    {"FBX textures", 500,
     BINARY_FBX(FBX_TRIANGLE "<Material: $3, 'Material::m$', '' {}\nTexture: $4, '', '' {}\nVideo: "
                             "$5, '', '' {\nRelativeFilename: '$.png'\n}\n>",
                LINK("2", "1") "<" LINK("$3", "1") LINK("$5", "$4") "C: 'OP', $4, $3, "
                                                                    "'DiffuseColor'\n>"),
     PLAIN},
    {"Rive bones", 2000, {"a.riv", .finish = rive_bones}, PLAIN},
    {"Rive timelines", 300, {"a.riv", .finish = rive_timelines}, PLAIN},
    {"Rive keys", 3000, {"a.riv", .finish = rive_keys}, PLAIN},
    {"Rive states", 1000, {"a.riv", .finish = rive_states}, PLAIN},
    {"Rive inputs", 2000, {"a.riv", .finish = rive_inputs}, PLAIN},
    {"Rive artboards", 2000, {"a.riv", .finish = rive_artboards}, PLAIN},
    {"graph joints", 2000,
     YAML(GRAPH JOINTS "clips:\n  c:\n    duration: 0.02\n    keys:\n<      j$: {rotate_x: 9}\n>"),
     PLAIN},
    {"graph joints in a mask", 2000, YAML(GRAPH JOINTS "masks:\n  m:\n<    j$: 0.5\n>"), PLAIN},
    {"graph names for joints", 2000, YAML(GRAPH JOINTS "joints:\n<  k$: j$\n>"), PLAIN},
    {"graph curves", 2000,
     YAML(GRAPH RIG "curves:\n<  k$: 0\n>clips:\n  c:\n    duration: "
                    "0.02\n    curves:\n<      k$: %\n>"),
     PLAIN},
    {"graph shapes", 100, YAML(GRAPH RIG "body:\n<- {joint: h, box: 0.1, at: [%, 0, 0]}\n>"),
     PLAIN},
    {"graph sockets", 100, YAML(GRAPH RIG "sockets:\n<  k$: h\n>"), PLAIN},
    {"graph clips", 500, YAML(GRAPH RIG "clips:\n<  c$: " NOD "\n>"), PLAIN},
    {"graph clips from files", 500,
     YAML(GRAPH "character: 1.bvh\nclips: {all: {files: '*.bvh'}}\n<|$.bvh|" TAKE_FILE ">"), PLAIN},
    {"graph ranges of one take", 100,
     YAML(GRAPH "character: b.bvh\nclips:\n<  c$: {file: t.bvh, retarget: true, range: [^f, "
                "$f]}\n>" BIPED_TAKE("$(2)", "<1 $ % 0 % 0\n1 $ % 0 0 0\n>")),
     PLAIN},
    {"graph frames to match", 500,
     YAML(GRAPH "character: b.bvh\ninputs: {v: [0, 0, 0]}\nlayers: [{match: {files: t.bvh, "
                "velocity: v}}]\n" BIPED_TAKE("$", "<1 $ % 0 % 0\n>")),
     PLAIN},
    {"graph keys", 1000, YAML(GRAPH RIG "clips: {c: {keys: {r: {rotate_x: [<[$f, %], >]}}}}\n"),
     PLAIN},
    {"graph events", 2000,
     YAML(GRAPH RIG "clips:\n  c:\n    duration: $f\n    events:\n<    - {at: ~f, name: e$, data: "
                    "{k$: 1}}\n>layers: [{play: c}]\n"),
     PLAIN},
    {"graph spans of a window", 2000,
     YAML(GRAPH RIG "clips: {c: {duration: $(2), windows: {w: [<[~, ~.5], >]}}}\n"
                    "layers: [{play: c}]\n"),
     PLAIN},
    {"graph inputs", 100,
     YAML(ONE_CLIP "inputs:\n<  k$: false\n>layers:\n- states: {a: c, b: c}\n  transitions:\n"
                   "<  - {from: a, to: b, when: k$}\n>  - {from: b, to: a, at: end}\n"),
     PLAIN},
    {"graph states", 400,
     YAML(ONE_CLIP STATES "<    s$: {play: c, tags: [t$]}\n>  transitions:\n<  - {from: s^, to: "
                          "s$, when: go}\n>  - {from: any, to: s0, when: x == 1}\n"),
     PLAIN},
    {"graph transitions", 400,
     YAML(ONE_CLIP STATES "    s1: c\n  transitions:\n<  - {from: s0, to: s1, when: x == $}\n>"
                          "  - {from: s1, to: s0, at: end}\n"),
     PLAIN},
    {"graph points of a blend", 25,
     YAML(ONE_CLIP "inputs: {x: 0, y: 0}\nlayers:\n- blend: [x, y]\n  points:\n<  - {at: [~, %], "
                   "play: c}\n>"),
     PLAIN},
    {"graph groups of a sequencer", 400,
     YAML(GRAPH "layers:\n- sequencer:\n    groups:\n<      g$: {do: [frame $, sound s$, end]}\n>"),
     PLAIN},
    {"graph entries in a variant", 1000,
     YAML("extends: b.yaml\nclips:\n<  c$: {loop: true}\n>|b.yaml|" GRAPH RIG
          "clips:\n<  c$: {duration: 0}\n>"),
     PLAIN},
    {"events of a library", 2000, YAML(EVENTS("c", "e") "|b.yaml|" EVENTS("d", "f")), ATTACHING},
    {"YAML aliases", 1000, YAML(GRAPH RIG "clips:\n<  c$: &a$ {duration: 0}\n  d$: *a$\n>"), PLAIN},
    {"YAML keys that are unknown", 5000, YAML(GRAPH "<k$: 1\n>"), FAULTY},
    {"names that are unknown", 400,
     YAML(GRAPH RIG "clips:\n<  c$: {duration: 0}\n>layers:\n- states:\n<    s$: d$\n>"), FAULTY},
    {"script lines", 20000, YAML(GRAPH "inputs: {x: 0}\n|a.script|<~ x %\n>"), SCRIPTED},
};

const size_t dimension_count = SN_COUNT_OF(dimensions);
