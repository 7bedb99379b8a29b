#include "support/models.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char clean[] = "HIERARCHY\n"
                            "ROOT Hips\n"
                            "{\n"
                            "  OFFSET 0 9 0\n"
                            "  CHANNELS 4 Xposition Yposition Zposition Zrotation\n"
                            "  JOINT Left Leg\n"
                            "  {\n"
                            "    OFFSET 1 0 0\n"
                            "    CHANNELS 1 Xrotation\n"
                            "    End Site\n"
                            "    {\n"
                            "      OFFSET 0 2 0\n"
                            "    }\n"
                            "  }\n"
                            "}\n"
                            "MOTION\n"
                            "Frames: 2\n"
                            "Frame Time: 0.25\n"
                            "0 1 0 0 0\n"
                            "3 1.5 0 90 90\n";

// With every `old` replaced.
static const char *edited(sn_context *context, const char *text, const char *old,
                          const char *with) {
    const char *done = "";
    assert_contains(text, old);
    for (const char *at; (at = strstr(text, old)); text = at + strlen(old)) {
        done = sn_format(context, "%s%.*s%s", done, (int)(at - text), text, with);
    }
    return sn_format(context, "%s%s", done, text);
}

static sn_file variant(sn_context *context, const char *old, const char *with) {
    return text_file(context, "takes/walk.01.bvh", edited(context, clean, old, with));
}

static sn_file one_joint(sn_context *context, const char *channels, const char *motion) {
    return text_file(context, "a.bvh",
                     sn_format(context, "HIERARCHY ROOT a { OFFSET 1 2 3 CHANNELS %s }\nMOTION\n%s",
                               channels, motion));
}

static void expect_clean(sn_context *context, sn_file file) {
    const sn_scene *scene = imported(context, file);
    assert_int_equal(scene->joint_count, 3);
    assert_string_equal(scene->joints[0].name, "Hips");
    assert_string_equal(scene->joints[1].name, "Left Leg");
    assert_string_equal(scene->joints[2].name, "");
    assert_int_equal(scene->clips[0].duration, SN_SECOND / 4);
    assert_point(position_at(context, scene, 2, 0), 1, 3, 0, 0);
    assert_point(position_at(context, scene, 2, 0.25), 3, 2.5, 2, 1e-6);
}

TEST(file_becomes_a_rig_and_a_clip_named_after_it) {
    const sn_scene *scene = imported(context, variant(context, "\n", "\n"));
    assert_string_equal(scene->format, "bvh");
    assert_true(scene->rest_is_no_pose);
    assert_int_equal(scene->joints[2].node, 2);
    assert_int_equal(scene->joints[2].parent, 1);
    assert_near(scene->joints[0].rest.translation.y, 9, 0);
    assert_string_equal(scene->clips[0].name, "walk.01");
    assert_near(scene->clips[0].fps, 4, 0);
}

TEST(layout_and_spelling_change_nothing) {
    static const char *const edits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", "\r\r\n"},
        {"\n", " \t\n\n"},
        {"  ", "\t"},
        {"  ", "\xc2\xa0"},
        {" 0", "\t0"},
        {"HIERARCHY", "\xef\xbb\xbfHIERARCHY"},
        {"HIERARCHY", "\n\n# from a suit\nhierarchy"},
        {"HIERARCHY\n", ""},
        {"ROOT", "root"},
        {"OFFSET", "Offset"},
        {"rotation", "ROTATION"},
        {"Hips\n{", "Hips {"},
        {"Leg\n  {\n   ", "Leg{"},
        {"JOINT ", "JOINT\n"},
        {"End Site\n    {", "end site {"},
        {"End Site", "EndSite"},
        {"End Site", "End Site Toe_end"},
        {"0 2 0\n    }\n  }\n}", "0 2 0}}}"},
        {"OFFSET 1 0 0\n    CHANNELS 1 Xrotation", "CHANNELS 1 Xrotation OFFSET 1 0 0"},
        {"Frames: 2", "frames : 2"},
        {"Frames: 2", "FRAMES:2"},
        {"Frames: 2", "Frames 2"},
        {"Frame Time: 0.25", "frame  time :.25"},
        {"Frame Time", "FrameTime"},
        {"Frames: 2\nFrame Time: 0.25", "Frame Time: 0.25\nFrames: 2"},
        {"3 1.5 0 90 90", "+3. 15e-1 -0.0 9.0E+001 0.9e2"},
        {"1.5 0", "1.5\n0"},
        {"90 90\n", "90 90"},
        {"90 90\n", "90 90 // last\n"},
        {"90 90\n", "90 90\r\n\x1a"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(edits); i++) {
        expect_clean(context, variant(context, edits[i][0], edits[i][1]));
    }
    assert_string_equal(messages_of(context), "");
}

