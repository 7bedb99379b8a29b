#include "support/typed.h"

#include "base/hash.h"
#include "formats/import.h"
#include "formats/yaml/graph_file.h"

#include <string.h>

sn_file typed_file(sn_context *context, const void *bytes, size_t size) {
    return (sn_file){"typed", (const uint8_t *)sn_copy_text(context, bytes, size), size};
}

bool try_graph_file(sn_context *context, const sn_file *file, sn_scene *scene) {
    return sn_read_graph_file(&(sn_reader){.context = context}, file, sn_import_model, scene);
}

sn_scene graph_from(sn_context *context, const char *text) {
    sn_file file = typed_file(context, text, strlen(text));
    sn_scene scene;
    assert_done(context, try_graph_file(context, &file, &scene));
    return scene;
}

static const char *place_of_mark(sn_context *context, const char *text, const char *mark) {
    int line = 1, column = 1;
    for (const char *at = text; at < mark; at++) {
        line += *at == '\n';
        column = *at == '\n' ? 1 : column + ((*at & 0xc0) != 0x80);
    }
    return sn_format(context, "typed:%d:%d: ", line, column);
}

void check_mistakes(typed_reader *read, const void *user, const char *preamble,
                    const mistake *mistakes, size_t count) {
    int wrong = 0;
    for (size_t i = 0; i < count; i++) {
        sn_context context = {0};
        const char *marked = sn_format(&context, "%s%s", preamble, mistakes[i].marked);
        int before = (int)strcspn(marked, "^");
        assert_int_equal(marked[before], '^');
        const char *text = sn_format(&context, "%.*s%s", before, marked, marked + before + 1);
        const char *place = place_of_mark(&context, marked, marked + before);
        sn_file file = typed_file(&context, text, strlen(text));
        bool refused = !read(&context, &file, user) && context.error_count == 1;
        const char *said = messages_of(&context);
        if (!refused || strstr(said, place) != said || !strstr(said, mistakes[i].message)) {
            print_error("for\n%s\nwanted %s...%s\nbut got %s\n", mistakes[i].marked, place,
                        mistakes[i].message, said);
            wrong++;
        }
        sn_context_free(&context);
    }
    assert_int_equal(wrong, 0);
}

static bool read_graph(sn_context *context, const sn_file *file, const void *user) {
    (void)user;
    return try_graph_file(context, file, &(sn_scene){0});
}

void check_graph_mistakes(const char *preamble, const mistake *mistakes, size_t count) {
    check_mistakes(read_graph, NULL, preamble, mistakes, count);
}

// One to three edits: a sign or digit for a byte, any byte, or a run copied from elsewhere.
static void mutate(uint8_t *bytes, size_t size, uint64_t *seed) {
    static const char signs[] = "0123456789 \n\t:,-.[]{}#&*!|>'\"%@<~ef\\?";
    for (uint64_t edits = 1 + sn_random(seed) % 3; size > 0 && edits > 0; edits--) {
        size_t at = sn_random(seed) % size, from = sn_random(seed) % size;
        size_t room = size - (at > from ? at : from);
        uint64_t kind = sn_random(seed) % 8, pick = sn_random(seed);
        if (kind == 0) {
            bytes[at] = (uint8_t)pick;
        } else if (kind < 3) {
            memmove(bytes + at, bytes + from, pick % 12 % room);
        } else {
            bytes[at] = (uint8_t)signs[pick % (sizeof signs - 1)];
        }
    }
}

int32_t read_damaged(typed_reader *read, const void *user, const sn_file *file, int32_t mutations) {
    uint64_t seed = 1;
    int32_t accepted = 0;
    for (size_t i = 0; i < file->size + (size_t)mutations; i++) {
        sn_context context = {0};
        sn_file damaged = typed_file(&context, file->bytes, i < file->size ? i : file->size);
        if (i >= file->size) mutate((uint8_t *)damaged.bytes, damaged.size, &seed);
        bool done = read(&context, &damaged, user);
        assert_int_equal(done, context.error_count == 0);
        if (!done) assert_contains(messages_of(&context), "typed:");
        accepted += done;
        sn_context_free(&context);
    }
    return accepted;
}

sn_exact_pose pose_of(sn_context *context, const sn_scene *scene, const char *clip,
                      double seconds) {
    sn_exact_pose pose;
    assert_done(context, sn_exact_pose_init(context, scene, &pose));
    int32_t index = clip ? sn_scene_find_clip(scene, clip) : SN_NONE;
    assert_true(!clip || index != SN_NONE);
    sn_evaluate(scene, clip ? &scene->clips[index] : NULL, sn_seconds(seconds), &pose);
    return pose;
}
