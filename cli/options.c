#include "options.h"

#include "draw/draw.h"
#include "sinew/jobs.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define FILLS(type, field) .kind = OPTION_##type, .setting = offsetof(cli_settings, field)
#define RANGE(low, high) .min = (low), .max = (high)

enum { FOR_STEPPING = FOR_PLAY | FOR_RENDER | FOR_EXPORT };

// In the order of the help.
const cli_option all_options[] = {
    {FOR_BAKE | FOR_LINK, "output", "OUT.snp", "the pack to write", FILLS(TEXT, output),
     .letter = 'o'},
    {FOR_BAKE, "no-mesh", NULL, "leave out meshes and images, keep skins and morphs",
     FILLS(FLAG, no_mesh)},
    {FOR_BAKE, "threads", "N", "how many clips to bake at once (default: one to a core)",
     FILLS(WHOLE, bake_threads), RANGE(1, SN_MAX_THREADS)},
    {FOR_BAKE, "depfile", "FILE", "also write a Make rule that lists every file read",
     FILLS(TEXT, depfile)},
    {FOR_BAKE, "header", "FILE.h", "also write C constants for inputs, states, events and more",
     FILLS(TEXT, header)},
    {FOR_BAKE, "library", NULL, "clips alone: the later files', or the streamed ones, or all",
     FILLS(FLAG, is_library)},
    {FOR_BAKE, "clips", "A,B", "a library of these, each a name, #2 or a pattern like dance_*",
     FILLS(LIST, clips)},
    {FOR_BAKE, "no-poses", NULL, "keep only the clips' timing, events and root motion",
     FILLS(FLAG, no_poses)},
    {FOR_BAKE, "list", NULL, "write no pack, but the clips that it needs baked, one to a line",
     FILLS(FLAG, lists_clips)},
    {FOR_LINK, "parts", "FILE", "more parts, one path to a line", FILLS(TEXT, parts)},
    {FOR_LINK, "streamed", NULL, "also fill in the clips with `stream`",
     FILLS(FLAG, with_streamed)},
    {FOR_BAKE | FOR_LINK, "quiet", NULL, "print only warnings and errors", FILLS(FLAG, quiet)},

    {FOR_INIT, "output", "OUT.yaml", "the graph to write (default: the model's name, here)",
     FILLS(TEXT, output), .letter = 'o'},

    {FOR_VIEW, "output", "OUT.html", "serve nothing, but write one file that works offline",
     FILLS(TEXT, output), .letter = 'o'},
    {FOR_VIEW, "port", "N", "on 127.0.0.1 (default: any that is free)", FILLS(WHOLE, port),
     RANGE(0, 65535)},
    {FOR_VIEW, "no-open", NULL, "only print the address", FILLS(FLAG, no_open)},

    {FOR_CHECK, "must-have", "WHAT",
     "reachability: fail on a trap, an unreachable state or an unread file", FILLS(TEXT, must_have),
     .choices = "reachability"},
    {FOR_CHECK, "strict", NULL, "fail on any warning", FILLS(FLAG, strict)},
    {FOR_CHECK, "accept", "FILE", "the names of findings that are meant, one to a line",
     FILLS(TEXT, accept)},
    {FOR_CHECK, "budget-kb", "N", "warn of a larger file (default 200)", FILLS(NUMBER, budget_kb),
     RANGE(1e-6, 1e9)},
    {FOR_CHECK, "brief", NULL, "print only the warnings, not what each machine does",
     FILLS(FLAG, brief)},
    {FOR_CHECK, "sarif", "FILE", "also write the findings as SARIF 2.1.0", FILLS(TEXT, sarif)},
    {FOR_CHECK, "design", "DIR", "also update .design/STATE.md and DESIGN-VERIFICATION.md there",
     FILLS(TEXT, design)},

    {FOR_GRAPH, "output", "OUT", "the diagram (.svg .dot), or the timings and events (.md)",
     FILLS(TEXT, output), .letter = 'o'},

    {FOR_EXPORT, "output", "OUT", "the file to write: .glb, .bvh or .riv", FILLS(TEXT, output),
     .letter = 'o'},
    {FOR_EXPORT, "target", "ENGINE",
     "write the assets of godot, unity or unreal into the folder OUT", FILLS(TEXT, target),
     .choices = "godot unity unreal"},
    {FOR_EXPORT, "script", "FILE", "play it, and write the motion as one clip",
     FILLS(TEXT, script)},
    {FOR_EXPORT, "clip", "CLIP", "only this clip, a name or #2", FILLS(TEXT, clip)},
    {FOR_EXPORT, "fps", "N", "frames in a second of a .bvh (default: the clip's own)",
     FILLS(NUMBER, fps), RANGE(1, 1000)},
    {FOR_EXPORT, "unit", "UNIT", "of a .bvh's lengths: m (the default), cm, mm or in",
     FILLS(TEXT, unit), .choices = "m cm mm in"},

    {FOR_RETARGET, "output", "OUT", "the target with the clips: .glb or .snp", FILLS(TEXT, output),
     .letter = 'o'},
    {FOR_RETARGET, "clip", "CLIP", "only this clip of each source, a name or #2",
     FILLS(TEXT, clip)},
    {FOR_RETARGET, "library", NULL, "a pack of the clips alone", FILLS(FLAG, is_library)},
    {FOR_RETARGET, "no-mesh", NULL, "a pack without meshes and images", FILLS(FLAG, no_mesh)},
    {FOR_RETARGET, "quiet", NULL, "print only warnings and errors", FILLS(FLAG, quiet)},

    {FOR_MATCH, "script", "FILE", "a session to judge (default: seeded starts, stops and turns)",
     FILLS(TEXT, script)},
    {FOR_MATCH, "steps", "N", "how many (default: the script's, or ten minutes for each match)",
     FILLS(WHOLE, steps), RANGE(1, MAX_STEPS)},

    {FOR_POSE, "clip", "CLIP", "a name or #2 (default: the only clip, or the rest pose)",
     FILLS(TEXT, clip)},
    {FOR_POSE, "time", "SECONDS", "clamped to the clip (default 0)", FILLS(NUMBER, time),
     RANGE(-DBL_MAX, DBL_MAX)},
    {FOR_POSE, "rest", NULL, "the rest pose, even if there is just one clip", FILLS(FLAG, rest)},
    {FOR_POSE, "exact", NULL, "read the source's curves, not the baked ones", FILLS(FLAG, exact)},
    {FOR_POSE, "vertices", NULL, "add the morphed and skinned vertices", FILLS(FLAG, vertices)},

    {FOR_RENDER, "output", "OUT", "a contact sheet (.png) or an animation (.gif)",
     FILLS(TEXT, output), .letter = 'o'},
    {FOR_PLAY | FOR_RENDER, "script", "FILE", "the inputs, one happening to a line",
     FILLS(TEXT, script)},
    {FOR_PLAY | FOR_RENDER, "clip", "CLIP", "play this clip, a name or #2, in place of the graph",
     FILLS(TEXT, clip)},
    {FOR_STEPPING | FOR_DIFF, "library", "FILE",
     "attach it; for several, repeat this or use commas", FILLS(LIST, libraries)},
    {FOR_STEPPING | FOR_BENCH, "ground", "KIND",
     "flat, slope[:25], stairs[:0.18x0.3] or bumps[:0.2x2]", FILLS(GROUND, ground),
     .choices = "flat slope stairs bumps"},
    {FOR_STEPPING, "loop", NULL, "repeat the clip", FILLS(FLAG, loop)},
    {FOR_STEPPING, "steps", "N", "how many (default: enough for the script or the clip)",
     FILLS(WHOLE, steps), RANGE(1, MAX_STEPS)},
    {FOR_DIFF, "steps", "N", "how many (default: enough for both scripts)", FILLS(WHOLE, steps),
     RANGE(1, MAX_STEPS)},
    {FOR_STEPPING | FOR_DIFF, "restore", "FILE", "start from this saved snapshot",
     FILLS(TEXT, restore)},
    {FOR_PLAY, "save", "FILE", "write a snapshot after the last step", FILLS(TEXT, save)},
    {FOR_PLAY, "joints", "A,B", "also print these joints, each a name or #2", FILLS(TEXT, joints)},
    {FOR_PLAY, "sockets", "A,B", "also print these sockets, likewise", FILLS(TEXT, sockets)},
    {FOR_RENDER, "size", "WxH", "of one frame, in pixels; one number gives a square",
     FILLS(SIZE, size), RANGE(SN_MIN_FRAME_SIDE, SN_MAX_FRAME_SIDE)},
    {FOR_RENDER, "frames", "N", "how many (default: 12 on a sheet, 30 a second in a GIF)",
     FILLS(WHOLE, frames), RANGE(1, SN_MAX_FRAMES)},
    {FOR_RENDER, "yaw", "DEGREES",
     "the camera's bearing; 0 sees the front (default 35, or 105 on a climb)", FILLS(NUMBER, yaw),
     RANGE(-360, 360)},
    {FOR_RENDER, "pitch", "DEGREES", "how far the camera looks down (default 14)",
     FILLS(NUMBER, pitch), RANGE(-90, 90)},
    {FOR_RENDER, "bones", NULL, "draw the skeleton over the mesh", FILLS(FLAG, bones)},
    {FOR_RENDER, "still", NULL, "never move the camera; makes a smaller GIF", FILLS(FLAG, still)},

    {FOR_BENCH, "actors", "N", "the size of the crowd (default 1000)", FILLS(WHOLE, actors),
     RANGE(1, 1000000)},
    {FOR_BENCH, "threads", "N", "how many share it (default 1)", FILLS(WHOLE, threads),
     RANGE(1, MAX_THREADS)},
    {FOR_BENCH, "steps", "N", "how many frames to time (default 300)", FILLS(WHOLE, steps),
     RANGE(1, MAX_STEPS)},
    {FOR_BENCH, "lod", "N", "everyone's level of detail (default 0)", FILLS(WHOLE, lod),
     RANGE(0, 1000)},
    {FOR_BENCH, "radius", "M", "spread them over a disc, and choose levels by distance",
     FILLS(NUMBER, radius), RANGE(1e-9, 1e9)},
    {FOR_BENCH, "budget", "MS", "choose levels so that a frame takes this long",
     FILLS(NUMBER, budget), RANGE(1e-6, 1e6)},
    {FOR_BENCH, "all-joints", NULL, "also write the joints that a level drops",
     FILLS(FLAG, all_joints)},
    {FOR_BENCH, "profile", NULL, "split the time by stage, layer and clip", FILLS(FLAG, profile)},
    {FOR_BENCH, "trace", "FILE", "write a few frames as a Chrome trace", FILLS(TEXT, trace)},
    {FOR_STEPPING | FOR_BENCH | FOR_DIFF | FOR_MATCH, "rate", "HZ",
     "steps in a second (default 60)", FILLS(NUMBER, rate), RANGE(1.0 / 3600, 1000000)},
    {FOR_STEPPING | FOR_BENCH | FOR_DIFF | FOR_MATCH, "seed", "N",
     "for all that is random (default 0)", FILLS(WHOLE, seed), RANGE(0, DBL_MAX)},

    {FOR_INFO | FOR_BAKE | FOR_POSE | FOR_STEPPING | FOR_GRAPH | FOR_BENCH | FOR_VIEW, "artboard",
     "NAME", "of a .riv: a name or #2 (default: the first)", FILLS(TEXT, artboard)},
    {FOR_INFO | FOR_STEPPING | FOR_GRAPH | FOR_VIEW, "machine", "NAME",
     "of a .riv: a name or #2 (default: the artboard's own)", FILLS(TEXT, machine)},
    {FOR_STEPPING, "unbound", NULL, "play a .riv without its view model", FILLS(FLAG, unbound)},

    {FOR_ALL, "json", NULL, "print JSON and nothing else", FILLS(FLAG, json)},
    {FOR_ALL, "scale", "K", "multiply all lengths, such as by 0.01 for centimetres",
     FILLS(NUMBER, scale), RANGE(1e-9, 1e9)},
    {FOR_ALL, "up", "y|z", "the file's upward axis (default y)", FILLS(UP, up), .choices = "y z"},
    {FOR_ALL, "preset", "NAME", "desktop (the default), or mobile: ten times the tolerance",
     FILLS(PRESET, preset), .choices = "desktop mobile"},
    {FOR_ALL, "tolerance", "M", "the largest error of baking (0.0001 for a 1.8 m rig)",
     FILLS(NUMBER, tolerance), RANGE(1e-12, 1e12)},
    {FOR_ALL, "shell", "M", "how far from a joint it is measured (0.03 likewise)",
     FILLS(NUMBER, shell), RANGE(1e-12, 1e12)},
    {FOR_ALL, "allow-outside", NULL, "let a model name files outside its own folder",
     FILLS(FLAG, allow_outside)},
    {FOR_ALL, "isa", "NAME", "the instruction set (default: SINEW_ISA, or best)", FILLS(ISA, isa)},
    {FOR_ALL, "help", NULL, "print the command's options", FILLS(FLAG, help), .letter = 'h'},
};

const size_t option_count = SN_COUNT_OF(all_options);

cli_settings default_settings(void) {
    return (cli_settings){.rate = 60, .yaw = NAN, .pitch = 14, .actors = 1000, .threads = 1};
}

bool takes_path(const cli_option *option) {
    const char *value = option->value_name;
    return strncmp(value, "FILE", 4) == 0 || strncmp(value, "OUT", 3) == 0 ||
           strcmp(value, "DIR") == 0;
}
