#include "importer/read/kernel/time_order.hpp"

#include <algorithm>
#include <utility>

namespace apdkit::importer {

uint64_t TimeOrder::push(perf::Record record, const std::shared_ptr<RecordStorage>& storage, Cpu cpu) {
  const uint64_t own_time = events_.time_of(record);
  const uint64_t time = own_time == 0 ? pushed_time_ : own_time;
  if (time >= pushed_time_ && storage == open_.storage && record.bytes.data() == std::to_address(open_.bytes.end())) {
    open_.bytes = {open_.bytes.data(), open_.bytes.size() + record.bytes.size()};
  } else {
    close_run();
    open_ = {time, open_.number + 1, record.bytes, storage, cpu};
  }
  pushed_time_ = time;
  latest_time_ = std::max(latest_time_, time);
  return own_time;
}

void TimeOrder::close_run() {
  if (open_.bytes.empty()) return;
  runs_.push_back(std::exchange(open_, {.number = open_.number}));
  std::ranges::push_heap(runs_, later);
}

void TimeOrder::deliver_run(Run& run, uint64_t until, const Run* next) {
  const uint8_t* const start = run.bytes.data();
  const auto first_record = [&run] { return perf::Record{run.bytes.first(perf::record_size(run.bytes.data()))}; };
  // In pieces, so that a mapped file can let go of what has been read.
  while (run.bytes.data() - start < static_cast<ptrdiff_t>(mib)) {
    const perf::Record record = first_record();
    delivered_time_ = std::max(delivered_time_, run.time);
    deliver_(record, delivered_time_, run.cpu);
    run.bytes = run.bytes.subspan(record.bytes.size());
    if (run.bytes.empty()) break;
    run.time = std::max(run.time, events_.time_of(first_record()));
    if (run.time > until || (next != nullptr && later(run, *next))) break;
  }
  run.storage->was_read_again({start, run.bytes.data()});
}

void TimeOrder::deliver_until(uint64_t time) {
  close_run();
  while (!runs_.empty() && runs_.front().time <= time) {
    std::ranges::pop_heap(runs_, later);
    deliver_run(runs_.back(), time, runs_.size() > 1 ? &runs_.front() : nullptr);
    if (runs_.back().bytes.empty()) {
      runs_.pop_back();
    } else {
      std::ranges::push_heap(runs_, later);
    }
  }
}

void TimeOrder::deliver_earlier_half() {
  close_run();
  if (runs_.empty()) return;
  std::vector<uint64_t> times;
  times.reserve(runs_.size());
  for (const Run& run : runs_) times.push_back(run.time);
  const auto middle = times.begin() + std::ssize(times) / 2;
  std::ranges::nth_element(times, middle);
  deliver_until(*middle);
}

}  // namespace apdkit::importer
