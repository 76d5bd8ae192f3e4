/* What a process's annotating threads share: whether gatord is there, one lock, and the watcher.
 *
 * The watcher is a thread of the library's that looks for gatord ten times a second, which is why a call need not.
 * It lives only as long as one of the program's threads sponsors it, so it never keeps a process alive. */
#pragma once

#include "local-capture/annotate/definitions.h"

/* The bits of apdkit_annotate_state. The rest counts the gatords that the process has met. */
enum { STATE_RECORDING = 1, STATE_NEEDS_SPONSOR = 2, STATE_NEXT_RECORDER = 4 };

extern uint32_t apdkit_annotate_state __attribute__((visibility("hidden")));

/* Relaxed, because a thread that sees a change takes the lock before it acts on it. */
static inline uint32_t annotate_state(void) { return __atomic_load_n(&apdkit_annotate_state, __ATOMIC_RELAXED); }
static inline bool annotations_wanted(void) {
  return (annotate_state() & (STATE_RECORDING | STATE_NEEDS_SPONSOR)) != 0;
}

/* What the process keeps for one of its threads. The rings open and close only under the lock. */
struct member {
  struct member* next;
  struct ring ring;
  struct ring large_ring; /* for images that would crowd the other */
  struct definitions definitions;
};

/* All work that makes system calls goes between these, which also keep errno and hold off cancellation. */
struct locked {
  int saved_errno;
  int cancel_state;
};
struct locked apdkit_process_lock(void);
void apdkit_process_unlock(struct locked locked);

/* The lock must be held for all of these. */
void apdkit_process_join(struct member* member);
void apdkit_process_leave(struct member* member, uint32_t unreported_drops);
void apdkit_process_sponsor(struct member* member);
void apdkit_process_define(struct definition_key key, const struct packet* packet);
uint32_t apdkit_process_introduce(struct ring* ring); /* to a new ring; returns drops for its owner to report */
void apdkit_process_after_fork(struct member* survivor);

/* Delivers what is left and ends the watcher, at exit or when the library is unloaded. */
void apdkit_process_end(void);

/* Changes at each look that the watcher takes. */
uint32_t apdkit_process_tick(void);
