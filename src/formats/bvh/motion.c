#include "bake/workload.h"
#include "formats/bvh/keys.h"
#include "formats/frame_rate.h"
#include "scene/text/paths.h"

#define SHORTEST_FRAME 0.0001

typedef struct motion {
    sn_bvh_cursor *cursor;
    int32_t column_count;
    int32_t stated_frames;
    double frame_time;
    const char *frames_at, *frame_time_at;
    // The end of the first line with less than a frame on it. A few exporters wrap their rows, so
    // it is a fault only once the lines fail to add up.
    const char *short_line_end;
    int32_t short_line_values;
} motion;

static bool read_frame_count(motion *m) {
    sn_bvh_take(m->cursor, ":");
    m->frames_at = sn_bvh_next_word(m->cursor);
    return sn_bvh_count(m->cursor, "the number of frames", INT32_MAX, &m->stated_frames);
}

static bool read_frame_time(motion *m) {
    sn_bvh_take(m->cursor, ":");
    m->frame_time_at = sn_bvh_next_word(m->cursor);
    return sn_bvh_number(m->cursor, "the frame time in seconds", &m->frame_time);
}

static bool take_frame_time(sn_bvh_cursor *cursor) {
    sn_bvh_cursor probe = *cursor;
    if (!sn_bvh_take(&probe, "Frame") || !sn_bvh_take(&probe, "Time")) {
        return sn_bvh_take(cursor, "FrameTime") || sn_bvh_take(cursor, "Frame_Time");
    }
    *cursor = probe;
    return true;
}

static bool read_header(motion *m) {
    static const char *const count_words[] = {"Frames", NULL};
    sn_bvh_cursor *cursor = m->cursor;
    if (take_frame_time(cursor) && !read_frame_time(m)) return false;
    if (!sn_bvh_take(cursor, "Frames")) {
        return SN_BVH_UNEXPECTED(cursor, "\"Frames:\"", count_words);
    }
    if (!read_frame_count(m)) return false;
    if (m->frame_time_at) return true;
    if (take_frame_time(cursor)) return read_frame_time(m);
    if (m->stated_frames == 0 && cursor->at == cursor->text.end) return true;
    return SN_BVH_UNEXPECTED(cursor, "\"Frame Time:\"", NULL);
}

static bool refuse_short_line(const motion *m) {
    bool is_last = sn_skip_blanks(m->short_line_end, m->cursor->text.end) == m->cursor->text.end;
    return SN_BVH_FAIL(m->cursor, m->short_line_end,
                       "this row has %d values, but the hierarchy has %d channels; %s",
                       m->short_line_values, m->column_count,
                       is_last ? "the file is cut short, so copy or export it again"
                               : "each frame needs a value for every channel");
}

static bool read_row(motion *m, double *row) {
    sn_bvh_cursor *cursor = m->cursor;
    for (int32_t column = 0; column < m->column_count; column++) {
        if (!sn_bvh_more_on_line(cursor)) {
            if (!m->short_line_end) {
                m->short_line_end = cursor->at;
                m->short_line_values = column;
            }
            if (sn_bvh_next_word(cursor) == cursor->text.end) return refuse_short_line(m);
        }
        if (!sn_bvh_number(cursor, "a number", &row[column])) return false;
    }
    if (!sn_bvh_more_on_line(cursor)) return true;
    if (m->short_line_end) return refuse_short_line(m);
    return SN_BVH_FAIL(cursor, cursor->at,
                       "this row goes on after a value for each of the hierarchy's %d channels; "
                       "each frame needs a line of its own, with no more values than that",
                       m->column_count);
}

// A value and its space take two bytes. Without channels the rows are blank, and any number fit.
static bool has_room_for_frames(const motion *m, size_t unread) {
    const uint64_t bytes = (uint64_t)(m->cursor->text.end - m->cursor->at) + unread;
    return (uint64_t)m->stated_frames * (uint64_t)m->column_count <= bytes / 2 + 1;
}

// The stated count is trusted with memory only if it could be true. Other rows are just counted.
static bool read_rows(motion *m, sn_bvh_keys *keys, int32_t *rows) {
    sn_bvh_cursor *cursor = m->cursor;
    const int32_t kept = has_room_for_frames(m, 0) ? m->stated_frames : 0;
    double *row = SN_NEW(cursor->context, double, m->column_count);
    if (!row || !sn_bvh_begin_keys(cursor->context, keys, (size_t)kept)) return false;
    for (*rows = 0; sn_bvh_next_word(cursor) < cursor->text.end; ++*rows) {
        if (!read_row(m, row)) return false;
        if (*rows < kept) sn_bvh_add_frame(keys, row);
    }
    return true;
}

