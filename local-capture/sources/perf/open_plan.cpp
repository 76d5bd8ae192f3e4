#include "local-capture/sources/perf/open_plan.hpp"

#include <algorithm>
#include <cerrno>

namespace apdkit::recorder {

Reading::Reading(Kernel& kernel, const OpenEvent& event, const PlannedEvent& planned, size_t group_size)
    : bytes_(2 * sizeof(uint64_t) * (group_size + 1)) {
  ByteReader reader(ByteSpan(bytes_).first(kernel.read_event(event.fd(), bytes_)));
  values_ = {planned.attr.read_format, reader};
}

OpenPlan::OpenPlan(Kernel& kernel, const Board& board, Plan plan)
    : kernel_(kernel),
      carrier_(carrier_attr(board.perf)),
      present_(board.cpus),
      online_(board.online),
      plan_(std::move(plan)),
      cpus_(board.cpus.back() + 1) {}

std::optional<OpenFailure> OpenPlan::open(std::vector<Pid> threads) {
  threads_ = std::move(threads);
  if (plan_.groups.empty()) return std::nullopt;
  // A CPU that is offline gets its rings now too, while the memory is to be had. Old kernels refuse that.
  for (const Cpu cpu : present_) {
    const auto failure = map_rings(cpu);
    if (failure && failure->error != ENODEV) return failure;
  }
  for (const Cpu cpu : online_) {
    if (const auto failure = open_groups(cpu, no_pid)) return failure;
  }
  return attach_threads();
}

// Each ring belongs to an event of this thread that never runs, so it outlives the program and the CPU's going offline.
std::optional<OpenFailure> OpenPlan::map_rings(Cpu cpu) {
  for (size_t kind = 0; kind < ring_kinds; ++kind) {
    std::unique_ptr<Ring>& ring = cpus_[cpu].rings[kind];
    if (ring) continue;
    perf_event_attr attr = carrier_;
    attr.watermark = 1;
    attr.wakeup_watermark = plan_.ring_bytes[kind] / 4;
    OpenEvent owner(kernel_, attr, this_thread, cpu);
    if (!owner) return OpenFailure{owner.error()};
    ring = Ring::map(kernel_, std::move(owner), plan_.ring_bytes[kind]);
    if (!ring) return OpenFailure{ENOMEM};
  }
  return std::nullopt;
}

std::optional<OpenFailure> OpenPlan::open_group(const PlannedGroup& planned, Pid pid) {
  OpenCpu& cpu = cpus_[planned.cpu];
  OpenGroup& group = cpu.groups.emplace_back(OpenGroup{&planned});
  group.totals.resize(planned.events.size());
  for (const PlannedEvent& event : planned.events) {
    const int leader = group.events.empty() ? -1 : group.events.front().fd();
    const OpenEvent& opened = group.events.emplace_back(kernel_, event.attr, pid, planned.cpu, leader);
    if (!opened) return OpenFailure{opened.error(), &event};
    std::optional<RingKind> kind = ring_of(event.role);
    // Newer kernels throttle a group as a whole, and say so through its leader.
    if (!kind && event.attr.pinned != 0) kind = RingKind::samples;
    if (!kind) continue;
    // The newest event of a group is read last. The ioctl that gives an id needs Linux 3.12.
    const Reading reading(kernel_, opened, event, group.events.size());
    const size_t count = reading.values().size();
    if (count == 0 || !kernel_.redirect(opened.fd(), cpu.rings[static_cast<size_t>(*kind)]->fd())) {
      return OpenFailure{pid == no_pid ? EINVAL : ESRCH, &event};
    }
    group.writer_ids.push_back(reading.values()[count - 1].id);
    writers_[group.writer_ids.back()] = &event;
  }
  return std::nullopt;
}

// Opens all or none of a CPU's groups: its own for no_pid, else the program's.
std::optional<OpenFailure> OpenPlan::open_groups(Cpu cpu, Pid pid) {
  std::vector<OpenGroup>& groups = cpus_[cpu].groups;
  const size_t before = groups.size();
  const std::span of_cpu(std::ranges::lower_bound(plan_.groups, cpu, {}, &PlannedGroup::cpu),
                         std::ranges::upper_bound(plan_.groups, cpu, {}, &PlannedGroup::cpu));
  for (const PlannedGroup& planned : of_cpu) {
    if (planned.of_program != (pid != no_pid)) continue;
    if (planned.of_device && std::ranges::count(groups, &planned, &OpenGroup::planned) != 0) continue;
    if (const auto failure = open_group(planned, pid)) {
      groups.resize(before);
      return failure;
    }
  }
  return std::nullopt;
}

std::optional<OpenFailure> OpenPlan::attach(Pid tid, std::span<const Cpu> cpus) {
  for (const Cpu cpu : cpus) {
    if (!cpus_[cpu].rings.back()) continue;
    const auto failure = open_groups(cpu, tid);
    if (!failure) cpus_[cpu].has_program = true;
    if (failure && std::ranges::binary_search(online_, cpu)) return failure;
  }
  return std::nullopt;
}

std::optional<OpenFailure> OpenPlan::attach_threads() {
  std::vector<Pid> attached;
  for (const Pid tid : threads_) {
    const std::optional<OpenFailure> failure = attach(tid, present_);
    const int error = failure ? failure->error : 0;
    if (error == 0) {
      attached.push_back(tid);
    } else if (attached.empty() && error != ESRCH && error != EACCES && error != EPERM) {
      return failure;  // the plan is at fault, not the thread
    } else if (error != ESRCH) {
      ++threads_refused_[error];
    }
  }
  threads_ = std::move(attached);
  return std::nullopt;
}

void OpenPlan::enable(bool tasks) {
  for (const OpenCpu& cpu : cpus_) {
    for (const OpenGroup& group : cpu.groups) {
      const PlannedEvent& leader = group.planned->events.front();
      if ((leader.role == Role::tasks) == tasks && leader.attr.enable_on_exec == 0) {
        kernel_.set_enabled(group.events.front().fd(), true);
      }
    }
  }
}

void OpenPlan::enable_tasks() { enable(true); }
void OpenPlan::enable_rest() { enable(false); }

void OpenPlan::disable() {
  for (const OpenCpu& cpu : cpus_) {
    for (const OpenGroup& group : cpu.groups) kernel_.set_enabled(group.events.front().fd(), false);
  }
}

void OpenPlan::ask_for_occupant(Cpu cpu, bool ask) {
  for (OpenGroup& group : cpus_[cpu].groups) {
    if (group.planned->events.front().role != Role::occupant) continue;
    if (std::exchange(group.paused, !ask) == ask) kernel_.set_enabled(group.events.front().fd(), ask);
    return;
  }
}

// The kernel moves a device's events to another CPU, so they stay.
void OpenPlan::close_cpu(Cpu cpu) {
  const auto ends = [](const OpenGroup& group) { return !group.planned->of_program && !group.planned->of_device; };
  for (const OpenGroup& group : cpus_[cpu].groups) {
    if (!ends(group)) continue;
    for (const uint64_t id : group.writer_ids) writers_.erase(id);
  }
  std::erase_if(cpus_[cpu].groups, ends);
}

std::optional<OpenFailure> OpenPlan::reopen_cpu(Cpu cpu) {
  if (plan_.groups.empty()) return std::nullopt;
  std::vector<OpenGroup>& groups = cpus_[cpu].groups;
  const size_t before = groups.size();
  std::optional<OpenFailure> failure = map_rings(cpu);
  if (!failure) failure = open_groups(cpu, no_pid);
  if (!failure && !std::exchange(cpus_[cpu].has_program, true)) {
    for (const Pid tid : threads_) open_groups(cpu, tid);  // some may have exited
  }
  for (size_t index = before; index < groups.size(); ++index) kernel_.set_enabled(groups[index].events[0].fd(), true);
  return failure;
}

void OpenPlan::flush_losses(Cpu cpu, RingKind kind) {
  perf_event_attr attr = carrier_;
  attr.comm = 1;
  attr.disabled = 0;
  const OpenEvent event(kernel_, attr, this_thread, cpu);
  if (event && kernel_.redirect(event.fd(), cpus_[cpu].rings[static_cast<size_t>(kind)]->fd())) {
    kernel_.run_on({&cpu, 1}, [this] { kernel_.announce(); });
  }
}

const PlannedEvent* OpenPlan::writer(uint64_t id) const {
  const auto found = writers_.find(id);
  return found == writers_.end() ? nullptr : found->second;
}

}  // namespace apdkit::recorder
