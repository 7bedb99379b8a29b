// What recipes are put together from.
#ifndef SN_TESTS_PIECES_H
#define SN_TESTS_PIECES_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are texts to be joined
#define GLTF(members) "{'asset': {'version': '2.0'}, " members "}"
#define FBX(objects, links)                                                                        \
    "; FBX\nFBXHeaderExtension: { FBXVersion: 7500 }\nObjects: {\n" objects                        \
    "}\nConnections: {\n" links "}\n"
#define GRAPH "sinew: 1\n"

#define JSON(members)                                                                              \
    { "a.gltf", .text = GLTF(members) }
#define ASCII_FBX(objects, links)                                                                  \
    { "a.fbx", .text = FBX(objects, links) }
#define RIVE(maker)                                                                                \
    { "a.riv", .finish = (maker) }
#define WITH_SCRIPT "play a.yaml --script a.script --steps 1"

// Accessors 0 and 1 are `count` times and rotations, 2 is as many points, and 3 a triangle.
#define DATA(count)                                                                                \
    "'buffers': [{'uri': 'times.bin', 'byteLength': $(4)}, {'uri': 'waves.bin', 'byteLength': "    \
    "$(16)}], 'bufferViews': [{'buffer': 0, 'byteLength': $(4)}, {'buffer': 1, 'byteLength': "     \
    "$(16)}], 'accessors': [" FLOATS(0, count, "SCALAR") ", " FLOATS(                              \
        1, count, "VEC4") ", " FLOATS(1, count, "VEC3") ", " FLOATS(1, "3", "VEC3") "], "
#define FLOATS(view, count, type)                                                                  \
    "{'bufferView': " #view ", 'componentType': 5126, 'count': " count ", 'type': '" type "'}"
#define MODEL(count, members)                                                                      \
    { "a.gltf", GLTF(DATA(count) members), .waves = 4 }
#define TURN(node) "{'sampler': 0, 'target': {'node': " node ", 'path': 'rotation'}}"
#define CLIP(name, channels)                                                                       \
    "{'name': '" name "', 'samplers': [{'input': 0, 'output': 1}], 'channels': [" channels "]}"
#define ARM "'nodes': [{'children': [1]}, {'translation': [0, 1, 0]}], "
#define TRIANGLE "{'attributes': {'POSITION': 3}}"
#define ONE_MESH(primitives) "'nodes': [{'mesh': 0}], 'meshes': [{'primitives': [" primitives "]}]"

#define BVH_JOINT "OFFSET 0 0.001 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
#define BVH(joints, frames, rows)                                                                  \
    {                                                                                              \
        "a.bvh", .text = "HIERARCHY\nROOT r {\n" BVH_JOINT joints "}\nMOTION\nFrames: " frames     \
                         "\nFrame Time: 0.01\n" rows                                               \
    }

#define BINARY_FBX(objects, links)                                                                 \
    { "a.fbx", FBX(objects, links), .finish = as_binary_fbx }
#define LIMB(id)                                                                                   \
    "Model: " id ", 'Model::j" id "', 'LimbNode' {\nProperties70: {\nP: 'Lcl Translation', '', "   \
    "'', '', 0, 50, 0\n}\n}\n"
#define LINK(child, parent) "C: 'OO', " child ", " parent "\n"
#define TAKE(id, count, times, values)                                                             \
    "AnimationStack: " id "3, 'AnimStack::t" id "', '' {}\nAnimationLayer: " id "4, '', '' {}\n"   \
    "AnimationCurveNode: " id "5, '', '' {}\nAnimationCurve: " id "6, '', '' {\nKeyTime: *" count  \
    " { a: " times " }\nKeyValueFloat: *" count " { a: " values " }\nKeyAttrFlags: *1 { a: 4 }\n"  \
    "KeyAttrDataFloat: *4 { a: 0,0,0,0 }\nKeyAttrRefCount: *1 { a: " count " }\n}\n"
#define TAKE_LINKS(id)                                                                             \
    LINK(id "4", id "3")                                                                           \
    LINK(id "5", id "4")                                                                           \
    "C: 'OP', " id "6, " id "5, 'X'\nC: 'OP', " id "5, 1, 'Lcl "                                   \
    "Rotation'\n"
#define SURFACE(points, point_values, corners, corner_values)                                      \
    "Model: 1, 'Model::m', 'Mesh' {}\nGeometry: 2, '', 'Mesh' {\nVertices: *" points               \
    " { a: " point_values " }\nPolygonVertexIndex: *" corners " { a: " corner_values " }\n}\n"
#define FBX_TRIANGLE SURFACE("9", "0,0,0,100,0,0,0,100,0", "3", "0,1,-3")

#define RIG "rig: [{name: r}, {name: h, parent: r, at: [0, 1, 0]}]\n"
#define JOINTS "rig:\n- {name: j0}\n<- {name: j$, parent: j0, at: [%, 1, 0]}\n>"
#define NOD "{duration: 0.2, keys: {r: {rotate_x: [[0, 0], [0.2, 9]]}}}"
#define ONE_CLIP GRAPH RIG "clips: {c: " NOD "}\n"
#define STATES "inputs: {go: trigger, x: 0}\nlayers:\n- states:\n    s0: c\n"
#define YAML(text)                                                                                 \
    { "a.yaml", text, .waves = 0 }
#define TAKE_FILE                                                                                  \
    "HIERARCHY\nROOT r {\n" BVH_JOINT "JOINT h {\n" BVH_JOINT "}\n}\nMOTION\nFrames: 2\nFrame "    \
    "Time: 0.1\n0 0 0 0 0 0\n% 0 0 0 0 0\n"

// A body with arms and legs, which is retargeted to one of other lengths and names.
#define LIMB_OF_THREE(prefix, a, b, c, first, next)                                                \
    "JOINT " prefix a " {\nOFFSET " first "\nCHANNELS 1 Xrotation\nJOINT " prefix b                \
    " {\nOFFSET " next "\nJOINT " prefix c " {\nOFFSET " next                                      \
    "\nEnd Site { OFFSET 0 0 0.1 }\n}\n}\n}\n"
#define BIPED(p, shin)                                                                             \
    "HIERARCHY\nROOT " p "Hips {\nOFFSET 0 1 0\nCHANNELS 2 Yposition Zposition\n" LIMB_OF_THREE(   \
        p "Left", "UpLeg", "Leg", "Foot", "0.1 0 0", "0 -" shin " 0")                              \
        LIMB_OF_THREE(p "Right", "UpLeg", "Leg", "Foot", "-0.1 0 0",                               \
                      "0 -" shin                                                                   \
                      " 0") "JOINT " p "Spine {\nOFFSET 0 0.4 0\nJOINT " p                         \
                            "Head {\nOFFSET 0 0.3 0\n}\n" LIMB_OF_THREE(                           \
                                p "Left", "Arm", "ForeArm", "Hand", "0.2 0 0", "0.3 0 0")          \
                                LIMB_OF_THREE(p "Right", "Arm", "ForeArm", "Hand", "-0.2 0 0",     \
                                              "-0.3 0 0") "}\n}\n"
#define BIPED_TAKE(frames, rows)                                                                   \
    "|b.bvh|" BIPED("", "0.5") "MOTION\nFrames: 0\n"                                               \
                               "|t.bvh|" BIPED("x:", "0.45") "MOTION\nFrames: " frames             \
                                                             "\nFrame Time: 0.0333333\n" rows

// NOLINTEND(bugprone-macro-parentheses)

#endif
