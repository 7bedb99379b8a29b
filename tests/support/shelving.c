#include "support/shelving.h"

sn_pack *open_graph(sn_context *context, const char *graph, const sn_bake_options *options) {
    sn_scene scene;
    sn_baked baked = {0};
    assert_done(context,
                read_graph(context, graph, &scene) && sn_bake(context, &scene, options, &baked));
    sn_error error;
    const sn_pack *pack = view_in_context(context, baked.bytes, baked.size, &error);
    if (!pack) fail_msg("%s", error.message);
    return (sn_pack *)pack;
}

sn_pack *open_library(sn_context *context, const char *clips) {
    return open_graph(context, sn_format(context, "sockets: {hand: arm}\nclips: {%s}", clips),
                      &(sn_bake_options){.is_library = true});
}

void attach(sn_pack *pack, const sn_pack *library) {
    sn_error error;
    if (!sn_attach_library(pack, library, &error)) fail_msg("%s", error.message);
}

void bind_slot(const player *p, const char *slot, const char *clip) {
    int32_t number = clip ? sn_find_clip(p->pack, clip) : SN_NONE;
    assert_true(!clip || number != SN_NONE);
    assert_true(sn_bind(p->actor, sn_find_slot(p->pack, slot), number));
}
