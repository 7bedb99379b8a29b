#include "large.h"

#include "support/bulk/pieces.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers" // the rest are defaults

#define NODE                                                                                       \
    "{'name': 'Bone.$', 'rotation': [0.01834571, -0.7068714, 0.01834571, 0.7068714], "             \
    "'translation': [0.0, 0.1238467, -0.0031572]}"
#define ACCESSOR                                                                                   \
    "    {\n      'bufferView': $,\n      'componentType': 5126,\n      'count': 30,\n"            \
    "      'type': 'VEC4'\n    }"
#define PROPERTY "\t\t\tP: 'Lcl Rotation', 'Lcl Rotation', '', 'A',0,12.5,0\n"
#define NODE_RECORD                                                                                \
    "\tModel: $, 'Model::j$', 'LimbNode' {\n\t\tProperties70: {\n<#8 " PROPERTY ">\t\t}\n\t}\n"
#define CURVE_RECORD                                                                               \
    "\tAnimationCurve: $, 'AnimCurve::', '' {\n\t\tDefault: 0\n\t\tKeyVer: 4009\n"                 \
    "\t\tKeyTime: *4 {\n\t\t\ta: 0,1539538600,3079077200,4618615800\n\t\t}\n"                      \
    "\t\tKeyValueFloat: *4 {\n\t\t\ta: 12.48121,12.90347,13.51128,14.00215\n\t\t}\n"               \
    "\t\tKeyAttrFlags: *1 {\n\t\t\ta: 24840\n\t\t}\n\t}\n"
#define LONG_TAKE TAKE("$", "2", "0,46186158000000", "0,9")
#define BALLAST "Video: 9, '', '' {\nContent: '<#4000000 AAAAAAAAAA>'\n}\n"
#define ROW "<#31 -12.4812 3.90347 101.511 >\n"

// clang-format off
const stated_limit large_inputs[] = {
    {"large glTF: nodes", 0, {{JSON("'nodes': [<" NODE ", >{}]"), "32768", 1400000}}},
    {"large glTF: clips", 0, {{JSON("'nodes': [{}], 'animations': [<" CLIP("Take $", "<#3 " TURN("0") ", >" TURN("0")) ", >{}]"), "65535", 600000}}},
    {"large glTF: morphs", 0, {{JSON(ONE_MESH("{'targets': [<{'POSITION': $, 'NORMAL': $}, >{}]}")), "32768", 5000000}}},
    {"large glTF: joints of a skin", 0, {{JSON("'nodes': [{}], 'skins': [{'joints': [<$, >0]}]"), "65535", 16000000}}},
    {"large glTF: values", 0, {{JSON("'accessors': [\n<" ACCESSOR ",\n>{}]"), "16777216 values", 10000000}}},
    {"large FBX, as text: nodes", 0, {{ASCII_FBX("<" NODE_RECORD ">", ""), "32768 nodes", 800000}}},
    {"large FBX, as text: takes", 0, {{ASCII_FBX(LIMB("1") "<" LONG_TAKE ">", ""), "65535", 550000}}},
    {"large FBX, as text: records", 0, {{ASCII_FBX("<" CURVE_RECORD ">", ""), "8388608 records", 1500000}}},
    {"large FBX, binary: nodes", 0, {{{"a.fbx", FBX(NODE_RECORD, ""), .finish = fbx_of_copies}, "32768 nodes", 500000}}},
    {"large FBX, binary: records", 0, {{{"a.fbx", FBX(CURVE_RECORD, ""), .finish = fbx_of_copies}, "8388608 records", 1600000}}},
    {"large FBX: sampling", 0, {{ASCII_FBX(LIMB("1") BALLAST "<" LONG_TAKE ">", "<" TAKE_LINKS("$") ">"), "passes 8192 MiB", 5000}}},
    {"large FBX: sampling of wild turns", 0, {{ASCII_FBX(LIMB("1") BALLAST "<" TAKE("$", "2", "0,46186158000000", "0,1e8") ">", "<" TAKE_LINKS("$") ">"), "passes 8192 MiB", 2000}}},
    {"large BVH: frames", 0, {{BVH("<#30 JOINT j$ {\n" BVH_JOINT "}\n>", "$", "<" ROW ">"), "1458888", 1500000}}},
    {"large BVH: hours", 0, {{BVH("", "$", "<-12.4812 3.90347 101.511\n>"), "24 hours", 12000000}}},
    {"large BVH: joints", 0, {{BVH("<JOINT j$ {\n" BVH_JOINT "}\n>", "0", ""), "32768", 4000000}}},
    {"large Rive: objects", 0, {{RIVE(rive_keys), "objects", 10000000}}},
    {"large Rive: bones", 0, {{RIVE(rive_bones), "joints", 1000000}}},
    {"large Rive: timelines", 0, {{RIVE(rive_timelines), "65535", 200000}}},
    {"large Rive: samples", 0, {{RIVE(rive_many_keys), "samples", 1000000}}},
    {"large graph: bytes", 0, {{YAML(GRAPH RIG "clips:\n<  c$: " NOD "\n>"), "16 MiB", 5000000}}},
    {"large graph: values", 0, {{YAML(GRAPH RIG "clips:\n<  take_$:\n    file: captures/session_of_the_morning/actor_two/take_$.bvh # as it came from the stage\n    loop: true\n>"), "values", 130000}}},
    {"large graph: clips", 0, {{YAML(GRAPH RIG "clips:\n<  take_$:\n    file: captures/session_of_the_morning/actor_two/take_$.bvh # as it came from the stage\n    loop: true\n>"), "65535 clips", 83000}}},
    {"large clip: a twentieth too many frames, by those between its keys", 0, {{BVH("<#6 JOINT j$ {\nOFFSET 0 0.3 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n}\n>", "$(2)", "<0 0 0<#6  0 0 0>\n170 0 0<#6  0 0 0>\n>"), "needs more than 3050402 frames", 210000}}},
    {"large script: lines", 0, {{YAML(GRAPH "inputs: {x: 0}\n|a.script|<$ x 0.25\n>"), "4194304 lines", 4400000, WITH_SCRIPT}}},
};
// clang-format on

const size_t large_input_count = SN_COUNT_OF(large_inputs);
