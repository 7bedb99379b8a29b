// Which clips `bake` writes: what --clips, --library and the later files choose.
#ifndef SN_CLI_CHOICE_H
#define SN_CLI_CHOICE_H

#include "source.h"

static inline bool bakes_library(const cli_settings *settings) {
    return settings->is_library || settings->clips.count > 0;
}

// Spares the reading of clips that will not be chosen. NULL if every clip is needed.
const sn_clip_filter *filter_for(cli_session *session);

// For each clip, whether the pack gets its poses. Those before `own_count` are the first file's.
const bool *choose_clips(const cli_source *source, int32_t own_count);

// For each chosen clip, a word that --clips takes for it alone, and that is safe in a shell and in
// a file's name: its name if that will do, else "#2". NULL for the other clips.
const char **words_for_clips(const cli_source *source, const bool *chosen);

#endif
