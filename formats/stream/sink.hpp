#pragma once

#include "formats/stream/records.hpp"

namespace apdkit {

// Takes a capture's records. By default it ignores them.
//
// The Description comes first and the Ending last. A counter is defined before its first use; defining it again
// replaces the definition. ThreadName, Fork, Exit, Mapping, MappingsLost, Sample and StateChange come in order of time
// among themselves. The others may come late and out of order, except that one thread's annotations keep theirs.
class RecordSink {
 public:
  virtual ~RecordSink() = default;

  virtual void add(const Description&) {}
  virtual void add(const CounterInfo&) {}
  virtual void add(const ThreadName&) {}
  virtual void add(const Fork&) {}
  virtual void add(const Exit&) {}
  virtual void add(const Mapping&) {}
  virtual void add(const MappingsLost&) {}
  virtual void add(const StoredImage&) {}
  virtual void add(const KernelImage&) {}
  virtual void add(const KernelSymbol&) {}
  virtual void add(const JitMap&) {}
  virtual void add(const Sample&) {}
  virtual void add(const Counts&) {}
  virtual void add(const StateChange&) {}
  virtual void add(const CpuState&) {}
  virtual void add(const ClockPair&) {}
  virtual void add(const Annotation&) {}
  virtual void add(const Loss&) {}
  virtual void add(const Notice&) {}
  virtual void add(const Ending&) {}
};

}  // namespace apdkit
