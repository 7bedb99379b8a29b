// A variant of the walker.
#include "support/families.h"
#include "support/takes.h"

#define PORTER "examples/variants/porter.yaml"

TEST(it_bows_where_the_walker_waves) {
    bake_for_takes(context, PORTER);
    json_t *take = take_of(context, "1 wave\n", "--steps 120 --joints head,grip");
    assert_string_equal(states_in(context, take, 0), "greet@1 move@84");
    assert_string_equal(events_in(context, take, "voice"), "thanks@30");
    assert_near(twist_of(step_of(take, 40), "head", 0), 25 + 25, 0.1);
}

TEST(it_mixes_with_the_walker) {
    const sn_pack *packs[] = {pack_of_file(context, "examples/walker/walker.yaml"),
                              pack_of_file(context, PORTER)};
    assert_shares_handles(packs[0], packs[1], 4);
    assert_mixes_in_a_crowd(context, packs, 2, 2);
}

int main(void) {
    RUN_TESTS(CASE(it_bows_where_the_walker_waves), CASE(it_mixes_with_the_walker));
}
