/// Hot reload: an actor of a re-baked pack takes over from one of the old, by names.
#ifndef SINEW_RELOAD_H
#define SINEW_RELOAD_H

#include "sinew/actor.h"

/// What a reload could not carry over.
typedef enum sn_loss_kind {
    SN_LOST_INPUT, ///< it is gone, or has another type or space and so its default
    SN_LOST_LAYER,
    SN_LOST_STATE,  ///< the layer is at the entry of the nearest machine round it that is left
    SN_LOST_CLIP,   ///< from `sn_play`; the layer has gone back as by `sn_stop`
    SN_LOST_FADE,   ///< a state or clip that was fading out; the others share its weight
    SN_LOST_WINDOW, ///< it was open, and its `close` is among the events
    SN_LOST_POSES,  ///< the rig differs, so an inertial transition under way ends at once
    SN_LOST_BINDING ///< of this slot, which is gone, or plays its fallback since the clip is
} sn_loss_kind;

/// The names lie in the old pack, and are "" where they do not apply.
typedef struct sn_loss {
    sn_loss_kind kind;
    const char *layer, *name;
    uint64_t reserved[2];
} sn_loss;

/// `sn_reload` adds to `count` for every loss, and writes those that there is room for.
typedef struct sn_losses {
    sn_loss *items;
    int32_t capacity;
    int32_t count;
} sn_losses;

/// Makes `actor` go on from where `old` stands, whatever it was doing itself. `old` keeps its
/// state, but lends its scratch memory, so no other thread may be reading it. No event or action
/// fires again. If the packs have the same logic and names, so do the hashes. Attach the libraries
/// to the new pack first: a slot keeps the same clip, or else one of its name.
///
/// An open window that the new pack cannot close, since it lacks that name or layer, is closed
/// here: the event is appended to `events`, with the old pack's layer, label and name. `events` and
/// `losses` may be NULL. Returns false, and changes nothing, if `events` has no room for those, or
/// if `old` is in a step that was cut short.
SN_API bool sn_reload(sn_actor *actor, sn_actor *old, sn_events *events, sn_losses *losses,
                      sn_error *error);

/// "input", "layer", "state", "clip", "fade", "window", "poses" or "binding"; "" for an unknown
/// kind.
SN_API const char *sn_loss_kind_name(sn_loss_kind kind);

#endif
