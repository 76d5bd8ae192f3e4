#include "local-capture/annotate/process.h"

#include <errno.h>
#include <pthread.h>
#include <signal.h>
#include <sys/prctl.h>
#include <time.h>

enum { WATCH_INTERVAL_NS = 100 * 1000 * 1000, SECOND_NS = 1000 * 1000 * 1000 };

uint32_t apdkit_annotate_state = STATE_NEEDS_SPONSOR;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct member* members;
static struct link recorder;
static struct definitions definitions;
static bool definitions_sent; /* to this gatord */
static uint32_t orphaned_drops;
static uint32_t tick;

static const struct member* sponsor;
static pthread_t watcher;
static pthread_cond_t watcher_wake;
static enum { NO_WATCHER, WATCHER_RUNS, WATCHER_HAS_LEFT } watcher_state;
static bool ended;

struct locked apdkit_process_lock(void) {
  struct locked locked = {.saved_errno = errno};
  pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &locked.cancel_state);
  pthread_mutex_lock(&lock);
  return locked;
}

void apdkit_process_unlock(struct locked locked) {
  pthread_mutex_unlock(&lock);
  pthread_setcancelstate(locked.cancel_state, NULL);
  errno = locked.saved_errno;
}

static void set_state(uint32_t state) { __atomic_store_n(&apdkit_annotate_state, state, __ATOMIC_RELAXED); }

uint32_t apdkit_process_tick(void) { return __atomic_load_n(&tick, __ATOMIC_RELAXED); }

static bool is_private(const struct ring* ring) { return ring->header != NULL && !ring->shared; }

static bool has_private_rings(void) {
  for (const struct member* member = members; member != NULL; member = member->next) {
    if (is_private(&member->ring) || is_private(&member->large_ring)) return true;
  }
  return false;
}

static void look_for_recorder(void) {
  if (apdkit_link_alive(&recorder)) return;
  const bool taken = apdkit_link_taken(&recorder);
  const pid_t peer_before = recorder.peer;
  apdkit_link_close(&recorder);
  const bool found = apdkit_link_open(&recorder, WIRE_PROCESS_SOCKET);
  /* The program has closed our descriptors. The same gatord still reads the shared rings, so open regions go on. */
  if (found && taken && recorder.peer == peer_before && !has_private_rings()) return;
  set_state(found ? (annotate_state() + STATE_NEXT_RECORDER) | STATE_RECORDING : annotate_state() & ~STATE_RECORDING);
  definitions_sent = false;
  orphaned_drops = 0;
}

static void push_private_rings(struct member* member) {
  if (!member->ring.shared) apdkit_ring_push(&member->ring);
  if (!member->large_ring.shared) apdkit_ring_push(&member->large_ring);
}

static void push_all_private_rings(void) {
  for (struct member* member = members; member != NULL; member = member->next) push_private_rings(member);
}

static void wait_for_next_look(void) {
  struct timespec deadline;
  clock_gettime(CLOCK_MONOTONIC, &deadline);
  deadline.tv_nsec += WATCH_INTERVAL_NS;
  deadline.tv_sec += deadline.tv_nsec / SECOND_NS;
  deadline.tv_nsec %= SECOND_NS;
  pthread_cond_timedwait(&watcher_wake, &lock, &deadline);
}

static void* watch(void* unused) {
  prctl(PR_SET_NAME, "annotate-watch");
  pthread_mutex_lock(&lock);
  while (sponsor != NULL && !ended) {
    wait_for_next_look();
    if (ended) break;
    look_for_recorder();
    push_all_private_rings();
    __atomic_store_n(&tick, tick + 1, __ATOMIC_RELAXED);
  }
  watcher_state = WATCHER_HAS_LEFT;
  pthread_mutex_unlock(&lock);
  return unused;
}

static void start_watcher(void) {
  if (watcher_state == WATCHER_HAS_LEFT) pthread_join(watcher, NULL);
  pthread_condattr_t monotonic;
  pthread_condattr_init(&monotonic);
  pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
  pthread_cond_init(&watcher_wake, &monotonic);
  pthread_condattr_destroy(&monotonic);

  /* It inherits a full mask, and so takes none of the program's signals. */
  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  watcher_state = pthread_create(&watcher, NULL, watch, NULL) == 0 ? WATCHER_RUNS : NO_WATCHER;
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void apdkit_process_sponsor(struct member* member) {
  if ((annotate_state() & STATE_NEEDS_SPONSOR) == 0) return;
  sponsor = member;
  look_for_recorder(); /* at once, so that a program that gatord has started loses nothing */
  set_state(annotate_state() & ~STATE_NEEDS_SPONSOR);
  if (watcher_state != WATCHER_RUNS && !ended) start_watcher();
}

void apdkit_process_join(struct member* member) {
  member->next = members;
  members = member;
}

void apdkit_process_leave(struct member* member, uint32_t unreported_drops) {
  push_private_rings(member);
  apdkit_ring_close(&member->ring);
  apdkit_ring_close(&member->large_ring);
  apdkit_definitions_free(&member->definitions);
  orphaned_drops += unreported_drops;
  struct member** place = &members;
  while (*place != member) place = &(*place)->next;
  *place = member->next;
  if (sponsor == member) {
    sponsor = NULL;
    set_state(annotate_state() | STATE_NEEDS_SPONSOR);
  }
}

void apdkit_process_define(struct definition_key key, const struct packet* packet) {
  apdkit_definitions_keep(&definitions, key, packet);
}

uint32_t apdkit_process_introduce(struct ring* ring) {
  const uint32_t drops = orphaned_drops + (definitions_sent ? 0 : apdkit_definitions_repeat(&definitions, ring));
  definitions_sent = true;
  orphaned_drops = 0;
  return drops;
}

/* The child has copies of the parent's sockets and shares its rings. It lets go of them and starts afresh. */
void apdkit_process_after_fork(struct member* survivor) {
  for (struct member* member = members; member != NULL; member = member->next) {
    apdkit_ring_let_go(&member->ring);
    apdkit_ring_let_go(&member->large_ring);
  }
  members = NULL;
  if (survivor != NULL) apdkit_process_join(survivor);
  apdkit_link_close(&recorder);
  sponsor = NULL;
  watcher_state = NO_WATCHER;
  set_state((annotate_state() & ~STATE_RECORDING) | STATE_NEEDS_SPONSOR);
}

void apdkit_process_end(void) {
  const struct locked locked = apdkit_process_lock();
  push_all_private_rings();
  ended = true;
  const bool must_join = watcher_state != NO_WATCHER && !pthread_equal(watcher, pthread_self());
  if (must_join) pthread_cond_signal(&watcher_wake);
  apdkit_process_unlock(locked);
  if (must_join) pthread_join(watcher, NULL);
}
