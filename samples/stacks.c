/* A workload whose call stacks are known, and are those that unwinders get wrong. Each via_ function spends the same
   time in spin(), reached in its own way. Usage: stacks [ROUNDS] */
#include <alloca.h>
#include <pthread.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>

#include "keep.h"

#if defined(__thumb__)
#define OTHER_INSTRUCTION_SET __attribute__((target("arm")))
#elif defined(__arm__) && __ARM_ARCH >= 7
#define OTHER_INSTRUCTION_SET __attribute__((target("thumb")))
#else
#define OTHER_INSTRUCTION_SET
#endif

/* Adding to it after a call keeps that from being a tail call. */
static volatile unsigned total;
static volatile sig_atomic_t alarm_handled;
static volatile unsigned rounds;

KEEP unsigned spin(void) {
  unsigned x = total;
  for (unsigned i = rounds * 100000; i > 0; i--) {
    x = x * 1664525u + 1013904223u;
    __asm__ volatile("" : "+r"(x));
  }
  return x;
}

KEEP void recurse(int depth) {
  if (depth == 1) {
    total += spin();
  } else {
    recurse(depth - 1);
  }
  total++;
}
KEEP void via_recursion(void) {
  recurse(40);
  total++;
}

KEEP void fill_and_spin(volatile char* buffer) { buffer[0] = (char)spin(); }
KEEP void via_alloca(int large) {
  char small[8];
  fill_and_spin(large ? (char*)alloca(100 + total % 256) : small);
  total++;
}
KEEP void via_large_frame(void) {
  char buffer[5000];
  fill_and_spin(buffer);
  total++;
}
KEEP void via_aligned_frame(void) {
  _Alignas(128) char buffer[128];
  fill_and_spin(buffer);
  total++;
}

KEEP void tail_called(void) { total += spin(); }
KEEP void tail_caller(void) {
  total += (unsigned)rand();
  tail_called();
}
KEEP void via_tail_call(void) {
  tail_caller();
  total++;
}

KEEP void via_switch(int choice) {
  switch (choice) {
    case 0: total += (unsigned)rand(); break;
    case 1: total ^= (unsigned)clock(); break;
    case 2: abort();
    case 3: total += spin(); break;
    case 4: total -= (unsigned)time(NULL); break;
    case 5: total *= (unsigned)getchar(); break;
    case 6: total |= (unsigned)puts(""); break;
    default: break;
  }
}

KEEP void via_varargs(int count, ...) {
  va_list arguments;
  va_start(arguments, count);
  while (count-- > 0) total += spin() + (unsigned)va_arg(arguments, double);
  va_end(arguments);
}

KEEP OTHER_INSTRUCTION_SET void via_other_instruction_set(void) { total += spin(); }

KEEP int compare(const void* left, const void* right) { return (int)(spin() & 1) + (left < right); }
KEEP void via_callback(void) {
  int pair[2] = {1, 2};
  qsort(pair, 2, sizeof pair[0], compare);
  total += (unsigned)pair[0];
}

KEEP void on_signal(int number) { total += spin() + (unsigned)number; }
KEEP void via_signal(void) {
  signal(SIGUSR1, on_signal);
  total += (unsigned)raise(SIGUSR1);
}

KEEP void on_alarm(int number, siginfo_t* info, void* context) {
  total += spin() + (unsigned)number + (info == context);
  alarm_handled = 1;
}
KEEP void await_alarm(void) {
  while (!alarm_handled) continue;
}
KEEP void via_interrupted_leaf(void) {
  const struct sigaction action = {.sa_sigaction = on_alarm, .sa_flags = SA_SIGINFO};
  const struct itimerval soon = {.it_value = {0, 5000}};
  sigaction(SIGVTALRM, &action, NULL);
  setitimer(ITIMER_VIRTUAL, &soon, NULL);
  await_alarm();
  total++;
}

KEEP void* via_thread(void* argument) {
  total += spin();
  return argument;
}

KEEP void read_clock(void) {
  struct timespec now;
  for (unsigned i = rounds * 500; i > 0; i--) total += (unsigned)clock_gettime(CLOCK_MONOTONIC, &now);
}

KEEP _Noreturn void never_returns(void) {
  total += spin();
  exit(0);
}
KEEP _Noreturn void via_last_instruction(void) { never_returns(); }

int main(int argc, char** argv) {
  rounds = argc > 1 ? (unsigned)atoi(argv[1]) : 100;
  via_recursion();
  via_alloca(argc);
  via_large_frame();
  via_aligned_frame();
  via_tail_call();
  via_switch(argc > 0 ? 3 : argc);
  via_varargs(1, 2.0);
  via_other_instruction_set();
  via_callback();
  via_signal();
  via_interrupted_leaf();
  pthread_t thread;
  if (pthread_create(&thread, NULL, via_thread, NULL) == 0) pthread_join(thread, NULL);
  read_clock();
  if (rounds > 0) via_last_instruction();
  return 0;
}
