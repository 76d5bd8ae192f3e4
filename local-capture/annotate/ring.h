/* One stream to gatord. One thread writes to it, with no lock and no system call.
 *
 * gatord reads the ring's memory itself. Where memory cannot be shared safely (before Linux 3.17), the ring is private
 * and apdkit_ring_push() copies it to the socket. */
#pragma once

#include "local-capture/annotate/link.h"
#include "local-capture/annotate/packet.h"

struct ring {
  struct wire_ring* header; /* NULL while the ring is closed */
  uint32_t capacity;
  uint32_t pushed_at; /* the head when the writer last asked for a push */
  bool shared;
  struct link link;
};

/* `capacity` is a power of two. */
bool apdkit_ring_open(struct ring* ring, uint32_t capacity);
void apdkit_ring_close(struct ring* ring);
void apdkit_ring_let_go(struct ring* ring); /* of a forked copy, which the parent goes on writing to */

/* Gets what is written to gatord soon. Only one thread at a time may call it. */
void apdkit_ring_push(struct ring* ring);

/* The acquire pairs with the reader's release of the tail: the bytes before it are free to overwrite. */
static inline uint32_t ring_room(const struct ring* ring) {
  const uint32_t used = ring->header->head - __atomic_load_n(&ring->header->tail, __ATOMIC_ACQUIRE);
  return used < ring->capacity ? ring->capacity - used : 0;
}

static inline uint32_t ring_copy(const struct ring* ring, uint32_t position, const void* bytes, size_t size) {
  uint8_t* const data = (uint8_t*)(ring->header + 1);
  const uint32_t offset = position & (ring->capacity - 1);
  const size_t before_wrap = ring->capacity - offset;
  if (size > before_wrap) {
    memcpy(data + offset, bytes, before_wrap);
    memcpy(data, (const uint8_t*)bytes + before_wrap, size - before_wrap);
  } else if (size > 0) {
    memcpy(data + offset, bytes, size);
  }
  return position + (uint32_t)size;
}

/* Writes all of the packet, if `spare` bytes are then left, or none. The release makes it visible as a whole. */
static inline bool ring_write(struct ring* ring, const struct packet* packet, size_t spare) {
  if (ring->header == NULL || ring_room(ring) < packet_size(packet) + spare) return false;
  uint32_t head = ring_copy(ring, ring->header->head, packet->start, packet->start_size);
  for (int run = 0; run < PACKET_RUNS; ++run) {
    head = ring_copy(ring, head, packet->runs[run].bytes, packet->runs[run].size);
  }
  __atomic_store_n(&ring->header->head, head, __ATOMIC_RELEASE);
  return true;
}

/* True once for each quarter of the ring that is written. */
static inline bool ring_wants_push(struct ring* ring) {
  if (ring->header->head - ring->pushed_at < ring->capacity / 4) return false;
  ring->pushed_at = ring->header->head;
  return true;
}
