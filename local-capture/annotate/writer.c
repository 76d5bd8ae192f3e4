#include "local-capture/annotate/writer.h"

#include <pthread.h>
#include <stdlib.h>

#include "streamline_annotate.h"

enum {
  RING_BYTES = 512 << 10,
  LARGE_PACKET_BYTES = RING_BYTES / 4,
  /* Others leave this much free, so that a region that has begun can always end, and drops can be reported. */
  RESERVE_BYTES = WIRE_MAX_REGION_DEPTH * 16 + 1024
};

struct writer {
  struct member member;
  uint32_t state; /* the process's, when this thread last caught up with it */
  uint32_t retry_tick;
  uint32_t dropped;  /* for this gatord */
  uint32_t reported; /* of those */
  uint64_t first_unreported_ns;
  uint32_t depth;
  bool region_sent[WIRE_MAX_REGION_DEPTH];
};

static _Thread_local struct writer* current;
static _Thread_local volatile bool busy;         /* a signal handler that finds it set must keep out */
static _Thread_local volatile uint32_t kept_out; /* how often that has happened, written by handlers only */
static _Thread_local uint32_t kept_out_counted;

static pthread_once_t hooks_once = PTHREAD_ONCE_INIT;
static pthread_key_t exit_key;
static bool has_exit_key;
static struct locked fork_lock;

static bool enter(void) {
  if (busy) {
    kept_out = kept_out + 1;
    return false;
  }
  busy = true;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  return true;
}

static void count_drops(struct writer* writer, uint32_t count) {
  if (count == 0 || (writer->state & STATE_RECORDING) == 0) return;
  if (writer->dropped == writer->reported) writer->first_unreported_ns = gator_get_time();
  writer->dropped += count;
  struct wire_ring* const header = writer->member.ring.header;
  if (header != NULL) __atomic_store_n(&header->dropped, writer->dropped, __ATOMIC_RELAXED);
}

static void leave(void) {
  const uint32_t kept_out_now = kept_out;
  if (kept_out_now != kept_out_counted && current != NULL) count_drops(current, kept_out_now - kept_out_counted);
  kept_out_counted = kept_out_now;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  busy = false;
}

static void report_drops(struct writer* writer, size_t spare) {
  if (writer->dropped == writer->reported) return;
  struct packet packet;
  packet_begin(&packet, WIRE_DROPPED);
  packet_number(&packet, (int64_t)writer->first_unreported_ns);
  packet_number(&packet, (int64_t)(gator_get_time() - writer->first_unreported_ns));
  packet_id(&packet, writer->dropped);
  packet_seal(&packet);
  if (ring_write(&writer->member.ring, &packet, spare)) writer->reported = writer->dropped;
}

static void thread_exits(void* exiting) {
  struct writer* const writer = exiting;
  busy = true;
  const struct locked locked = apdkit_process_lock();
  report_drops(writer, 0);
  apdkit_process_leave(&writer->member, writer->member.ring.header == NULL ? writer->dropped : 0);
  free(writer);
  current = NULL;
  apdkit_process_unlock(locked);
  busy = false;
}

static void before_fork(void) {
  busy = true;
  fork_lock = apdkit_process_lock();
}

static void after_fork(void) {
  apdkit_process_unlock(fork_lock);
  busy = false;
}

static void after_fork_in_child(void) {
  apdkit_process_after_fork(current != NULL ? &current->member : NULL);
  after_fork();
}

static void install_hooks(void) {
  has_exit_key = pthread_key_create(&exit_key, thread_exits) == 0;
  pthread_atfork(before_fork, after_fork, after_fork_in_child);
}

/* It runs after the program's own destructors, which may still annotate. */
__attribute__((destructor(101))) static void library_ends(void) {
  if (!enter()) return; /* exit() from a signal handler that interrupted a call, which may hold the lock */
  if (current != NULL) report_drops(current, 0);
  apdkit_process_end();
  if (has_exit_key) pthread_key_delete(exit_key);
  has_exit_key = false;
  leave();
}

static struct writer* make_writer(void) {
  struct writer* const writer = calloc(1, sizeof *writer);
  if (writer == NULL) return NULL;
  if (has_exit_key) pthread_setspecific(exit_key, writer);
  apdkit_process_join(&writer->member);
  return writer;
}

static void open_ring(struct writer* writer) {
  struct ring* const ring = &writer->member.ring;
  writer->retry_tick = apdkit_process_tick();
  if (!apdkit_ring_open(ring, RING_BYTES)) return;
  const uint32_t missing = apdkit_process_introduce(ring);
  count_drops(writer, missing + apdkit_definitions_repeat(&writer->member.definitions, ring));
}

