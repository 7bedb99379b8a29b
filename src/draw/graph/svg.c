#include "draw/graph/graph.h"
#include "system/process.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#define WAY_OUT "write a .dot file, and lay it out yourself"

enum { PATIENCE_SECONDS = 30 };

static bool read_back(FILE *stream, sn_prose *out) {
    char bytes[4096];
    rewind(stream);
    for (size_t count; (count = fread(bytes, 1, sizeof bytes, stream)) > 0;)
        sn_say_bytes(out, bytes, count);
    return !ferror(stream) && !out->failed;
}

static bool run_dot(sn_place place, FILE *const streams[SN_STREAM_COUNT], sn_prose *out) {
    const sn_ending ending = sn_run_program("dot", "-Tsvg", streams, PATIENCE_SECONDS);
    if (ending == SN_NOT_STARTED) {
        return SN_FAIL(out->context, place,
                       "cannot run Graphviz's \"dot\": %s; install graphviz, or " WAY_OUT,
                       strerror(errno));
    }
    if (ending == SN_TIMED_OUT) {
        return SN_FAIL(out->context, place, "Graphviz found no layout in %d s; " WAY_OUT,
                       PATIENCE_SECONDS);
    }
    if (ending == SN_SUCCEEDED && read_back(streams[SN_OUTPUT], out) && out->length > 0)
        return true;
    sn_prose complaint = {.context = out->context};
    read_back(streams[SN_ERRORS], &complaint);
    const char *words = sn_said(&complaint);
    return SN_FAIL(out->context, place, "Graphviz's \"dot\" failed, saying \"%.*s\"; " WAY_OUT,
                   (int)strcspn(words, "\n"), words);
}

bool sn_draw_svg(const sn_subject *subject, sn_prose *out) {
    sn_census census = sn_take_census(subject);
    sn_place place = sn_in_file(subject->file);
    if (census.state_count > SN_MAX_DRAWN_STATES || census.arrow_count > SN_MAX_DRAWN_ARROWS) {
        return SN_FAIL(
            out->context, place,
            "%d states and %d transitions are over a picture's limits of %d and %d; " WAY_OUT,
            census.state_count, census.arrow_count, SN_MAX_DRAWN_STATES, SN_MAX_DRAWN_ARROWS);
    }
    sn_prose dot = {.context = out->context};
    if (!sn_draw_dot(subject, &dot)) return false;

    // Files, unlike pipes, cannot fill up while both sides wait.
    FILE *streams[SN_STREAM_COUNT] = {sn_temporary_file(), sn_temporary_file(),
                                      sn_temporary_file()};
    FILE *input = streams[SN_INPUT];
    bool ready = input && streams[SN_OUTPUT] && streams[SN_ERRORS] &&
                 fwrite(dot.text, 1, dot.length, input) == dot.length && fflush(input) == 0;
    bool done = ready ? run_dot(place, streams, out)
                      : SN_FAIL(out->context, place,
                                "cannot write a temporary file for Graphviz: %s", strerror(errno));
    for (int i = 0; i < SN_STREAM_COUNT; i++) {
        if (streams[i]) fclose(streams[i]);
    }
    return done;
}
