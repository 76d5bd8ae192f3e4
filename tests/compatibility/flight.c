/* The program in flight.apd, for armhf. What it does in its first moment is older than all that the capture keeps. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <streamline_annotate.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { level_counter = 1, items_counter };
typedef void (*Spin)(unsigned rounds);

static void* sleeper(void* unused) {
  pthread_setname_np(pthread_self(), "sleeper");
  pause();
  return unused;
}

static Spin compile_spin(void) {
  static const uint32_t code[] = {0xe2500001, 0x1afffffd, 0xe12fff1e}; /* 1: subs r0, #1; bne 1b; bx lr */
  char* const memory = mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  memcpy(memory, code, sizeof code);
  __builtin___clear_cache(memory, memory + sizeof code);
  char path[40];
  snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
  FILE* const map = fopen(path, "w");
  fprintf(map, "%lx %zx jit_spin\n", (unsigned long)memory, sizeof code);
  fclose(map);
  return (Spin)memory;
}

int main(void) {
  ANNOTATE_REGION_BEGIN("whole run");
  ANNOTATE_NAME_GROUP(1, "group");
  ANNOTATE_NAME_CHANNEL(1, 1, "channel");
  ANNOTATE_CHANNEL(1, "old text");
  CAM_VIEW_NAME(1, "view");
  CAM_TRACK(1, 1, -1, "track");
  CAM_JOB_START(1, 1, "old job", 1, gator_get_time(), ANNOTATE_YELLOW);
  ANNOTATE_ABSOLUTE_COUNTER(level_counter, "Flight", "Level");
  ANNOTATE_DELTA_COUNTER(items_counter, "Flight", "Items");
  ANNOTATE_COUNTER_VALUE(level_counter, 42);
  pthread_t thread;
  pthread_create(&thread, NULL, sleeper, NULL);
  const Spin spin = compile_spin();
  sleep(8);

  for (int step = 0; step < 10; ++step) {
    ANNOTATE_REGION_BEGIN("step");
    spin(3000000);
    usleep(50000);
    ANNOTATE_COUNTER_VALUE(items_counter, 7);
    ANNOTATE_REGION_END();
  }
  if (fork() == 0) _exit(0);
  ANNOTATE_MARKER_COLOR_STR(ANNOTATE_BLUE, "last words");
  ANNOTATE_VISUAL("P5 1 1 255\n\x80", 12, "picture");
  ANNOTATE_VISUAL(calloc(1, 16 << 20), 16 << 20, "too large");
  CAM_JOB_DEP(1, 2, "new job", 1, gator_get_time(), 1000000, ANNOTATE_RED, 1);
  CAM_JOB_STOP(1, 1, gator_get_time());
  ANNOTATE_REGION_END();
  return 3;
}
