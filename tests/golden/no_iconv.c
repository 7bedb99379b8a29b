// The BVH reader shares a file with the one that decodes UTF-16, by iconv, which Windows lacks.
// The scenario's text is never decoded.
#include "formats/typed_text.h"

const char *sn_to_utf8(sn_context *context, const sn_file *file, size_t *size) {
    *size = 0;
    sn_report_error(context, sn_in_file(file->path), "this program decodes no text");
    return NULL;
}