/* Follows gatord's coming and going. The lock must be held. */
static void catch_up(struct writer* writer) {
  apdkit_process_sponsor(&writer->member);
  if (writer->state != annotate_state()) {
    apdkit_ring_close(&writer->member.ring);
    apdkit_ring_close(&writer->member.large_ring);
    writer->state = annotate_state();
    writer->dropped = writer->reported = writer->depth = 0;
  }
  if ((writer->state & STATE_RECORDING) != 0 && writer->member.ring.header == NULL) open_ring(writer);
}

static struct locked lock_and_catch_up(void) {
  pthread_once(&hooks_once, install_hooks);
  const struct locked locked = apdkit_process_lock();
  if (current == NULL) current = make_writer();
  if (current != NULL) catch_up(current);
  return locked;
}

/* A thread that got no ring tries again at the watcher's pace, not at every call. */
static struct writer* ready_writer(void) {
  const struct writer* const writer = current;
  if (writer == NULL || writer->state != annotate_state() ||
      (writer->member.ring.header == NULL && writer->retry_tick != apdkit_process_tick())) {
    apdkit_process_unlock(lock_and_catch_up());
  }
  return current != NULL && (current->state & STATE_RECORDING) != 0 ? current : NULL;
}

static void push(struct ring* ring) {
  const struct locked locked = apdkit_process_lock();
  apdkit_ring_push(ring);
  apdkit_process_unlock(locked);
}

/* It is replaced by a larger one when two such packets would not fit, unless it has some left to send. */
static struct ring* large_ring_for(struct writer* writer, size_t packet_bytes) {
  struct ring* const ring = &writer->member.large_ring;
  uint32_t capacity = 4 * RING_BYTES;
  while (capacity < 2 * packet_bytes) capacity *= 2;
  if (ring->header == NULL || (ring->capacity < capacity && (ring->shared || ring_room(ring) == ring->capacity))) {
    const struct locked locked = apdkit_process_lock();
    apdkit_ring_close(ring);
    apdkit_ring_open(ring, capacity);
    apdkit_process_unlock(locked);
  }
  return ring;
}

static bool write_or_count(struct writer* writer, struct packet* packet, size_t spare) {
  if (packet != NULL && packet_seal(packet)) {
    const size_t size = packet_size(packet);
    struct ring* const ring = size < LARGE_PACKET_BYTES ? &writer->member.ring : large_ring_for(writer, size);
    if (ring_write(ring, packet, spare)) {
      report_drops(writer, RESERVE_BYTES);
      if (ring_wants_push(ring)) push(ring);
      return true;
    }
  }
  count_drops(writer, 1);
  return false;
}

/* Out of line, so that a call does no more than test one word while nothing records. */
__attribute__((noinline)) bool apdkit_writer_ready(void) {
  if (!enter()) return false;
  const bool ready = ready_writer() != NULL;
  leave();
  return ready;
}

void apdkit_writer_flush(void) {
  if (!enter()) return;
  struct writer* const writer = ready_writer();
  if (writer != NULL) {
    report_drops(writer, RESERVE_BYTES);
    push(&writer->member.ring);
  }
  leave();
}

void apdkit_writer_send(struct packet* packet) {
  if (!enter()) return;
  struct writer* const writer = ready_writer();
  if (writer != NULL) write_or_count(writer, packet, RESERVE_BYTES);
  leave();
}

void apdkit_writer_begin_region(struct packet* packet) {
  if (!enter()) return;
  struct writer* const writer = ready_writer();
  if (writer != NULL) {
    if (writer->depth < WIRE_MAX_REGION_DEPTH) {
      writer->region_sent[writer->depth] = write_or_count(writer, packet, RESERVE_BYTES);
    } else {
      count_drops(writer, 1);
    }
    ++writer->depth;
  }
  leave();
}

/* The end of a region that gatord never saw begin would be taken for another's, so it is not sent. */
void apdkit_writer_end_region(struct packet* packet) {
  if (!enter()) return;
  struct writer* const writer = ready_writer();
  if (writer != NULL && writer->depth > 0) {
    --writer->depth;
    if (writer->depth < WIRE_MAX_REGION_DEPTH && writer->region_sent[writer->depth]) write_or_count(writer, packet, 0);
  }
  leave();
}

/* Kept and sent under one hold of the lock, so that no gatord can arrive between the two. */
void apdkit_writer_define(struct definition_key key, struct packet* packet) {
  if (!enter()) return;
  const struct locked locked = lock_and_catch_up();
  struct writer* const writer = current;
  if (writer != NULL) {
    const bool valid = packet != NULL && packet_seal(packet);
    if (valid && (key.code == WIRE_CHANNEL_NAME || key.code == WIRE_GROUP_NAME)) {
      apdkit_definitions_keep(&writer->member.definitions, key, packet);
    } else if (valid) {
      apdkit_process_define(key, packet);
    }
    if (!valid || !ring_write(&writer->member.ring, packet, RESERVE_BYTES)) count_drops(writer, 1);
  }
  apdkit_process_unlock(locked);
  leave();
}
