#include "support/bulk/bulk.h"

#include <ftw.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct pen {
    sn_context *context;
    const char *folder;
    int64_t n;
    FILE *out;
    bool has_failed;
    char name[64];
    size_t name_length;
    bool is_naming;
} pen;

static void close_file(pen *p) {
    if (p->out) p->has_failed |= fclose(p->out) != 0;
    p->out = NULL;
}

static void open_file(pen *p, const char *name) {
    close_file(p);
    const char *path = sn_format(p->context, "%s/%s", p->folder, name);
    p->out = path ? fopen(path, "wb") : NULL;
    p->has_failed |= !p->out;
}

static void put(pen *p, char c) {
    if (c == '|') {
        p->name[p->name_length] = 0;
        if (p->is_naming) open_file(p, p->name);
        p->is_naming = !p->is_naming;
        p->name_length = 0;
    } else if (p->is_naming) {
        if (p->name_length + 1 < sizeof p->name) p->name[p->name_length++] = c;
    } else if (p->out) {
        putc_unlocked(c == '\'' ? '"' : c, p->out);
    }
}

static void put_whole(pen *p, int64_t number) {
    if (number >= 10) put_whole(p, number / 10);
    put(p, (char)('0' + number % 10));
}

static void put_bits(pen *p, int64_t number) {
    for (int bit = 0; number >> bit; bit++) {
        if (number >> bit & 1) put(p, 'k'), put_whole(p, bit), put(p, ','), put(p, ' ');
    }
}

static double wave(int64_t i) {
    return 0.6 * sin(0.05 * (double)i) + 0.3 * sin(0.31 * (double)i);
}

static void put_wave(pen *p, int64_t i) {
    char digits[16];
    snprintf(digits, sizeof digits, "%.3f", wave(i));
    for (const char *c = digits; *c; c++) put(p, *c);
}

static const char *expand(pen *p, const char *at, int64_t i);

static const char *repeat(pen *p, const char *at) {
    char *body = (char *)at;
    const int64_t count = *at == '#' ? strtoll(at + 1, &body, 10) : p->n;
    body += body != at;
    for (int64_t i = 1; i <= count; i++) at = expand(p, body, i);
    return at;
}

// Returns where it stopped: at the end of the text or of the repeat.
static const char *expand(pen *p, const char *at, int64_t i) {
    for (char *end; *at && *at != '>'; at++) {
        if (*at == '<') {
            at = repeat(p, at + 1);
        } else if (*at == '$' && at[1] == '(') {
            put_whole(p, i * strtoll(at + 2, &end, 10));
            at = end;
        } else if (*at == '$' && at[1] == 'k') {
            put_bits(p, i);
            at++;
        } else if (*at == '$' || *at == '^') {
            put_whole(p, i - (*at == '^'));
        } else if (*at == '~') {
            put_whole(p, 1 + i * 7919 % p->n);
        } else if (*at == '%') {
            put_wave(p, i);
        } else {
            put(p, *at);
        }
    }
    return at;
}

static void put_float(pen *p, double number) {
    const float narrow = (float)number;
    if (p->out) fwrite(&narrow, sizeof narrow, 1, p->out);
}

static void write_buffers(pen *p, int waves) {
    open_file(p, "times.bin");
    for (int64_t i = 0; i < p->n; i++) put_float(p, (double)i / 30);
    open_file(p, "waves.bin");
    for (int64_t i = 0; i < p->n * waves; i++) put_float(p, wave(i / waves + 40 * (i % waves)));
}

static void finish(pen *p, const recipe *r, const char *path) {
    sn_file file;
    p->has_failed |=
        !sn_read_file(&(sn_reader){.context = p->context}, path, (sn_place){0}, &file) ||
        !(file = r->finish(p->context, file, p->n)).bytes ||
        !sn_write_file(p->context, path, file.bytes, file.size);
}

bool write_recipe(const recipe *r, int64_t n, const char *folder) {
    sn_context context = {0};
    pen p = {.context = &context, .folder = folder, .n = n};
    const char *path = sn_format(&context, "%s/%s", folder, r->file);
    open_file(&p, r->file);
    expand(&p, r->text ? r->text : "", n);
    if (r->waves > 0) write_buffers(&p, r->waves);
    close_file(&p);
    if (path && r->finish) finish(&p, r, path);
    p.has_failed |= !path || (r->is_padded && truncate(path, n) != 0);
    sn_context_free(&context);
    return !p.has_failed;
}

sn_file as_glb(sn_context *context, sn_file written, int64_t n) {
    const uint32_t header[] = {0x46546c67, 2, (uint32_t)n, (uint32_t)written.size, 0x4e4f534a};
    uint8_t *bytes = sn_alloc(context, sizeof header + written.size, 1);
    if (!bytes) return (sn_file){0};
    memcpy(bytes, header, sizeof header);
    memcpy(bytes + sizeof header, written.bytes, written.size);
    return (sn_file){written.path, bytes, sizeof header + written.size};
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    return remove(path);
}

void remove_bulk(const char *folder) {
    enum { OPEN_FOLDERS = 4 };
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
