// Draws what `peers --json` printed as an SVG: for each row, our bar under the peer's.
#include "draw/prose.h"
#include "formats/files.h"

#include <jansson.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 760, TOP = 64, PITCH = 40, BAR = 14, LEFT = 170, LONGEST = 400 };

static const char OURS[] = "#1f6feb", THEIRS[] = "#afb8c1", FLOOR[] = "#0a2a5e";

typedef struct row {
    const char *set, *workload, *isa, *peer;
    double ns, peer_ns, floor_ns;
} row;

static void escape(sn_prose *svg, char character) {
    sn_say(svg, "&#%d;", character);
}

static void say_word(sn_prose *svg, const char *word) {
    sn_say_escaped(svg, word, "<>&", escape);
    sn_say(svg, " ");
}

static void draw_bar(sn_prose *svg, int y, double length, const char *colour) {
    sn_say(svg, "<rect x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%d\" fill=\"%s\"/>\n", LEFT, y,
           length, BAR, colour);
}

static void begin_label(sn_prose *svg, double x, int y, const char *style) {
    sn_say(svg, "<text x=\"%.1f\" y=\"%d\"%s>", x, y + BAR - 3, style);
}

static void say_time(sn_prose *svg, double ns) {
    sn_say(svg, "%.*f ns</text>\n", ns < 10 ? 1 : 0, ns);
}

static void draw_row(sn_prose *svg, const row *r, int y) {
    const double scale = LONGEST / fmax(r->ns, r->peer_ns);
    begin_label(svg, LEFT - 12, y + BAR / 2, " text-anchor=\"end\"");
    say_word(svg, r->set), say_word(svg, r->workload);
    sn_say(svg, "</text>\n");

    draw_bar(svg, y, r->peer_ns * scale, THEIRS);
    begin_label(svg, LEFT + r->peer_ns * scale + 6, y, "");
    say_word(svg, r->peer), say_time(svg, r->peer_ns);

    draw_bar(svg, y + BAR + 1, r->ns * scale, OURS);
    if (r->floor_ns > 0) draw_bar(svg, y + BAR + 1, fmin(r->floor_ns, r->ns) * scale, FLOOR);
    begin_label(svg, LEFT + r->ns * scale + 6, y + BAR + 1, "");
    say_word(svg, "Sinew"), say_word(svg, r->isa), say_time(svg, r->ns);

    begin_label(svg, WIDTH - 16, y + BAR / 2, " text-anchor=\"end\" font-weight=\"bold\"");
    sn_say(svg, "%.1f&#215;</text>\n", r->peer_ns / r->ns);
}

// The rows for the hero's logic are left out: no peer does that work.
static bool read_row(json_t *value, row *r) {
    *r = (row){0};
    return json_unpack(value, "{ss ss ss ss sF sF s?F}", "set", &r->set, "workload", &r->workload,
                       "isa", &r->isa, "peer", &r->peer, "ns", &r->ns, "peer_ns", &r->peer_ns,
                       "floor_ns", &r->floor_ns) == 0 &&
           r->ns > 0 && r->peer_ns > 0 && strcmp(r->set, "hero") != 0;
}

static bool draw(sn_context *context, json_t *rows, const char *from, const char *to) {
    sn_prose bars = {.context = context}, svg = {.context = context};
    int y = TOP;
    for (size_t i = 0; i < json_array_size(rows); i++) {
        row r;
        if (read_row(json_array_get(rows, i), &r)) draw_row(&bars, &r, y), y += PITCH;
    }
    if (y == TOP) return SN_FAIL(context, sn_in_file(from), "no row has a peer's time");
    sn_say(
        &svg,
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
        "font-family=\"sans-serif\" font-size=\"12\" fill=\"#1f2328\">\n"
        "<rect width=\"100%%\" height=\"100%%\" fill=\"white\"/>\n"
        "<text x=\"16\" y=\"26\" font-size=\"16\" font-weight=\"bold\">Time for each character, "
        "or each vertex in skin</text>\n"
        "<text x=\"16\" y=\"45\">Shorter is better. Each row has its own scale. The dark part of "
        "a bar is the memory floor.</text>\n%s</svg>\n",
        WIDTH, y + 8, sn_said(&bars));
    return !bars.failed && !svg.failed && sn_write_file(context, to, svg.text, svg.length);
}

int main(int argc, char **argv) {
    if (argc != 3) return fputs("usage: chart FIGURES.json CHART.svg\n", stderr), 2;
    sn_context context = {0};
    json_error_t error;
    json_t *rows = json_load_file(argv[1], 0, &error);
    const bool done =
        rows ? draw(&context, rows, argv[1], argv[2])
             : SN_FAIL(&context, sn_in_file(argv[1]), "line %d: %s", error.line, error.text);
    for (const sn_message *m = context.messages; m; m = m->next) fprintf(stderr, "%s\n", m->text);
    json_decref(rows);
    sn_context_free(&context);
    return !done;
}
