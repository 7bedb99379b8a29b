// tests/fixtures/v1/lever.yaml, which uses the keys of the format, built again in C.
#ifndef SN_TESTS_BUILT_FIXTURE_H
#define SN_TESTS_BUILT_FIXTURE_H

#include "sinew/builder.h"

void build_fixture(sn_builder *b);

#endif
