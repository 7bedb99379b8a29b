#include "formats/rive/reader/reading.h"

// The types of object that hold a value of each kind, and the property in which they hold it.
static const struct {
    sn_rive_type type;
    struct {
        uint16_t type, key;
    } holders[6];
} kinds[] = {
    // clang-format off
    //                key          comparator  bindable    model's   instance's
    {SN_RIVE_NUMBER,  {{30, 70},   {484, 652}, {473, 636}, {431, 0}, {442, 575}}},
    {SN_RIVE_BOOL,    {{84, 181},  {481, 647}, {472, 634}, {448, 0}, {449, 593}}},
    {SN_RIVE_COLOR,   {{37, 88},   {483, 651}, {475, 638}, {440, 0}, {426, 555}}},
    {SN_RIVE_STRING,  {{142, 280}, {486, 654}, {471, 635}, {443, 0}, {433, 561}}},
    {SN_RIVE_TRIGGER, {{0, 0},     {505, 689}, {503, 686}, {502, 0}, {501, 687}}},
    {SN_RIVE_ENUM,    {{0, 0},     {485, 653}, {474, 637}, {509, 0}, {432, 560}}},
    {SN_RIVE_INTEGER, {{450, 631}, {0, 0},     {567, 686}, {564, 0}, {566, 814}, {1067, 1068}}},
    {SN_RIVE_MODEL,   {{0, 0},     {0, 0},     {662, 823}, {436, 0}, {444, 577}}},
    {SN_RIVE_OTHER,   {{50, 122},  {601, 653}, {596, 823}, {0, 0},   {586, 824}, {599, 846}}},
    // clang-format on
};

sn_rive_operand sn_rive_typed_value(const sn_rive_object *object) {
    for (size_t i = 0; i < SN_COUNT_OF(kinds); i++) {
        for (size_t h = 0; h < SN_COUNT_OF(kinds[i].holders); h++) {
            if (!sn_rive_is(object->type, kinds[i].holders[h].type)) continue;
            return sn_rive_constant(kinds[i].type, sn_rive_get(object, kinds[i].holders[h].key));
        }
    }
    return sn_rive_constant(SN_RIVE_OTHER, 0);
}
