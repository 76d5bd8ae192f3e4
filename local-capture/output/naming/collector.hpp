// The thread that fetches what names the samples: build ids, binaries, kernel symbols and JIT maps.
#pragma once

#include "local-capture/output/naming/image_store.hpp"
#include "local-capture/output/naming/jit_maps.hpp"
#include "local-capture/output/naming/kernel_symbols.hpp"

namespace apdkit::recorder {

class Collector {
 public:
  Collector(const OutputOptions& options, Medium& medium, ChunkWriter& writer, Findings& findings);
  ~Collector() { stop(); }

  void start();
  void request(Needs needs);  // never waits

  // Ends the thread and does the rest on the caller's, calling `between_steps` so that findings can be written.
  void finish(const std::function<void()>& between_steps);

 private:
  void stop();
  void run();
  bool step(bool finishing);
  bool follow_jit_maps(bool finishing);

  const OutputOptions& options_;
  ChunkWriter& writer_;
  Findings& findings_;
  ImageStore images_;
  KernelSymbols kernel_;
  JitMaps jit_maps_;
  TimeNs next_jit_look_ns_ = 0;

  std::mutex mutex_;
  std::condition_variable work_;
  std::vector<Needs> requests_;
  bool stopping_ = false;
  std::thread thread_;
};

}  // namespace apdkit::recorder
