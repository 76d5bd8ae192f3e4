/* Uses the library in the way that its argument names. It says "." when it waits for a byte on standard input. */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <streamline_annotate.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

static void check(int holds) {
  if (!holds) _exit(9);
}

static void wait_for_test(void) {
  char byte;
  check(write(STDOUT_FILENO, ".", 1) == 1 && read(STDIN_FILENO, &byte, 1) == 1);
}

static void everything(void) {
  ANNOTATE_DEFINE;
  errno = EDOM;
  ANNOTATE_REGION_BEGIN_COLOR(ANNOTATE_CYAN, "all");
  ANNOTATE_NAME_GROUP(7, "group");
  ANNOTATE_NAME_CHANNEL(4000000000U, 7, "channel");
  ANNOTATE_CHANNEL_COLOR(4000000000U, ANNOTATE_RED, "caf\xc3\xa9");
  ANNOTATE_END();
  ANNOTATE_MARKER_COLOR_STR(ANNOTATE_BLUE, "blue");
  ANNOTATE_VISUAL("P5\0x", 4, "picture");
  ANNOTATE_ABSOLUTE_COUNTER_SCALE(1, "Demo", "Ratio", 1000);
  ANNOTATE_COUNTER_VALUE_SCALE(1, -0.25, 1000);
  ANNOTATE_COUNTER_VALUE(1, 5000000000LL);
  const char* const activities[] = {"load", "store"};
  const uint32_t colors[] = {ANNOTATE_RED, ANNOTATE_GREEN};
  gator_annotate_counter(2, "Unit", "State", 0, ANNOTATE_ACTIVITY, ANNOTATE_AVERAGE, NULL, 1, ANNOTATE_STACKED,
                         ANNOTATE_BAR, 1, 1, 1, 2, activities, colors, 1, ANNOTATE_COLOR_T2, NULL);
  gator_annotate_activity_switch(0, 2, 2, 0);
  CAM_VIEW_NAME(3, "view");
  CAM_TRACK(3, 4, -1, "track");
  const uint32_t jobs[] = {1, 2};
  CAM_JOB_DEPS(3, 5, "job", 4, gator_get_time(), 1000, ANNOTATE_COLOR_T1, 2, jobs);
  CAM_JOB_START(3, 6, "open", 4, gator_get_time(), ANNOTATE_YELLOW);
  CAM_JOB_SET_DEP(3, 6, gator_get_time(), 5)
  CAM_JOB_STOP(3, 6, gator_get_time());
  ANNOTATE_REGION_END();
  check(errno == EDOM);
}

static void* count_to_100(void* unused) {
  for (int done = 0; done < 100; ++done) ANNOTATE_COUNTER_VALUE(1, 1);
  return unused;
}

static void threads_and_forks(void) {
  ANNOTATE_DELTA_COUNTER(1, "Demo", "Items");
  pthread_t threads[20];
  for (int index = 0; index < 20; ++index) pthread_create(&threads[index], NULL, count_to_100, NULL);
  for (int child = 0; child < 3; ++child) {
    if (fork() == 0) exit(count_to_100(NULL) != NULL);
  }
  for (int index = 0; index < 20; ++index) pthread_join(threads[index], NULL);
  for (int status = 0; wait(&status) > 0;) check(status == 0);
  count_to_100(NULL);
}

static void crash(void) {
  ANNOTATE_MARKER_STR("last words");
  raise(SIGKILL);
}

/* Far more than a ring holds, while the test does not read. */
static void flood(void) {
  ANNOTATE_REGION_BEGIN("outer");
  for (int done = 0; done < 100000; ++done) {
    ANNOTATE_REGION_BEGIN("inner");
    ANNOTATE_REGION_END();
  }
  ANNOTATE_REGION_END();
}

static void flood_and_crash(void) {
  flood();
  raise(SIGKILL);
}

static void until_told(void) {
  ANNOTATE_DELTA_COUNTER(1, "Demo", "Items");
  ANNOTATE_NAME_CHANNEL(1, 0, "old");
  ANNOTATE_NAME_CHANNEL(1, 0, "new");
  ANNOTATE_REGION_BEGIN("began too early");
  check(write(STDOUT_FILENO, ".", 1) == 1);
  fcntl(STDIN_FILENO, F_SETFL, O_NONBLOCK);
  for (char byte; read(STDIN_FILENO, &byte, 1) < 0; usleep(200)) count_to_100(NULL);
  ANNOTATE_REGION_END();
}

static void large_images(void) {
  char* const file = calloc(1, 16 << 20);
  ANNOTATE_VISUAL(file, 1 << 20, "small");
  ANNOTATE_VISUAL(file, 7 << 20, "large");
  ANNOTATE_VISUAL(file, 16 << 20, "too large");
  free(file);
}

static void main_thread_leaves(void) {
  ANNOTATE_MARKER();
  pthread_exit(NULL);
}

static void descriptors_reused(void) {
  ANNOTATE_MARKER();
  int ends[2];
  for (int fd = 3; fd < 64; ++fd) close(fd);
  check(pipe2(ends, O_NONBLOCK) == 0);
  wait_for_test();
  flood();
  usleep(300000);
  char byte;
  check(read(ends[0], &byte, 1) < 0 && errno == EAGAIN && write(ends[1], "x", 1) == 1);
}

/* It goes on long enough for the library to notice, with a region open all the while. */
static void descriptors_closed(void) {
  ANNOTATE_REGION_BEGIN("outer");
  for (int fd = 3; fd < 64; ++fd) close(fd);
  wait_for_test();
  for (int done = 0; done < 30; ++done) {
    ANNOTATE_REGION_BEGIN("inner");
    usleep(10000);
    ANNOTATE_REGION_END();
  }
  ANNOTATE_REGION_END();
}

static volatile sig_atomic_t handled;

static void mark_in_handler(int signal_number) {
  (void)signal_number;
  ANNOTATE_MARKER();  // NOLINT(bugprone-signal-handler): that this is safe is what is tested
  handled = handled + 1;
}

static void signals(void) {
  ANNOTATE_SETUP;
  signal(SIGALRM, mark_in_handler);
  setitimer(ITIMER_REAL, &(struct itimerval){{0, 100}, {0, 100}}, NULL);
  int calls = 0;
  for (; handled < 100; ++calls) ANNOTATE_MARKER();
  signal(SIGALRM, SIG_IGN);
  printf("%d", calls + handled);
}

int main(int argc, char** argv) {
  /* With this limit there is no memfd, as on an old kernel. */
  if (argc > 2) setrlimit(RLIMIT_FSIZE, &(struct rlimit){4096, 4096});
#define RUN_IF_NAMED(way) \
  if (strcmp(argv[1], #way) == 0) return way(), 0
  RUN_IF_NAMED(everything);
  RUN_IF_NAMED(threads_and_forks);
  RUN_IF_NAMED(crash);
  RUN_IF_NAMED(flood);
  RUN_IF_NAMED(flood_and_crash);
  RUN_IF_NAMED(until_told);
  RUN_IF_NAMED(large_images);
  RUN_IF_NAMED(main_thread_leaves);
  RUN_IF_NAMED(descriptors_reused);
  RUN_IF_NAMED(descriptors_closed);
  RUN_IF_NAMED(signals);
  return 2;
}