TEST(padding_and_utf16_change_nothing) {
    char padded[sizeof clean + 100] = "";
    memcpy(padded, clean, sizeof clean);
    expect_clean(context, file_of(context, "a.bvh", padded, sizeof padded));
    for (size_t high = 0; high < 2; high++) {
        uint8_t wide[2 * sizeof clean] = {0};
        wide[high] = 0xfe;
        wide[1 - high] = 0xff;
        for (size_t i = 0; clean[i]; i++) wide[2 * i + 3 - high] = (uint8_t)clean[i];
        expect_clean(context, file_of(context, "a.bvh", wide, sizeof wide));
    }
}

TEST(names_are_kept_and_made_utf8) {
    static const char *const names[][2] = {{"H\xfc\x66te", "H\xc3\xbc\x66te"},
                                           {"\xe8\x85\xb0", "\xe8\x85\xb0"},
                                           {"rig:Hips  #2", "rig:Hips  #2"},
                                           {"Bone{01}", "Bone{01}"},
                                           {"End", "End"},
                                           {"#1", "#1"},
                                           {"", ""}};
    for (size_t i = 0; i < SN_COUNT_OF(names); i++) {
        assert_string_equal(
            imported(context, variant(context, "Hips", names[i][0]))->joints[0].name, names[i][1]);
    }
}

TEST(axes_without_a_channel_keep_their_offset) {
    const sn_scene *scene = imported(
        context, one_joint(context, "2 Zposition Xposition", "Frames: 1\nFrame Time: 1\n7 8"));
    assert_point(position_at(context, scene, 0, 0), 8, 2, 7, 0);
}

TEST(nine_channels_move_turn_and_scale) {
    const sn_scene *scene = imported(
        context, one_joint(context,
                           "9 Xscale Xposition Yposition Zposition Zrotation Xrotation Yrotation "
                           "Zscale Yscale",
                           "Frames: 1\nFrame Time: 1\n2 5 6 7 90 0 0 4 3"));
    const sn_dmatrix *matrix = exact_pose(context, scene, 0, 0, NULL).joints;
    assert_point(sn_move_point(matrix, (sn_dvec3){1, 1, 1}), 5 - 3, 6 + 2, 7 + 4, 1e-6);
}

TEST(positions_add_only_when_the_limbs_are_nearer_zero_than_their_offsets) {
    const char *rig = "HIERARCHY ROOT a { OFFSET 0 10 0 CHANNELS 1 Yposition\n"
                      "JOINT b { OFFSET 0 4 0 CHANNELS 1 Yposition } }\n"
                      "MOTION Frames: 2 Frame Time: 1\n";
    const sn_scene *adds =
        imported(context, text_file(context, "a.bvh", sn_format(context, "%s1 0.5\n1 4", rig)));
    assert_point(position_at(context, adds, 1, 0), 0, 11 + 4.5, 0, 0);
    assert_point(position_at(context, adds, 1, 1), 0, 11 + 8, 0, 0);
    const sn_scene *replaces =
        imported(context, text_file(context, "a.bvh", sn_format(context, "%s1 3.5\n1 0", rig)));
    assert_point(position_at(context, replaces, 1, 0), 0, 1 + 3.5, 0, 0);
    assert_point(position_at(context, replaces, 1, 1), 0, 1, 0, 0);
}

TEST(several_roots_share_the_rows) {
    const sn_scene *scene =
        imported(context, text_file(context, "a.bvh",
                                    "HIERARCHY ROOT a { OFFSET 0 0 0 CHANNELS 1 Xposition }\n"
                                    "ROOT b { OFFSET 0 9 0 CHANNELS 1 Yposition }\n"
                                    "MOTION Frames: 1 Frame Time: 1\n3 1"));
    assert_int_equal(scene->joints[1].parent, SN_NONE);
    assert_point(position_at(context, scene, 0, 0), 3, 0, 0, 0);
    assert_point(position_at(context, scene, 1, 0), 0, 1, 0, 0);
}