static bool check_frame_count(const motion *m, int32_t rows) {
    sn_bvh_cursor *cursor = m->cursor;
    if (m->short_line_end && rows != m->stated_frames) return refuse_short_line(m);
    if (rows < m->stated_frames) {
        return SN_BVH_FAIL(cursor, m->frames_at,
                           "the file states %d frames but has %d; if it is cut short, copy or "
                           "export it again, and otherwise write \"Frames: %d\"",
                           m->stated_frames, rows, rows);
    }
    if (rows > m->stated_frames) { // as other readers do
        sn_warn(cursor->context, sn_place_in_text(&cursor->text, m->frames_at),
                "the file states %d frames but has %d; the rest are left out unless you write "
                "\"Frames: %d\"",
                m->stated_frames, rows, rows);
    }
    return true;
}

static sn_time duration_of(const motion *m) {
    return sn_seconds((m->stated_frames - 1) * m->frame_time);
}

// A count that cannot be true is a fault of another kind, which the rows will show.
static bool check_length(const motion *m, const sn_bvh_skeleton *skeleton, size_t unread) {
    if (m->stated_frames < 2 || !has_room_for_frames(m, unread)) return true;
    if (duration_of(m) > SN_MAX_CLIP_DURATION) {
        return SN_BVH_FAIL(m->cursor, m->frame_time_at,
                           "%d frames of %g seconds last longer than the limit of 24 hours",
                           m->stated_frames, m->frame_time);
    }
    const int64_t most = sn_frame_limit(&(sn_scene){.joint_count = skeleton->joint_count});
    return m->column_count == 0 || m->stated_frames <= most ||
           SN_BVH_FAIL(m->cursor, m->frames_at,
                       "there are more than %lld frames, the limit for a rig of this size; split "
                       "the take",
                       (long long)most);
}

static bool set_timing(const motion *m, sn_scene_clip *clip) {
    bool usable = m->frame_time >= SHORTEST_FRAME;
    if (!usable && m->stated_frames > 1) {
        return SN_BVH_FAIL(m->cursor, m->frame_time_at,
                           "the frame time must be at least %g seconds; 30 frames a second is "
                           "0.0333333",
                           SHORTEST_FRAME);
    }
    clip->fps = usable ? sn_tidy_frame_rate(1 / m->frame_time) : SN_DEFAULT_FPS;
    clip->duration = duration_of(m);
    return true;
}

static const char *name_after_file(sn_context *context, const char *path) {
    const char *name = sn_file_name(path);
    return sn_name_from_bytes(context, name, sn_stem_length(name));
}

bool sn_bvh_check_motion(sn_bvh_cursor *cursor, const sn_bvh_skeleton *skeleton, size_t unread) {
    motion m = {.cursor = cursor, .column_count = skeleton->column_count};
    return read_header(&m) && check_length(&m, skeleton, unread);
}

bool sn_bvh_read_motion(sn_bvh_cursor *cursor, const sn_bvh_skeleton *skeleton, sn_scene *scene) {
    sn_context *context = cursor->context;
    motion m = {.cursor = cursor, .column_count = skeleton->column_count};
    sn_bvh_keys keys = {.skeleton = skeleton, .clip = SN_NEW(context, sn_scene_clip, 1)};
    int32_t rows = 0;
    if (!keys.clip || !read_header(&m) || !check_length(&m, skeleton, 0) ||
        !read_rows(&m, &keys, &rows)) {
        return false;
    }

    // Without channels the rows are blank, and cannot be counted.
    if (m.column_count > 0 && !check_frame_count(&m, rows)) return false;
    keys.frame_count = m.stated_frames;
    if (keys.frame_count == 0) return true;

    keys.clip->name = name_after_file(context, scene->file);
    keys.clip->place = sn_place_in_text(&cursor->text, m.frames_at);
    scene->clips = keys.clip;
    scene->clip_count = 1;
    return keys.clip->name && set_timing(&m, keys.clip) &&
           sn_bvh_end_keys(context, &keys, m.frame_time);
}
