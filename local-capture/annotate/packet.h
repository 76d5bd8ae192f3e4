/* A message on its way into a ring: the numbers that it starts with, and then runs of the caller's bytes. */
#pragma once

#include <string.h>

#include "formats/annotate/wire.h"

struct run {
  const void* bytes;
  size_t size;
};

enum { PACKET_RUNS = 2 };

struct packet {
  uint8_t start[WIRE_HEADER_BYTES + 128]; /* room for the most numbers that any message starts with */
  size_t start_size;
  struct run runs[PACKET_RUNS];
};

static inline uint8_t* put_number(uint8_t* to, int64_t value) {
  for (; value < -0x40 || value >= 0x40; value >>= 7) *to++ = (uint8_t)(value | 0x80);
  *to++ = (uint8_t)(value & 0x7f);
  return to;
}

/* A colour's lowest byte is its mode, which travels last. */
static inline uint8_t* put_color(uint8_t* to, uint32_t color) {
  const uint32_t rotated = color >> 8 | color << 24;
  memcpy(to, &rotated, sizeof rotated);
  return to + sizeof rotated;
}

static inline void packet_begin(struct packet* packet, enum wire_code code) {
  packet->start[0] = (uint8_t)code;
  packet->start_size = WIRE_HEADER_BYTES;
  packet->runs[0] = packet->runs[1] = (struct run){"", 0};
}

static inline void packet_number(struct packet* packet, int64_t value) {
  packet->start_size = put_number(packet->start + packet->start_size, value) - packet->start;
}

static inline void packet_id(struct packet* packet, uint32_t id) { packet_number(packet, (int32_t)id); }

static inline void packet_color(struct packet* packet, uint32_t color) {
  packet->start_size = put_color(packet->start + packet->start_size, color) - packet->start;
}

static inline void packet_last_text(struct packet* packet, const char* text) {
  if (text != NULL) packet->runs[1] = (struct run){text, strlen(text)};
}

static inline size_t packet_size(const struct packet* packet) {
  return packet->start_size + packet->runs[0].size + packet->runs[1].size;
}

/* Writes the length into the header, and says whether gatord accepts so much. */
static inline int packet_seal(struct packet* packet) {
  const size_t limit = packet->start[0] == WIRE_IMAGE ? WIRE_MAX_IMAGE_BODY_BYTES : WIRE_MAX_BODY_BYTES;
  const uint32_t length = (uint32_t)(packet_size(packet) - WIRE_HEADER_BYTES);
  memcpy(packet->start + 1, &length, sizeof length);
  return packet->runs[0].size <= limit && packet->runs[1].size <= limit && length <= limit;
}
