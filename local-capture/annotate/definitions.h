/* The names and counters that a program has defined, kept to be repeated to each gatord that starts. */
#pragma once

#include "local-capture/annotate/ring.h"

struct definition_key {
  uint32_t code;
  uint32_t view;
  uint32_t id;
};

struct definitions {
  struct definition* all;
  size_t count;
  size_t bytes;
  uint32_t refused; /* for want of room */
};

/* Replaces an earlier one with the same key. */
void apdkit_definitions_keep(struct definitions* definitions, struct definition_key key, const struct packet* packet);

/* Returns how many are missing from the ring afterwards. */
uint32_t apdkit_definitions_repeat(const struct definitions* definitions, struct ring* ring);

void apdkit_definitions_free(struct definitions* definitions);
