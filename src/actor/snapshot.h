// A snapshot is this header, then a copy of the actor's state block.
#ifndef SN_ACTOR_SNAPSHOT_H
#define SN_ACTOR_SNAPSHOT_H

#include <stdint.h>

#define SN_SNAPSHOT_MAGIC "\x89SNS"
#define SN_SNAPSHOT_VERSION 1

typedef struct sn_snapshot_header {
    char magic[4];
    uint32_t version;
    uint64_t identity; // the graph's
    uint64_t checksum; // `sn_hash` of the block, seeded with the identity
} sn_snapshot_header;

#endif
