// Who is at the other end of a connection, and how much that process may still send.
#pragma once

#include <map>

#include "formats/annotate/decoder.hpp"

namespace apdkit::recorder {

class Senders {
 public:
  // For each process. It may save up one second's worth.
  static constexpr int64_t messages_per_second = 1'000'000;
  static constexpr int64_t bytes_per_second = 32 * mib;

  // No thread has such an id, since the kernel's end below it.
  static constexpr Pid first_stand_in_tid = 1 << 22;

  // `pid` is the kernel's word on the peer.
  annotate::Sender sender(Pid pid);

  void top_up(TimeNs now_ns);

 private:
  Task identify(Pid pid, Task claimed);

  std::map<Pid, std::shared_ptr<annotate::Allowance>> allowances_;
  TimeNs topped_up_ns_ = 0;
  uint32_t stand_ins_ = 0;
};

}  // namespace apdkit::recorder
