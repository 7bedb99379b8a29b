#include "formats/rive/player/convert.h"
#include "formats/rive/player/parts.h"
#include "formats/rive/stage/stage.h"

// The variable that the operand reads, or none.
static int32_t variable_of(const sn_rive_player *player, const sn_rive_operand *operand) {
    if (operand->source == SN_RIVE_FROM_INPUT) return operand->index;
    if (operand->source != SN_RIVE_FROM_DATA || !player->has_data) return SN_RIVE_NONE;
    return player->machine->input_count + operand->index;
}

double sn_rive_value_of(const sn_rive_player *player, const sn_rive_operand *operand) {
    if (operand->source == SN_RIVE_FROM_CELL) {
        return player->desc.stage ? player->desc.stage->cells[operand->index]
                                  : player->artboard->cells[operand->index].initial;
    }
    int32_t variable = variable_of(player, operand);
    if (variable == SN_RIVE_NONE) return operand->value;
    return sn_rive_convert(player->rive, operand->converter, player->values[variable], false);
}

static uint8_t *use_of(const sn_rive_player *player, int32_t layer, int32_t variable) {
    return &player->uses[(size_t)layer * (size_t)sn_rive_variable_count(player) + (size_t)variable];
}

static bool compare(double left, sn_rive_operator op, double right) {
    switch (op) {
    case SN_RIVE_EQUAL: return left == right;
    case SN_RIVE_NOT_EQUAL: return left != right;
    case SN_RIVE_AT_MOST: return left <= right;
    case SN_RIVE_AT_LEAST: return left >= right;
    case SN_RIVE_LESS: return left < right;
    default: return left > right;
    }
}

static bool holds(const sn_rive_player *player, int32_t layer, const sn_rive_condition *condition) {
    if (condition->needs_data && !player->has_data) return false;
    if (condition->test == SN_RIVE_COMPARE) {
        return compare(sn_rive_value_of(player, &condition->left), condition->op,
                       sn_rive_value_of(player, &condition->right));
    }
    if (condition->test != SN_RIVE_FIRED) return condition->test == SN_RIVE_ALWAYS;
    int32_t variable = variable_of(player, &condition->left);
    return variable != SN_RIVE_NONE && player->marks[variable] && !*use_of(player, layer, variable);
}

bool sn_rive_conditions_hold(const sn_rive_player *player, int32_t layer,
                             const sn_rive_transition *transition) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        if (!holds(player, layer, &transition->conditions[i])) return false;
    }
    return true;
}

void sn_rive_use_triggers(sn_rive_player *player, int32_t layer,
                          const sn_rive_transition *transition) {
    for (int32_t i = 0; i < transition->condition_count; i++) {
        int32_t variable = variable_of(player, &transition->conditions[i].left);
        if (variable != SN_RIVE_NONE) *use_of(player, layer, variable) = player->marks[variable];
    }
}