TEST(rig_without_frames_has_no_clip) {
    const char *motion = strstr(clean, "MOTION");
    const char *const endings[] = {"MOTION\nFrames: 0\nFrame Time: 0.1\n", "MOTION\nFrames: 0", ""};
    for (size_t i = 0; i < SN_COUNT_OF(endings); i++) {
        assert_int_equal(imported(context, variant(context, motion, endings[i]))->clip_count, 0);
    }
    assert_contains(messages_of(context), ":15:2: the file ends with no MOTION");
}

TEST(frames_without_channels_keep_their_length) {
    const sn_scene *scene = imported(context, one_joint(context, "0", "Frames: 3\nFrame Time: 1"));
    assert_int_equal(scene->clips[0].duration, 2 * SN_SECOND);
}

TEST(rows_past_the_stated_count_are_left_out_with_a_warning) {
    expect_clean(context, variant(context, "90 90\n", "90 90\n5 5 5 5 5\n"));
    assert_contains(messages_of(context), ":17:9: the file states 2 frames but has 3");
}

TEST(rounded_frame_time_gives_a_whole_rate_and_exact_ticks) {
    const sn_scene *scene = imported(
        context, one_joint(context, "1 Xposition", "Frames: 3\nFrame Time: .0083333\n0\n1\n2"));
    assert_near(scene->clips[0].fps, 120, 0);
    assert_int_equal(scene->clips[0].tracks[0].times[2], SN_SECOND / 60);
}

TEST(numbers_are_those_that_strtod_reads) {
    unsigned seed = 7;
    for (int i = 0; i < 2000; i++) {
        double number = (rand_r(&seed) - RAND_MAX / 2.0) * pow(10, rand_r(&seed) % 50 - 35);
        int digits = rand_r(&seed) % 30;
        const char *forms[] = {sn_format(context, "%.*f", digits, number),
                               sn_format(context, "%.*e", digits, number),
                               sn_format(context, "%.*G", digits, number)};
        const char *motion = sn_format(context, "Frames: 1\nFrame Time: 1\n%s", forms[i % 3]);
        const sn_scene *scene = imported(context, one_joint(context, "1 Xposition", motion));
        assert_near(scene->clips[0].tracks[0].values[0], (float)strtod(forms[i % 3], NULL), 0);
    }
}

