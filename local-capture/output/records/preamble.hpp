// What every segment begins with, so that it can be read alone: the description, counters, documents and notices.
#pragma once

#include <algorithm>
#include <map>

#include "formats/apd/record_buffer.hpp"

namespace apdkit::recorder {

class Preamble {
 public:
  // Something that never changes.
  void add(const auto& catalogue_record) {
    constexpr size_t most_bytes = 256 * kib;  // a run of days must not make it grow without end
    if (fixed_.size() < most_bytes) fixed_.put(catalogue_record);
  }
  void add(const CounterInfo& counter) { counters_[counter.id] = counter; }

  apd::Bytes payload() const {
    apd::RecordBuffer counters;
    for (const auto& [id, counter] : counters_) counters.put(counter);
    apd::Bytes bytes(fixed_.bytes().begin(), fixed_.bytes().end());
    bytes.insert(bytes.end(), counters.bytes().begin(), counters.bytes().end());
    return bytes;
  }

 private:
  apd::RecordBuffer fixed_;
  std::map<CounterId, CounterInfo> counters_;
};

}  // namespace apdkit::recorder
