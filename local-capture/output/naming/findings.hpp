// What the collector has found and the recorder's loop has yet to write.
#pragma once

#include <mutex>

#include "formats/apd/record_buffer.hpp"

namespace apdkit::recorder {

class Findings {
 public:
  void put(const auto& catalogue_record) {
    const std::lock_guard lock(mutex_);
    records_.put(catalogue_record);
  }
  void tell(Notice notice) {
    const std::lock_guard lock(mutex_);
    notices_.push_back(std::move(notice));
  }

  size_t bytes() {
    const std::lock_guard lock(mutex_);
    return records_.size();
  }
  apd::RecordBuffer take_records() {
    const std::lock_guard lock(mutex_);
    return std::exchange(records_, {});
  }
  std::vector<Notice> take_notices() {
    const std::lock_guard lock(mutex_);
    return std::exchange(notices_, {});
  }

 private:
  std::mutex mutex_;
  apd::RecordBuffer records_;
  std::vector<Notice> notices_;
};

}  // namespace apdkit::recorder
