/* What an annotating program and gatord agree on. Both the C library and the C++ decoder include it.
 *
 * A stream is one thread's: the greeting, u32 tid, u32 pid, u8 "counter ids are global", and then messages of
 * u8 code, u32 length, body. Numbers in a body are signed LEB128, times are CLOCK_MONOTONIC_RAW in nanoseconds, a
 * colour is the bytes red, green, blue, mode, and a last text runs to the end of the body. */
#pragma once

#include <stdint.h>

/* Abstract Unix sockets. A process stays connected to the first to know that something records. */
#define WIRE_PROCESS_SOCKET "streamline-annotate-parent"
#define WIRE_THREAD_SOCKET "streamline-annotate"

#define WIRE_GREETING "ANNOTATE 5\n"
#define WIRE_GREETING_32_BIT_VALUES "ANNOTATE 4\n"

enum wire_size {
  WIRE_GREETING_BYTES = 11,
  WIRE_HANDSHAKE_BYTES = WIRE_GREETING_BYTES + 9,
  WIRE_HEADER_BYTES = 5,
  WIRE_MAX_BODY_BYTES = 64 << 10,
  WIRE_MAX_IMAGE_BODY_BYTES = 15 << 20,
  WIRE_MAX_REGION_DEPTH = 256,
  WIRE_MAX_RING_BYTES = 32 << 20
};

enum wire_code {
  WIRE_TEXT = 1,          /* time, channel, text */
  WIRE_COLOR_TEXT = 2,    /* time, channel, colour, text */
  WIRE_CHANNEL_NAME = 3,  /* time, channel, group, text */
  WIRE_GROUP_NAME = 4,    /* time, group, text */
  WIRE_IMAGE = 5,         /* time, caption and NUL, file */
  WIRE_MARKER = 6,        /* time, text */
  WIRE_COLOR_MARKER = 7,  /* time, colour, text */
  WIRE_COUNTER = 8,       /* id, per CPU, class, display, divisor, five hints for drawing, n, cores, colour,
                             n times (activity and NUL, colour), title and NUL, name and NUL, unit and NUL, text */
  WIRE_COUNTER_VALUE = 9, /* time, core, id, value */
  WIRE_ACTIVITY = 10,     /* time, core, id, activity from 1 or 0 for idle, tid */
  WIRE_TRACK = 11,        /* view, track, parent or -1, text */
  WIRE_JOB = 12,          /* view, job, track, time, duration, colour, first dependency or -1, n, n jobs, text */
  WIRE_VIEW_NAME = 13,    /* view, text */
  WIRE_JOB_START = 14,    /* view, job, track, time, colour, text */
  WIRE_JOB_DEPENDS = 15,  /* view, job, time, first dependency or -1, n, n jobs */
  WIRE_JOB_STOP = 16,     /* view, job, time */
  /* The codes above are those of Arm's library; these are ours. */
  WIRE_REGION_BEGIN = 128, /* time, colour, text */
  WIRE_REGION_END = 129,   /* time */
  WIRE_DROPPED = 130       /* time of the first drop, time since, all that this stream has dropped modulo 2^32 */
};

/* If the first byte on a thread's socket comes with a memfd that is sealed against shrinking, the whole stream is in
 * that memory, and bytes on the socket only ask gatord to read soon. The memory holds this header and then a power of
 * two of bytes. Positions count bytes from the start of the stream, modulo 2^32. */
struct wire_ring {
  uint32_t head;    /* the program has written up to here */
  uint32_t dropped; /* as in WIRE_DROPPED, for a program that dies before it can send that */
  uint32_t closed;  /* nothing more will be written. The socket's end does not say so: any code may close that */
  uint8_t rest_of_the_writers_cache_line[116];
  uint32_t tail; /* gatord has read up to here */
  uint8_t rest_of_the_readers_cache_line[124];
};
