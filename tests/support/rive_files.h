// Small .riv files, put together object by object.
#ifndef SN_TESTS_RIVE_FILES_H
#define SN_TESTS_RIVE_FILES_H

#include "formats/rive/encode.h"
#include "formats/rive/read.h"
#include "support/testing.h"

#define PUT(e, type, ...) SN_RIVE_PUT(e, SN_RIVE_T_##type, __VA_ARGS__)
#define PUT_BARE(e, type) sn_rive_put(e, SN_RIVE_T_##type, NULL, 0)
#define SET SN_RIVE_SET
#define TEXT SN_RIVE_TEXT

// The ids in the file that `start_puppet` begins.
enum { PUPPET_UPPER = 1, PUPPET_LOWER, PUPPET_HAND, PUPPET_GOAL, PUPPET_BANG, PUPPET_EASE };
enum { PUPPET_IDLE, PUPPET_WAVE, PUPPET_DROP };
enum { PUPPET_SPEED, PUPPET_WAVING, PUPPET_HIT };
enum { PUPPET_HEALTH, PUPPET_MOOD };
enum { ENTRY_ID, ANY_ID, EXIT_ID, FIRST_ID };

// The artboard "puppet": a bone "upper" at (100, 200) and a bone "lower" on it, each 50 long; a
// node "hand" at the tip; a node "goal" at (150, 250); an event "bang"; and an ease. More
// components may follow. Its view model has the number "health" (70) and the enum "mood" (calm,
// angry).
sn_rive_encoder start_puppet(sn_context *context);

// Timelines of 1 s at 60 frames. "idle" loops, and holds upper's angle at 0. "wave" turns it evenly
// from 0 to 1 radian, with bang at frame 30. "drop" has upper's y at 200, and from frame 30 at 300.
// Then the machine "main", with the number "speed", the bool "waving" and the trigger "hit".
void add_puppet_machine(sn_rive_encoder *e);

// A layer with its entry, which leads to FIRST_ID, and its any and exit states.
void add_layer(sn_rive_encoder *e, const char *name);

// On a datum, which `comparator` and `value` (a setting of that) give the other side of.
void add_data_condition(sn_rive_encoder *e, uint8_t datum, uint32_t bindable, sn_rive_operator op,
                        uint32_t comparator, sn_rive_setting value);

// Ties the latest object's property to a datum.
void add_binding(sn_rive_encoder *e, uint32_t property, uint8_t datum);

// The whole puppet. Its layer "body" goes from idle to wave while `waving`, over 0.25 s, and back
// at wave's end; to drop on `hit`; and from there back to idle once mood is angry. Its layer
// "extra" blends idle and wave by `speed`, once that is above 0. With `has_ik`, lower reaches for
// goal.
sn_file whole_puppet(sn_context *context, bool has_ik);

sn_file encoded_file(const sn_rive_encoder *e);

// Fails unless it is read.
const sn_rive *model_of(const sn_rive_encoder *e);

#endif
