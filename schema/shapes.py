"""What each key of a graph file holds, and where the manual describes it.

A mapping goes by the title of its `sn_vocabulary` in src/document, and has that vocabulary's keys.
"""
from values import (AMOUNT, FLAG, FROM_ZERO, NAME, NAMES, NUMBER, ROTATION, SHARE, SIZES, SPAN, SPANS, TIME, VECTOR,
                    Schema, either, list_of, mapping_or, name_or, names_to, number, one_or_many, ref, words)


def named(title: str) -> Schema:
    """That mapping, or a name that is short for it."""
    return mapping_or(ref(title), NAME)


EASE = either(ref("an easing"), list_of(NUMBER, 4, 4))
CURVE = either(NUMBER, list_of({"type": "array", "items": [TIME, NUMBER, EASE], "minItems": 2, "maxItems": 3}))
EVENTS = one_or_many(ref("an event"))
ACTIONS = one_or_many(named("an action"))
MODIFIERS = list_of(ref("a modifier"))
INPUTS = names_to(mapping_or(ref("an input"), either(name_or("trigger"), list_of(NUMBER))))
BODY_ROLES = {**names_to(NAME), "properties": {"mirror": list_of(NAMES)}}
STEP = one_or_many(NUMBER, 4)
COMMANDS = list_of(mapping_or(ref("a frame"), name_or(
    "frame 0", "end", "loop top 2", "exit out", "jump top", "delay 1", "delay hold", "sound step", "event hit",
    "breakpoint on", "breakpoint off")))

SHAPE = {"capsule": SIZES, "ellipsoid": SIZES, "box": SIZES, "at": VECTOR, "to": either(NAME, VECTOR),
         "rotate": ROTATION, "round": FROM_ZERO}
ACTION = {"name": NAME, "type": ref("an event's type"), "socket": NAME, "foot": ref("a foot"), "data": names_to(NAME)}
CLIP_FILE = {"scale": FROM_ZERO, "up": ref("an up axis"), "retarget": mapping_or(ref("`retarget`"), FLAG),
             "loop": either(FLAG, words("pingpong")), "footsteps": either(words("auto"), FLAG), "drop_t_pose": FLAG,
             "trim": either(words("auto", "start", "end"), FLAG), "pin_feet": FLAG, "tolerance": FROM_ZERO}
MOTION = {"play": name_or("none"), "blend": one_or_many(NAME, 2), "points": list_of(ref("a point")),
          "kind": ref("a kind of blend"), "sync": ref("a way to sync"), "random": list_of(named("a choice")),
          "speed": AMOUNT, "mirror": either(FLAG, NAME)}
STATE = {**MOTION, "match": ref("a match"), "time": NAME, "match_speed": NAME, "start": TIME,
         "spread": ref("a spread"), "terminal": FLAG, "tags": NAMES, "enter": ACTIONS, "exit": ACTIONS,
         "states": names_to(named("a state")), "entry": NAME, "transitions": list_of(ref("a transition"))}

# The reader knows these keys there only so as to say why they do not belong.
MISPLACED = {title: STATE.keys() - MOTION.keys() for title in ("a point", "a choice")}

# The reader takes these out before it checks the others.
TAKEN_EARLY = {"a clip": {"prefix"}}

MOTION_PLACES = "graphs.md#motions blending.md#keys"