TEST(faults_are_placed_and_explained) {
    static const char *const faults[][3] = {
        {"0 1 0 0 0", "0 1 0 0", ":19:8: this row has 4 values, but the hierarchy has 5"},
        {"0 1 0 0 0\n3", "0 1 0 0\n0 3", ":19:8: this row has 4 values"},
        {"0 1 0 0 0", "0 1 0 0 0 6", ":19:11: this row goes on"},
        {"90 90\n", "90\n",
         ":20:11: this row has 4 values, but the hierarchy has 5 channels; the "
         "file is cut short"},
        {"Frames: 2", "Frames: 3", ":17:9: the file states 3 frames but has 2"},
        {"Frames: 2", "Frames: 2000000000", "write \"Frames: 2\""},
        {"Frames: 2", "Frames: -2", ":17:9: the number of frames must be a whole number"},
        {"Frames: 2", "Frames: 2.5", ":17:9: the number of frames must be a whole number"},
        {"Frames: 2", "Frams: 2", "did you mean \"Frames\"?"},
        {"Frame Time: 0.25\n", "", ":18:1: expected \"Frame Time:\", not \"0\""},
        {"0.25", "0", ":18:13: the frame time must be at least"},
        {"0.25", "-0.25", ":18:13: the frame time must be at least"},
        {"0.25", "90000", ":18:13: 2 frames of 90000 seconds last longer than the limit"},
        {"0.25", "0,25",
         ":18:13: expected the frame time in seconds, not \"0,25\"; write decimals"},
        {"1.5", "1,5", ":20:3: expected a number, not \"1,5\"; write decimals with a point"},
        {"1.5", "nan", ":20:3: expected a number, not \"nan\"; the exporter had no value"},
        {"1.5", "-1.#IND00", "the exporter had no value"},
        {"1.5", "-Infinity", "the exporter had no value"},
        {"1.5", "1.5.2", ":20:3: expected a number, not \"1.5.2\""},
        {"1.5", "0x10", ":20:3: expected a number"},
        {"1.5", "1e", ":20:3: expected a number"},
        {"1.5", "1e999999999999", ":20:3: this number is beyond the limit"},
        {"OFFSET 1 0 0", "OFFSET 1 0", ":9:5: expected one of OFFSET's three numbers"},
        {"    OFFSET 1 0 0\n", "", ":6:3: joint \"Left Leg\" has no OFFSET"},
        {"OFFSET 1 0 0", "OFFSET 1 0 0 OFFSET 1 0 0", ":8:18: joint \"Left Leg\" has a second"},
        {"Xrotation", "Xrotation CHANNELS 0", "has a second CHANNELS"},
        {"JOINT", "JIONT",
         ":6:3: expected OFFSET, CHANNELS, JOINT, End Site or \"}\", not "
         "\"JIONT\"; did you mean \"JOINT\"?"},
        {"Xrotation", "Xrotaton", "did you mean \"Xrotation\"?"},
        {"CHANNELS 1", "CHANNELS 2", ":10:5: expected a channel"},
        {"CHANNELS 1", "CHANNELS 0", ":9:16: joint \"Left Leg\" lists more channels than the 0"},
        {"CHANNELS 1", "CHANNELS 10", "from 0 to 9"},
        {"Zposition", "Xposition", "has the channel Xposition twice"},
        {"}\nMOTION", "MOTION", ":15:1: joint \"Hips\" of line 2 is still open"},
        {"}\nMOTION", "}}\nMOTION", ":15:2: expected ROOT or MOTION, not \"}\""},
        {"HIERARCHY", "HEIRARCHY", ":1:1: expected HIERARCHY, not \"HEIRARCHY\"; did you mean"},
    };
    for (size_t i = 0; i < SN_COUNT_OF(faults); i++) {
        assert_contains(refusal_of(context, variant(context, faults[i][0], faults[i][1])),
                        faults[i][2]);
    }
}

TEST(every_line_ending_counts_one_line) {
    static const char *const endings[] = {"\r\n", "\r"};
    for (size_t i = 0; i < SN_COUNT_OF(endings); i++) {
        const char *text = edited(context, edited(context, clean, "1.5", "x"), "\n", endings[i]);
        assert_contains(refusal_of(context, text_file(context, "a.bvh", text)), "a.bvh:20:3: ");
    }
}

static sn_file chain_of(sn_context *context, int count) {
    char *text = SN_NEW(context, char, 32 * count), *out = text;
    for (int i = 0; i < count; i++)
        out += sprintf(out, "%s j { OFFSET 0 1 0\n", i ? "JOINT" : "ROOT");
    memset(out, '}', (size_t)count);
    return text_file(context, "deep.bvh", text);
}

TEST(depth_is_limited_only_by_the_number_of_joints) {
    const sn_scene *scene = imported(context, chain_of(context, SN_MAX_JOINTS));
    assert_point(position_at(context, scene, SN_MAX_JOINTS - 1, 0), 0, SN_MAX_JOINTS, 0, 0);
    assert_contains(refusal_of(context, chain_of(context, SN_MAX_JOINTS + 1)),
                    ":32769:1: more joints than the limit of 32768");
}

int main(void) {
    RUN_TESTS(CASE(file_becomes_a_rig_and_a_clip_named_after_it),
              CASE(layout_and_spelling_change_nothing), CASE(padding_and_utf16_change_nothing),
              CASE(names_are_kept_and_made_utf8), CASE(axes_without_a_channel_keep_their_offset),
              CASE(nine_channels_move_turn_and_scale),
              CASE(positions_add_only_when_the_limbs_are_nearer_zero_than_their_offsets),
              CASE(several_roots_share_the_rows), CASE(rig_without_frames_has_no_clip),
              CASE(frames_without_channels_keep_their_length),
              CASE(rows_past_the_stated_count_are_left_out_with_a_warning),
              CASE(rounded_frame_time_gives_a_whole_rate_and_exact_ticks),
              CASE(numbers_are_those_that_strtod_reads), CASE(faults_are_placed_and_explained),
              CASE(every_line_ending_counts_one_line),
              CASE(depth_is_limited_only_by_the_number_of_joints));
}
