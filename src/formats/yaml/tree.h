// One YAML document as a tree that knows where each value stands.
#ifndef SN_FORMATS_YAML_TREE_H
#define SN_FORMATS_YAML_TREE_H

#include "document/value.h"
#include "formats/files.h"

// NULL if the file cannot be read to its end. Lesser mistakes are reported, and leave a tree.
const sn_value *sn_yaml_parse(sn_context *context, const sn_file *file);

#endif
