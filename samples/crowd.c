/* Many short tasks, one that mostly waits, or one with deep stacks.
   Usage: crowd threads N      N threads, all alive at once, each of which works in toil() for about a millisecond
          crowd processes N    N processes, four at a time, each of which execs this program and exits
          crowd naps N         N times, a little toil() and then 20 ms asleep in nap()
          crowd dives N        N times, toil() at the bottom of 100 to 300 nested calls, in up to 27 KiB of stack */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "keep.h"

static pthread_barrier_t all_started;

KEEP void toil(void) {
  unsigned x = 1;
  for (unsigned i = 0; i < 1000000; i++) {
    x = x * 1664525u + 1013904223u;
    __asm__ volatile("" : "+r"(x));
  }
}

KEEP int nap(void) { return usleep(20000) != 0; }

KEEP int dive(int depth) {
  volatile char frame[72] = {0};
  if (depth == 0) toil();
  return (depth == 0 ? 0 : dive(depth - 1)) + frame[0];
}

static void* member(void* unused) {
  pthread_barrier_wait(&all_started);
  toil();
  return unused;
}

static int threads(int count) {
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 256 * 1024);
  pthread_barrier_init(&all_started, NULL, count);
  for (int i = 0; i < count; i++) {
    pthread_t thread;
    if (pthread_create(&thread, &small, member, NULL) != 0) return 1;
  }
  pthread_exit(NULL);
}

static int processes(char* self, int count) {
  for (int i = 0; i < count; i++) {
    if (i >= 4) wait(NULL);
    const pid_t child = fork();
    if (child < 0) return 1;
    if (child == 0) _exit(execl(self, self, "naps", "0", NULL));
  }
  while (wait(NULL) > 0) continue;
  return 0;
}

static int naps(int count) {
  for (int i = 0; i < count; i++) {
    toil();
    if (nap()) return 1;
  }
  return 0;
}

static int dives(int count) {
  for (int i = 0; i < count; i++) dive(100 + i * 37 % 201);
  return 0;
}

int main(int argc, char** argv) {
  const char* mode = argc == 3 ? argv[1] : "";
  if (strcmp(mode, "threads") == 0) return threads(atoi(argv[2]));
  if (strcmp(mode, "processes") == 0) return processes(argv[0], atoi(argv[2]));
  if (strcmp(mode, "naps") == 0) return naps(atoi(argv[2]));
  if (strcmp(mode, "dives") == 0) return dives(atoi(argv[2]));
  fputs("usage: crowd threads|processes|naps|dives N\n", stderr);
  return 2;
}