MAPPINGS: dict[str, tuple[str, dict[str, Schema]]] = {
    "a graph": ("graphs.md#graph-files", {
        "sinew": {"const": 1}, "name": NAME, "extends": NAME, "character": named("a character"),
        "rig": list_of(ref("a joint")), "joints": names_to(NAME), "body": list_of(ref("a shape")),
        "palette": names_to(NAME), "masks": names_to(mapping_or(names_to(SHARE), NAMES)),
        "sockets": names_to(named("a socket")), "roles": BODY_ROLES, "tolerances": names_to(FROM_ZERO),
        "curves": names_to(NUMBER), "inputs": INPUTS, "clips": ref("clips"), "slots": names_to(named("a slot")),
        "layers": list_of(ref("a layer")), "modifiers": MODIFIERS, "lod": list_of(ref("a level of detail"))}),
    "a character": ("graphs.md#character", {
        "file": NAME, "scale": FROM_ZERO, "up": ref("an up axis"), "hide": NAMES}),
    "a joint": ("graphs.md#rig", {
        "name": NAME, "parent": NAME, "at": VECTOR, "rotate": ROTATION, "scale": one_or_many(NUMBER, 3)}),
    "a shape": ("graphs.md#body", {
        **SHAPE, "joint": NAME, "soft": FROM_ZERO, "color": NAME, "mirror": FLAG, "sheet": FROM_ZERO, "ring": FLAG,
        "morphs": names_to(ref("a shape's morph"))}),
    "a shape's morph": ("graphs.md#body", SHAPE),
    "a socket": ("graphs.md#sockets", {
        "joint": NAME, "capsule": one_or_many(FROM_ZERO, 2), "at": VECTOR, "rotate": ROTATION}),
    "an input": ("graphs.md#inputs", {
        "type": ref("an input's type"), "default": mapping_or(ref("a transform"), either(FLAG, one_or_many(NUMBER, 7))),
        "min": NUMBER, "max": NUMBER, "space": ref("an input's space"), "smooth": TIME, "buffer": TIME}),
    "a transform": ("graphs.md#rig", {"at": VECTOR, "rotate": ROTATION}),
    "a clip": ("root-motion.md#keys retargeting.md#keys mocap.md#keys graphs.md#clips", {
        **CLIP_FILE, "from": NAME, "file": NAME, "files": NAMES, "prefix": NAME, "range": SPAN, "fps": number(1, 1000),
        "duration": TIME, "keys": names_to(ref("a joint's channels")), "tracks": list_of(ref("a track")),
        "curves": names_to(CURVE), "events": EVENTS, "windows": names_to(SPANS),
        "additive": name_or("first_frame", "rest"), "root_motion": mapping_or(ref("a root motion"), FLAG),
        "in_place": FLAG, "design_speed": FROM_ZERO, "mirror": FLAG, "face_forward": FLAG, "stream": FLAG,
        "seamless": mapping_or(ref("`seamless`"), either(words("auto"), FLAG)), "fallback": NAME}),
    "a joint's channels": ("graphs.md#keys", {
        f"{part}_{axis}": CURVE for part in ("move", "rotate", "scale") for axis in "xyz"}),
    "a track": ("graphs.md#tracks", {
        "target": NAME, "kind": ref("a kind of track"), "interpolation": ref("an interpolation"),
        "times": list_of(NUMBER), "values": list_of(NUMBER)}),
    "an event": ("graphs.md#events-and-windows", {"at": TIME, **ACTION}),
    "an action": ("graphs.md#events-and-windows", ACTION),
    "a root motion": ("root-motion.md#keys", {"axes": one_or_many(ref("an axis of root motion")), "joint": NAME}),
    "`seamless`": ("mocap.md#loops", {"find": FLAG, "shortest": TIME, "longest": TIME, "blend": TIME}),
    "`retarget`": ("retargeting.md#the-map", {"roles": BODY_ROLES, "joints": names_to(NAME)}),
    "a slot": ("libraries.md", {"fallback": NAME, "fade": TIME, "windows": NAMES}),
    "a layer": ("layers.md#keys graphs.md#layers graphs.md#states " + MOTION_PLACES, {
        **STATE, "name": NAME, "mode": ref("a layer's mode"), "weight": AMOUNT, "mask": NAME,
        "space": ref("a layer's space"), "follow": NAME, "optional": FLAG, "modifiers": MODIFIERS,
        "creature": ref("a creature"), "sequencer": ref("a sequencer")}),
    "a state": ("graphs.md#states " + MOTION_PLACES, STATE),
    "a point": (MOTION_PLACES, {"at": one_or_many(NUMBER, 2), **MOTION}),
    "a choice": (MOTION_PLACES + " blending.md#variety", {"weight": FROM_ZERO, **MOTION}),
    "a spread": ("blending.md#variety", {"phase": SHARE, "speed": SHARE}),
    "a transition": ("graphs.md#transitions", {
        "from": one_or_many(name_or("any")), "to": NAME, "when": NAME, "at": TIME, "after": TIME, "during": NAME,
        "fade": TIME, "ease": EASE, "via": ref("a way to change over"), "offset": TIME, "sync": ref("a way to sync"),
        "except": NAMES, "restart": FLAG}),
    "a level of detail": ("lod.md", {
        "from": FROM_ZERO, "rate": number(1, 240), "joints": NAME, "min_size": FROM_ZERO, "without": NAMES,
        "idle": NAME, "parked": FLAG}),
    "the use of a profile": ("modifiers.md#profiles", {
        "profile": NAME, "with": names_to({"type": ["object", "null"]}), "without": NAMES}),
    "a match": ("matching.md#keys mocap.md#keys graphs.md#clips", {
        **CLIP_FILE, "loop": FLAG, "files": NAMES, "clips": one_or_many(named("a match's clip")), "except": NAMES,
        "mirror": FLAG, "velocity": NAME, "facing": NAME, "trajectory": list_of(NAME, 3, 3), "joints": NAMES,
        "weights": ref("a match's weights"), "rate": FROM_ZERO, "horizon": TIME, "interval": TIME, "blend": TIME,
        "response": TIME, "stay": FROM_ZERO, "posture": FROM_ZERO, "contact": FROM_ZERO, "drive": ref("a way to drive"),
        "correction": mapping_or(ref("a correction"), words("none")), "lock_feet": FLAG}),
    "a match's clip": ("matching.md#choosing-clips", {"name": NAME, "tags": NAMES, "bias": NUMBER, "leave_out": SPANS}),
    "a match's weights": ("matching.md#tuning", dict.fromkeys(
        ("trajectory", "facing", "positions", "velocities"), FROM_ZERO)),
    "a correction": ("matching.md#who-moves-the-character", dict.fromkeys(
        ("pace", "stride", "turn", "distance", "angle"), FROM_ZERO)),
    "a role": ("creatures.md#roles", {
        "play": NAME, "weight": FROM_ZERO, "passes": one_or_many(number(1, kind="integer"), 2), "fade": TIME,
        "speed": FROM_ZERO, "design_speed": FROM_ZERO, "events": EVENTS, "sheath": ref("a sheath state")}),
    "a spell": ("creatures.md#spells", {
        **dict.fromkeys(("precast", "release", "channel", "impact", "state"), named("a spell's kit")), "like": NAME}),
    "a spell's kit": ("creatures.md#spells", {
        "role": NAME, "sound": ACTIONS, "effects": ACTIONS, "missile_speed": FROM_ZERO, "duration": TIME}),
    "a sequencer": ("sequencer.md#keys", {
        "rate": FROM_ZERO, "default": NAME, "groups": names_to(mapping_or(ref("a group"), COMMANDS)),
        "sounds": names_to(names_to(NAME)), "surfaces": NAMES, "surface": NAME, "clip": NAME, "morphs": NAME,
        "smooth": FLAG}),
    "a group": ("sequencer.md#keys", {
        "do": COMMANDS, "speed": number(1, kind="integer"), "priority": number(kind="integer"), "interrupts": FLAG,
        "terminal": FLAG, "tags": NAMES, "clip": NAME, "morphs": NAME, "step": STEP}),
    "a frame": ("sequencer.md#steps", {"frame": number(0, kind="integer"), "step": STEP}),
}

