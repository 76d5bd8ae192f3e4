#include "local-capture/annotate/definitions.h"

#include <stdlib.h>

/* A process's and a thread's together fit into a new ring. */
enum { MAX_DEFINITIONS = 4096, MAX_DEFINITION_BYTES = 192 << 10 };

struct definition {
  struct definition_key key;
  uint8_t* bytes;
  size_t size;
};

static struct definition* find_or_add(struct definitions* definitions, struct definition_key key) {
  for (size_t index = 0; index < definitions->count; ++index) {
    if (memcmp(&definitions->all[index].key, &key, sizeof key) == 0) return &definitions->all[index];
  }
  if (definitions->count == MAX_DEFINITIONS) return NULL;
  struct definition* const all = realloc(definitions->all, (definitions->count + 1) * sizeof *all);
  if (all == NULL) return NULL;
  definitions->all = all;
  all[definitions->count] = (struct definition){.key = key};
  return &all[definitions->count++];
}

void apdkit_definitions_keep(struct definitions* definitions, struct definition_key key, const struct packet* packet) {
  struct definition* const kept = find_or_add(definitions, key);
  const size_t size = packet_size(packet);
  const bool fits = kept != NULL && definitions->bytes - kept->size + size <= MAX_DEFINITION_BYTES;
  uint8_t* const bytes = fits ? realloc(kept->bytes, size) : NULL;
  if (bytes == NULL) {
    ++definitions->refused;
    return;
  }
  uint8_t* end = mempcpy(bytes, packet->start, packet->start_size);
  for (int run = 0; run < PACKET_RUNS; ++run) end = mempcpy(end, packet->runs[run].bytes, packet->runs[run].size);
  definitions->bytes += size - kept->size;
  kept->bytes = bytes;
  kept->size = size;
}

uint32_t apdkit_definitions_repeat(const struct definitions* definitions, struct ring* ring) {
  uint32_t missing = definitions->refused;
  for (size_t index = 0; index < definitions->count; ++index) {
    const struct packet whole = {.runs = {{definitions->all[index].bytes, definitions->all[index].size}}};
    if (!ring_write(ring, &whole, 0)) ++missing;
  }
  return missing;
}

void apdkit_definitions_free(struct definitions* definitions) {
  for (size_t index = 0; index < definitions->count; ++index) free(definitions->all[index].bytes);
  free(definitions->all);
  *definitions = (struct definitions){0};
}
