// A plan's rings and events, open.
#pragma once

#include <map>
#include <unordered_map>

#include "formats/perf/samples.hpp"
#include "local-capture/kernel/ring.hpp"
#include "local-capture/plan/plan.hpp"

namespace apdkit::recorder {

struct OpenGroup {
  const PlannedGroup* planned = nullptr;
  std::vector<OpenEvent> events;
  std::vector<perf::RunningTotal> totals;
  std::vector<uint64_t> writer_ids;
  bool paused = false;
};

struct OpenCpu {
  std::array<std::unique_ptr<Ring>, ring_kinds> rings;
  std::vector<OpenGroup> groups;  // those of one thread are in the plan's order
  bool has_program = false;
};

struct OpenFailure {
  int error = 0;
  const PlannedEvent* event = nullptr;  // none for a ring
};

class OpenPlan {
 public:
  OpenPlan(Kernel& kernel, const Board& board, Plan plan);

  // The program's events are opened for each of `threads`. A failure leaves the plan unusable.
  std::optional<OpenFailure> open(std::vector<Pid> threads);
  size_t threads_attached() const { return threads_.size(); }
  const std::map<int, size_t>& threads_refused() const { return threads_refused_; }  // by errno

  void enable_tasks();
  void enable_rest();
  void disable();
  void ask_for_occupant(Cpu cpu, bool ask);  // starts or stops the CPU's Role::occupant event, if it has one

  // A CPU's own events end when it goes offline. Its rings and the program's events stay.
  void close_cpu(Cpu cpu);
  std::optional<OpenFailure> reopen_cpu(Cpu cpu);

  // Makes the kernel write the count of what a ring has lost, which it keeps back until the next record.
  void flush_losses(Cpu cpu, RingKind kind);

  const Plan& plan() const { return plan_; }
  std::span<OpenCpu> cpus() { return cpus_; }  // by number
  const PlannedEvent* writer(uint64_t id) const;

 private:
  std::optional<OpenFailure> map_rings(Cpu cpu);
  std::optional<OpenFailure> open_group(const PlannedGroup& planned, Pid pid);
  std::optional<OpenFailure> open_groups(Cpu cpu, Pid pid);
  std::optional<OpenFailure> attach_threads();
  std::optional<OpenFailure> attach(Pid tid, std::span<const Cpu> cpus);
  void enable(bool tasks);

  Kernel& kernel_;
  perf_event_attr carrier_;
  std::vector<Cpu> present_;
  std::vector<Cpu> online_;
  Plan plan_;
  std::vector<OpenCpu> cpus_;
  std::vector<Pid> threads_;
  std::map<int, size_t> threads_refused_;
  std::unordered_map<uint64_t, const PlannedEvent*> writers_;
};

// What read() gives for an event or its group.
class Reading {
 public:
  Reading(Kernel& kernel, const OpenEvent& event, const PlannedEvent& planned, size_t group_size);
  Reading(const Reading&) = delete;
  Reading& operator=(const Reading&) = delete;

  const perf::ReadValues& values() const { return values_; }  // empty if it could not be read

 private:
  std::vector<uint8_t> bytes_;
  perf::ReadValues values_;
};

}  // namespace apdkit::recorder
