// What keeps cost in step with size, where that shows without a clock.
#include "formats/fbx/census.h"
#include "formats/gltf/census.h"
#include "formats/listing.h"
#include "sinew/sinew.h"
#include "support/bulk/bulk.h"
#include "support/bulk/pieces.h"
#include "support/models.h"
#include "system/files.h"

#include <sys/stat.h>
#include <unistd.h>

TEST(ranges_of_one_take_share_its_retargeting_unless_they_are_mapped_otherwise) {
    const recipe ranges =
        YAML(GRAPH "character: b.bvh\nclips:\n"
                   "  a: {file: t.bvh, retarget: true, range: [0f, 3f]}\n"
                   "  b: {file: t.bvh, retarget: true, range: [3f, 5f]}\n"
                   "  c: {file: t.bvh, retarget: {joints: {LeftArm: none}}}\n" BIPED_TAKE(
                       "$", "<1 $ % % % %\n>"));
    assert_true(write_recipe(&ranges, 9, scratch_path(context, "")));
    const sn_scene_clip *clips =
        imported(context, read_whole(context, scratch_path(context, "a.yaml")))->clips;
    assert_ptr_equal(clips[0].tracks, clips[1].tracks);
    assert_ptr_not_equal(clips[0].tracks, clips[2].tracks);
    assert_int_equal(clips[1].start, SN_SECOND / 10);
    assert_int_equal(clips[1].duration, SN_SECOND / 15);
}

TEST(a_model_is_imported_once_however_its_path_is_spelt) {
    const recipe spellings =
        YAML(GRAPH "character: t.bvh\nclips:\n  a: {file: t.bvh}\n"
                   "  b: {file: .//./t.bvh}\n  c: {file: ./t.bvh, scale: 2}\n|t.bvh|" TAKE_FILE);
    assert_true(write_recipe(&spellings, 1, scratch_path(context, "")));
    const sn_scene *scene = imported(context, read_whole(context, scratch_path(context, "a.yaml")));
    assert_ptr_equal(scene->clips[0].tracks, scene->clips[1].tracks);
    assert_near(scene->joints[1].rest.translation.y, 0.001, 1e-9); // the scale made a copy
}

static sn_pack *pack_of_events(sn_context *context, const char *text, int64_t n) {
    assert_true(write_recipe(&(recipe)YAML(text), n, scratch_path(context, "")));
    const sn_file file =
        as_library(context, read_whole(context, scratch_path(context, "a.yaml")), n);
    return sn_pack_view(file.bytes, file.size, NULL, NULL);
}

// Each library outgrows the index that the last one left.
TEST(libraries_share_the_labels_that_they_have_in_common) {
    static const char text[] =
        GRAPH RIG "clips: {c$: {duration: $, events: [<{at: ~, name: e$}, >]}}";
    sn_pack *pack = pack_of_events(context, text, 1), *libraries[3];
    const int32_t others = sn_label_count(pack) - 1;
    for (int32_t i = 0, n = 10; i < 3; i++, n *= 10) {
        libraries[i] = pack_of_events(context, text, n);
        assert_true(sn_attach_library(pack, libraries[i], NULL));
        assert_int_equal(sn_label_count(pack), others + n);
    }
    sn_pack_close(pack);
    for (int32_t i = 0; i < 3; i++) sn_pack_close(libraries[i]);
}

static bool passes(sn_context *context, bool (*census)(sn_context *, sn_file_window *),
                   const char *text, int64_t n) {
    assert_true(write_recipe(&(recipe){"a", text, .waves = 0}, n, scratch_path(context, "")));
    sn_file_window *window = SN_NEW(context, sn_file_window, 1);
    window->path = scratch_path(context, "a");
    window->file_size = read_whole(context, window->path).size;
    window->descriptor = sn_open_to_read(window->path);
    const bool is_within = census(context, window);
    sn_close_file(window->descriptor);
    return is_within;
}

// The entries' lengths vary, so quotes, escapes and comments straddle blocks and windows.
TEST(a_census_counts_only_what_the_reader_would) {
    static const char gltf[] =
        "{'scenes': [{'nodes': [<0,0,>0]}], 'my nodes': [<0,0,>0], 'nodes' :\n["
        "<{'name': '$\\',],\\\\', 'children': [1, 2]},>{}]}";
    static const char fbx[] = "Objects: {\n<Model: $, 'a;} Model: {' { Model: 1 } ; Model: ' {\r"
                              "NoModel: 1\n>}\nOthers: {\n<Model: 1\n>}";
    assert_true(passes(context, sn_gltf_census, gltf, SN_MAX_JOINTS - 1));
    assert_false(passes(context, sn_gltf_census, gltf, SN_MAX_JOINTS));
    assert_true(passes(context, sn_ascii_fbx_census, fbx, SN_MAX_JOINTS));
    assert_false(passes(context, sn_ascii_fbx_census, fbx, SN_MAX_JOINTS + 1));
}

static const char *listing_of(sn_context *context, const char *pattern) {
    sn_file_list list;
    const char *names = "";
    if (!sn_list_files(&(sn_reader){.context = context}, pattern,
                       sn_in_file(scratch_path(context, "a.yaml")), &list))
        return NULL;
    for (int32_t i = 0; i < list.count; i++)
        names = sn_format(context, "%s%s ", names, list.names[i]);
    return names;
}

TEST(patterns_match_as_in_a_shell) {
    static const char *const folders[] = {"b", "a", ".hidden", "a/d.bvh"};
    static const char *const files[] = {"b/x.bvh",  "a/x.bvh", "a/y.txt",
                                        "a/.z.bvh", "a/*.bvh", ".hidden/x.bvh"};
    for (size_t i = 0; i < SN_COUNT_OF(folders); i++)
        assert_int_equal(mkdir(scratch_path(context, folders[i]), 0700), 0);
    for (size_t i = 0; i < SN_COUNT_OF(files); i++) scratch_text(context, files[i], "");
    assert_string_equal(listing_of(context, "*/x.bvh"), "a/x.bvh b/x.bvh ");
    assert_string_equal(listing_of(context, "?/[xy].*"), "a/x.bvh a/y.txt b/x.bvh ");
    assert_string_equal(listing_of(context, "b/../a/\\*.b*"), "b/../a/*.bvh ");
    assert_string_equal(listing_of(context, "a"), "a/*.bvh a/x.bvh ");
    assert_null(listing_of(context, "*/q.bvh"));
    assert_contains(messages_of(context), "no file matches");
}

TEST(a_pattern_that_goes_round_in_circles_is_stopped) {
    for (int i = 0; i < 100; i++)
        assert_int_equal(symlink(".", scratch_path(context, sn_format(context, "%d", i))), 0);
    assert_null(listing_of(context, "*/*/*/*/*/*/*/*.bvh")); // 100^7 folders
    assert_contains(messages_of(context), "more than the limit of");
}

int main(void) {
    RUN_TESTS(CASE(ranges_of_one_take_share_its_retargeting_unless_they_are_mapped_otherwise),
              CASE(a_model_is_imported_once_however_its_path_is_spelt),
              CASE(libraries_share_the_labels_that_they_have_in_common),
              CASE(a_census_counts_only_what_the_reader_would), CASE(patterns_match_as_in_a_shell),
              CASE(a_pattern_that_goes_round_in_circles_is_stopped));
}
