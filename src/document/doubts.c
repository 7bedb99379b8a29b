// After a mistake: what may not be blamed again, and the baker's checks of all else.
#include "document/sections.h"

void sn_doubt(sn_graph_reader *r, const char *name, int32_t errors_before) {
    if (r->context->error_count > errors_before) sn_name_set(r->context, &r->doubts, name, 0);
}

int32_t sn_section_count(sn_graph_reader *r, sn_field field, sn_value_kind kind,
                         const char *wanted) {
    r->is_past_checking |=
        field.node && !sn_field_is(field, kind) && !sn_field_is(field, SN_VALUE_EMPTY);
    return sn_field_count(r->context, field, kind, wanted);
}
