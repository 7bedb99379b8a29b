// Takes the place of gif.c and palette.c in a build without SINEW_GIF.
#include "draw/draw.h"

bool sn_draw_gif(sn_context *context, const sn_take *take, const sn_view *view,
                 sn_drawing *drawing) {
    (void)view, (void)drawing;
    return SN_FAIL(context, sn_in_file(take->file),
                   "this build of sinew cannot write a GIF; write a .png, or use \"sinew view\"");
}
