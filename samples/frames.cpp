// A toy video pipeline that annotates itself: frames COUNT. Each frame is a region with three inside it, whose work
// is in the ratio 2:5:1, and every tenth frame's `filter` does three times as much.
#include <streamline_annotate.h>
#include <unistd.h>

#include <condition_variable>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>
#include <thread>

#include "keep.h"

namespace {

constexpr int unit_steps = 200'000;
enum Counter { bytes_counter = 1, queue_counter };

std::mutex queue_lock;
std::condition_variable queue_changed;
int queued_frames = 0;
thread_local volatile unsigned sink;

inline __attribute__((always_inline)) void work(int units) {
  for (int step = 0; step < units * unit_steps; ++step) sink = sink * 1664525 + 1013904223;
}

}  // namespace

KEEP void decode() {
  ANNOTATE_SCOPE("decode");
  work(2);
}

KEEP void filter(bool key_frame) {
  ANNOTATE_SCOPE("filter");
  work(key_frame ? 15 : 5);
}

KEEP void present(int frame) {
  ANNOTATE_SCOPE("present");
  work(1);
  if (frame % 20 != 0) return;
  std::string picture = "P6 64 48 255\n";
  for (int pixel = 0; pixel < 64 * 48; ++pixel) {
    picture += {static_cast<char>(pixel % 64 * 4), static_cast<char>(pixel / 64 * 5), static_cast<char>(frame * 3)};
  }
  ANNOTATE_VISUAL(picture.data(), picture.size(), ("frame " + std::to_string(frame)).c_str());
}

KEEP void compress() { work(3); }

KEEP void store_frames(int frames) {
  pthread_setname_np(pthread_self(), "store");
  CAM_VIEW_NAME(1, "Output");
  CAM_TRACK(1, 1, -1, "Card");
  for (int frame = 0; frame < frames; ++frame) {
    {
      std::unique_lock hold(queue_lock);
      queue_changed.wait(hold, [] { return queued_frames > 0; });
      ANNOTATE_COUNTER_VALUE(queue_counter, --queued_frames);
    }
    compress();
    CAM_JOB_START(1, frame, "write", 1, gator_get_time(), ANNOTATE_COLOR_CYCLE);
    usleep(1000);
    CAM_JOB_STOP(1, frame, gator_get_time());
    ANNOTATE_COUNTER_VALUE(bytes_counter, 4096);
  }
}

KEEP void run_frame(int frame) {
  ANNOTATE_SCOPE("frame");
  const bool key_frame = frame % 10 == 0;
  if (key_frame) ANNOTATE_MARKER_STR("key frame");
  decode();
  filter(key_frame);
  present(frame);
}

int main(int argc, char** argv) {
  const int frames = argc > 1 ? std::atoi(argv[1]) : 60;
  ANNOTATE_DELTA_COUNTER(bytes_counter, "Frames", "Bytes");
  ANNOTATE_ABSOLUTE_COUNTER(queue_counter, "Frames", "Queued");
  std::thread store(store_frames, frames);
  for (int frame = 0; frame < frames; ++frame) {
    run_frame(frame);
    const std::lock_guard hold(queue_lock);
    ANNOTATE_COUNTER_VALUE(queue_counter, ++queued_frames);
    queue_changed.notify_one();
  }
  store.join();
  std::printf("%d frames\n", frames);
}