# A profile has some of a graph's keys, and `loop` is read as a flag too.
LEFT_OUT = {"a profile", "a way to loop"}

# Beside those of its table of rules.
CREATURE = {"emotes": names_to(ref("variations")), "spells": names_to(ref("a spell"))}

RECURRING: dict[str, Schema] = {
    "variations": one_or_many(named("a role")),
    "clips": mapping_or(names_to(named("a clip")), NAME),
}

# Where the manual has the keys of each table of rules.
PLACES = {
    "creature": "creatures.md#the-graph creatures.md#parts-of-the-body creatures.md#tuning",
    "common": "modifiers.md#what-all-have", "reach": "ik.md#reach", "look_at": "ik.md#look_at", "grip": "ik.md#grip",
    "full_body": "ik.md#full_body",
    "feet": "feet.md#keys", "stride": "stride.md#keys", "spring": "springs.md#keys", "cloth": "springs.md#keys",
    "impact": "impact.md#keys",
    "ragdoll": "ragdoll.md#keys", "warp": "warping.md#to-a-target", "orient": "warping.md#to-another-direction",
    "billboard": "modifiers.md#billboards",
}

# And those of the mappings within them.
GROUP_PLACES = {
    "sockets": "creatures.md#parts-of-the-body", "globals": "creatures.md#global-loops", "limits": "ik.md#limits",
    "effectors": "ik.md#effectors", "legs": "feet.md#legs", "colliders": "springs.md#colliders",
    "get_up": "ragdoll.md#getting-up", "bodies": "ragdoll.md#bodies",
}
