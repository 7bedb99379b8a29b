#include "formats/frame_rate.h"

#include "base/scalar.h"

// Keys further apart than this are poses that an animator set, rather than frames.
#define SLOWEST_RATE 9.9
#define FASTEST_RATE 1000.1

double sn_tidy_frame_rate(double rate) {
    double whole = (double)sn_round(rate);
    const double candidates[] = {whole, whole * 1000 / 1001};
    for (size_t i = 0; i < SN_COUNT_OF(candidates); i++) {
        if (fabs(rate - candidates[i]) < 3e-4 * rate) return candidates[i];
    }
    return rate;
}

static double gap_before(const sn_track *track, int32_t key) {
    return (double)(track->times[key] - track->times[key - 1]) / (double)SN_SECOND;
}

// A track's last gap is left out where it has others, since a clip may end between two frames.
static double shortest_gap(const sn_scene_clip *clip) {
    double shortest = 1;
    for (int32_t i = 0; i < clip->track_count; i++) {
        const sn_track *track = &clip->tracks[i];
        for (int32_t key = 1; key < track->key_count - (track->key_count > 2); key++) {
            double gap = gap_before(track, key);
            if (gap * FASTEST_RATE > 1) shortest = sn_min(shortest, gap);
        }
    }
    return shortest;
}

// If nine gaps in ten are whole frames at about `rate`, their mean rate; otherwise 0.
static double fit_rate(const sn_scene_clip *clip, double rate) {
    double gaps = 0, fitting = 0, frames = 0, seconds = 0;
    for (int32_t i = 0; i < clip->track_count; i++) {
        for (int32_t key = 1; key < clip->tracks[i].key_count; key++) {
            double gap = gap_before(&clip->tracks[i], key), whole = (double)sn_round(gap * rate);
            if (gap * FASTEST_RATE <= 1) continue; // a jump
            gaps++;
            if (whole < 1 || fabs(gap * rate - whole) > 0.02) continue;
            fitting++;
            frames += whole;
            seconds += gap;
        }
    }
    return fitting > 0 && 10 * fitting >= 9 * gaps ? frames / seconds : 0;
}

double sn_guess_frame_rate(const sn_scene_clip *clip) {
    static const double usual[] = {30, 24, 25, 60, 50, 120, 30000.0 / 1001, 24000.0 / 1001};
    double measured = fit_rate(clip, sn_tidy_frame_rate(1 / shortest_gap(clip)));
    if (measured > SLOWEST_RATE) return sn_tidy_frame_rate(measured);
    for (size_t i = 0; i < SN_COUNT_OF(usual); i++) {
        if (fit_rate(clip, usual[i]) > 0) return usual[i];
    }
    return SN_DEFAULT_FPS;
}
