/* What one annotation costs its thread: annotate_bench [CALLS]. Run it alone, and under gatord --app.
 * It prints a line of "KIND NANOSECONDS" for each kind of call, in the thread's CPU time. It pauses between bursts to
 * stay under gatord's rate limit, so that no call is cheap because it was dropped: the capture has CALLS of each kind.
 */
#include <stdio.h>
#include <stdlib.h>
#include <streamline_annotate.h>
#include <time.h>
#include <unistd.h>

enum { BURST_CALLS = 5000, PAUSE_US = 10000 };

static void regions(void) {
  for (int call = 0; call < BURST_CALLS; call += 2) {
    ANNOTATE_REGION_BEGIN("a region");
    ANNOTATE_REGION_END();
  }
}

static void markers(void) {
  for (int call = 0; call < BURST_CALLS; ++call) ANNOTATE_MARKER_STR("a marker");
}

static void texts(void) {
  for (int call = 0; call < BURST_CALLS; ++call) ANNOTATE_CHANNEL(1, "some text of a usual length");
}

static void values(void) {
  for (int call = 0; call < BURST_CALLS; ++call) ANNOTATE_COUNTER_VALUE(1, 1);
}

static double thread_ns(void) {
  struct timespec now;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static void measure(const char* kind, void (*burst)(void), int bursts) {
  double total_ns = 0;
  for (int done = 0; done < bursts; ++done) {
    const double before_ns = thread_ns();
    burst();
    total_ns += thread_ns() - before_ns;
    usleep(PAUSE_US);
  }
  printf("%s %.1f\n", kind, total_ns / bursts / BURST_CALLS);
}

int main(int argc, char** argv) {
  const int bursts = ((argc > 1 ? atoi(argv[1]) : 250000) + BURST_CALLS - 1) / BURST_CALLS;
  ANNOTATE_DELTA_COUNTER(1, "Bench", "Calls");
  measure("region", regions, bursts);
  measure("marker", markers, bursts);
  measure("text", texts, bursts);
  measure("counter", values, bursts);
  return 0;
}
