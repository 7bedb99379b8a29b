#include "formats/yaml/source.h"

#include <string.h>

sn_place sn_yaml_place(const char *file, yaml_mark_t mark) {
    return (sn_place){
        .file = file, .line = (int32_t)mark.line + 1, .column = (int32_t)mark.column + 1};
}

// libyaml also ends a line at Unicode's three separators.
static bool ends_line(const char *at) {
    if ((uint8_t)*at < 0x80) return *at == '\n';
    return strncmp(at, "\xc2\x85", 2) == 0 || strncmp(at, "\xe2\x80\xa8", 3) == 0 ||
           strncmp(at, "\xe2\x80\xa9", 3) == 0;
}

static void step(sn_yaml_cursor *cursor) {
    if (!*cursor->at) return;
    if (ends_line(cursor->at)) {
        cursor->place.line++;
        cursor->place.column = 0;
    }
    cursor->place.column++;
    do cursor->at++;
    while ((*cursor->at & 0xc0) == 0x80);
}

static bool is_before(const sn_yaml_cursor *cursor, yaml_mark_t mark) {
    sn_place here = cursor->place, there = sn_yaml_place(NULL, mark);
    if (!*cursor->at) return false;
    return here.line < there.line || (here.line == there.line && here.column < there.column);
}

// It moves forward only.
static void seek(sn_yaml_cursor *cursor, yaml_mark_t mark) {
    while (is_before(cursor, mark)) step(cursor);
}

static void skip_until(sn_yaml_cursor *cursor, const char *stops, yaml_mark_t limit) {
    while (is_before(cursor, limit) && !strchr(stops, *cursor->at)) step(cursor);
}

static void skip_blanks(sn_yaml_cursor *cursor, yaml_mark_t limit) {
    while (is_before(cursor, limit) && strchr(" \t\n#", *cursor->at)) {
        if (*cursor->at == '#') skip_until(cursor, "\n", limit);
        step(cursor);
    }
}

void sn_yaml_enter_scalar(sn_yaml_cursor *cursor, const yaml_event_t *event) {
    yaml_mark_t end = event->end_mark;
    seek(cursor, event->start_mark);
    while (is_before(cursor, end) && (*cursor->at == '&' || *cursor->at == '!')) {
        skip_until(cursor, " \t\n", end);
        skip_blanks(cursor, end);
    }
    if (!is_before(cursor, end)) return;
    if (*cursor->at == '"' || *cursor->at == '\'') {
        step(cursor);
    } else if (*cursor->at == '|' || *cursor->at == '>') {
        skip_until(cursor, "\n", end);
        while (is_before(cursor, end) && strchr(" \n", *cursor->at)) step(cursor);
    }
}

bool sn_yaml_hash_follows(const char *text) {
    text += strspn(text, " \t");
    return text[0] == '#' && !strchr(" \t\n#", text[1]);
}

bool sn_yaml_find_tag_directive(sn_yaml_cursor start, sn_place *place) {
    for (const char *found = start.at; (found = strstr(found, "%TAG")); found++) {
        while (start.at < found) step(&start);
        *place = start.place;
        if (place->column == 1 && (found[4] == ' ' || found[4] == '\t')) return true;
    }
    return false;
}

// The first tab in the indentation of the mark's line, if there is one.
static bool find_indenting_tab(sn_yaml_cursor start, yaml_mark_t mark, sn_place *place) {
    mark.column = 0;
    seek(&start, mark);
    while (*start.at == ' ' || *start.at == '-') step(&start);
    *place = start.place;
    return *start.at == '\t';
}

static bool begins_fence(sn_yaml_cursor start, yaml_mark_t mark) {
    seek(&start, mark);
    return strncmp(start.at, "```", 3) == 0;
}

// In brackets, a value that begins with `#` hides the rest of its line, closing bracket and all.
static bool find_hidden_value(sn_yaml_cursor cursor, const yaml_parser_t *parser, sn_place *place) {
    if (!parser->context || !strstr(parser->context, "flow")) return false;
    seek(&cursor, parser->context_mark);
    for (; is_before(&cursor, parser->problem_mark); step(&cursor)) {
        if (*cursor.at != ':' || !sn_yaml_hash_follows(cursor.at + 1)) continue;
        skip_until(&cursor, "#", parser->problem_mark);
        *place = cursor.place;
        return true;
    }
    return false;
}

static const char *advice_for(const char *problem) {
    static const struct {
        const char *problem, *advice;
    } table[] = {
        {"mapping values are not allowed", "; check the indentation, and quote text that has `: `"},
        {"expected key", "; check the indentation"},
        {"expected '-' indicator", "; check the indentation"},
        {"expected ':'", "; write `key: value`, with a space after the colon"},
        {"expected ',' or", "; a comma or a closing bracket is missing"},
        {"unexpected end of stream", "; a closing quote is missing"},
        {"cannot start any token", "; put the text in quotes"},
        {"alphabetic or numeric", "; quote text that begins with `*` or `&`"},
        {"escape character", "; write paths with `/`, or put the text in single quotes"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(table); i++) {
        if (strstr(problem, table[i].problem)) return table[i].advice;
    }
    return "";
}

void sn_yaml_report_syntax(sn_context *context, const yaml_parser_t *parser, sn_yaml_cursor start) {
    const char *file = start.place.file, *problem = parser->problem;
    if (!problem) {
        sn_report_no_memory(context);
        return;
    }
    sn_place place = sn_yaml_place(file, parser->problem_mark), cause;
    sn_place began = sn_yaml_place(file, parser->context_mark);
    if (parser->error == YAML_READER_ERROR) {
        const char *offender = start.at + parser->problem_offset;
        while (*start.at && start.at < offender) step(&start);
        sn_report_error(context, start.place, "this is not YAML: %s", problem);
    } else if (find_indenting_tab(start, parser->problem_mark, &cause)) {
        sn_report_error(context, cause, "YAML does not allow a tab here; indent with spaces");
    } else if (begins_fence(start, parser->problem_mark)) {
        sn_report_error(context, place, "this is Markdown's code fence, not YAML; remove the line");
    } else if (parser->context && (strstr(parser->context, " tag") || strstr(problem, " tag"))) {
        sn_report_error(context, began, SN_YAML_NOT_ADVICE);
    } else if (find_hidden_value(start, parser, &cause)) {
        sn_report_error(context, cause, "the rest of this line is lost" SN_HASH_ADVICE);
    } else if (parser->context && began.line != place.line) {
        sn_report_error(context, place, "this is not YAML: %s %s that begins at %d:%d%s", problem,
                        parser->context, began.line, began.column, advice_for(problem));
    } else {
        sn_report_error(context, place, "this is not YAML: %s%s", problem, advice_for(problem));
    }
}
