// A Perfetto trace: its threads, samples and scheduling. Times count from the start of the capture.
#include <algorithm>

#include "importer/export/exports.hpp"
#include "importer/export/perfetto_trace.hpp"
#include "importer/query/amounts/spread.hpp"
#include "importer/writers/encodings.hpp"

namespace apdkit::importer {
namespace perfetto {
namespace {

void add_threads(const Selection& selection, Trace& out) {
  const Profile& profile = selection.profile;
  for (ThreadIndex index = 0; index < profile.threads.size(); ++index) {
    const Thread& thread = profile.threads[index];
    const Process& process = profile.processes[thread.process];
    if (!selection.has_thread(index) || thread.tid <= 0 || process.pid <= 0) continue;
    out.add(selection.begin_ns, packet::process_tree, [&](Message& tree) {
      {
        Message entry(tree, process_tree::processes);
        entry.add_int32(tree_process::pid, process.pid);
        entry.add_string(tree_process::cmdline, process.name);
      }
      Message entry(tree, process_tree::threads);
      entry.add_int32(tree_thread::tid, thread.tid);
      entry.add_string(tree_thread::name, thread.name);
      entry.add_int32(tree_thread::tgid, process.pid);
    });
  }
}

// Defines each stack, function and image when a sample first needs it. Ids are indices plus one.
class Callstacks {
 public:
  Callstacks(const CallTree& tree, Trace& out)
      : stacks_(tree.functions.stacks),
        tree_(tree),
        out_(out),
        has_node_(tree_.size()),
        has_function_(tree.functions.size()),
        has_image_(stacks_.images.size()) {}

  uint64_t id_of(StackIndex stack, TimeNs time_ns) {
    const NodeIndex leaf = tree_.node_of(stack);
    if (std::exchange(has_node_[leaf], 1)) return leaf + 1;
    std::vector<FunctionIndex> path;
    for (NodeIndex node = leaf; node != no_index; node = tree_.parent[node]) path.push_back(tree_.key[node]);
    out_.add(time_ns, packet::interned_data, [&](Message& data) {
      for (const FunctionIndex function : path) define_function(data, function);
      Message entry(data, interned::callstacks);
      entry.add_uint64(callstack::iid, leaf + 1);
      std::for_each(path.rbegin(), path.rend(),
                    [&](FunctionIndex function) { entry.add_uint64(callstack::frame_ids, function + 1); });
    });
    return leaf + 1;
  }

 private:
  static void define_text(Message& data, int table, uint64_t id, const std::string& text) {
    Message entry(data, table);
    entry.add_uint64(interned_string::iid, id);
    entry.add_bytes(interned_string::str, text);
  }

  void define_image(Message& data, ImageIndex index) {
    if (std::exchange(has_image_[index], 1)) return;
    define_text(data, interned::mapping_paths, index + 1, stacks_.images[index].name);
    define_text(data, interned::build_ids, index + 1, bytes_of_hex(stacks_.images[index].build_id));
    Message entry(data, interned::mappings);
    for (const int field : {mapping::iid, mapping::build_id, mapping::path_string_ids})
      entry.add_uint64(field, index + 1);
  }

  void define_function(Message& data, FunctionIndex index) {
    if (std::exchange(has_function_[index], 1)) return;
    const Function& function = tree_.functions[index];
    define_image(data, function.image);
    define_text(data, interned::function_names, index + 1, function.name);
    Message entry(data, interned::frames);
    entry.add_uint64(frame::iid, index + 1);
    entry.add_uint64(frame::function_name_id, index + 1);
    entry.add_uint64(frame::mapping_id, function.image + 1);
    entry.add_uint64(frame::rel_pc, raw(function.start));
  }

  const CallStacks& stacks_;
  const CallTree& tree_;
  Trace& out_;
  std::vector<uint8_t> has_node_;
  std::vector<uint8_t> has_function_;
  std::vector<uint8_t> has_image_;
};

// Perfetto weighs every sample alike, so it gets those of one event. It draws a track for each CPU from a count that
// every sample must bear, here that of the samples themselves.
void add_samples(Analysis& analysis, Trace& out) {
  const Selection& selection = analysis.selection;
  const Profile& profile = selection.profile;
  const Samples& samples = profile.samples;
  const Measure& source = selection.weight().triggers.empty() ? selection.samples() : selection.weight();
  const std::vector<uint8_t> wanted = contexts_of(profile, source.triggers);
  out.add(selection.begin_ns, packet::defaults, [](Message& message) {
    Message of_samples(message, defaults::perf_sample);
    Message(of_samples, sample_defaults::timebase).add_string(timebase::name, "samples");
  });
  std::vector<uint64_t> taken_by_cpu(max_cpus);
  Callstacks callstacks(analysis.tree(), out);
  for (size_t row = selection.first_row; row < selection.end_row; ++row) {
    if (!wanted[samples.context[row]] || !selection.has_sample(row)) continue;
    const SampleContext& context = samples.context_of(row);
    const Thread& thread = profile.threads[context.thread];
    const uint64_t stack_id = callstacks.id_of(samples.stack[row], samples.time_ns[row]);
    out.add(samples.time_ns[row], packet::perf_sample, [&](Message& message) {
      const Cpu cpu = std::clamp(context.cpu, 0, max_cpus - 1);
      message.add_uint32(sample::cpu, cpu);
      message.add_uint64(sample::timebase_count, ++taken_by_cpu[cpu]);
      message.add_uint32(sample::pid, std::max(profile.processes[thread.process].pid, 0));
      message.add_uint32(sample::tid, std::max(thread.tid, 0));
      message.add_uint64(sample::callstack_iid, stack_id);
      message.add_enum(sample::cpu_mode, context.in_kernel ? sample::kernel_mode : sample::user_mode);
    });
  }
}

// Writes the times that threads ran as the kernel's switches. Whatever else a CPU did reads as its idle task.
class Scheduling {
 public:
  Scheduling(const Selection& selection, Trace& out) : selection_(selection), profile_(selection.profile), out_(out) {}

  void add() {
    const auto& states = profile_.states;
    std::vector<KernelState> next_state(states.size(), sleeping);
    std::vector<size_t> last_of_thread(profile_.threads.size(), states.size());
    for (size_t index = 0; index < states.size(); ++index) {
      const StateSpan& span = states[index];
      const size_t last = std::exchange(last_of_thread[span.thread], index);
      if (last == states.size() || states[last].end_ns != span.begin_ns) continue;
      next_state[last] = kernel_state(span.state);
      if (span.state == ThreadState::runnable && states[last].state != ThreadState::running) add_waking(span);
    }
    for (ThreadIndex thread = 0; thread < last_of_thread.size(); ++thread) {
      const size_t last = last_of_thread[thread];
      if (last != states.size() && profile_.threads[thread].exited) next_state[last] = dead;
    }

    std::vector<Run> last_on_cpu(max_cpus);
    for (size_t index = 0; index < states.size(); ++index) {
      const StateSpan& span = states[index];
      const Run run{&profile_.threads[span.thread], std::min(span.end_ns, selection_.end_ns), next_state[index]};
      const TimeNs begin_ns = std::max(span.begin_ns, selection_.begin_ns);
      if (span.state != ThreadState::running || span.cpu == no_cpu || run.thread->idle() || begin_ns >= run.end_ns ||
          !selection_.has_thread(span.thread) || !selection_.has_cpu(span.cpu)) {
        continue;
      }
      Run last = std::exchange(last_on_cpu[span.cpu], run);
      if (last.thread != nullptr && last.end_ns < begin_ns) {
        add_switch(span.cpu, last.end_ns, last, nullptr);
        last = {};
      }
      add_switch(span.cpu, begin_ns, last, run.thread);
    }
    for (Cpu cpu = 0; cpu < max_cpus; ++cpu) {
      if (last_on_cpu[cpu].thread != nullptr) add_switch(cpu, last_on_cpu[cpu].end_ns, last_on_cpu[cpu], nullptr);
    }
  }

 private:
  enum KernelState : uint8_t { can_run = 0, sleeping = 1, uninterruptible = 2, dead = 16 };

  static KernelState kernel_state(ThreadState state) {
    if (state == ThreadState::runnable || state == ThreadState::running) return can_run;
    return state == ThreadState::io_wait ? uninterruptible : sleeping;
  }

  struct Run {
    const Thread* thread = nullptr;  // null for the idle task
    TimeNs end_ns = 0;
    KernelState then = can_run;
  };

  static Pid tid_of(const Thread* thread) { return thread != nullptr ? thread->tid : 0; }
  static std::string name_of(const Thread* thread) { return thread != nullptr ? thread->name : "swapper"; }

  void add_ftrace(Cpu cpu, TimeNs time_ns, Pid tid, int field, const auto& fill) {
    out_.add(time_ns, packet::ftrace_events, [&](Message& events) {
      events.add_uint32(bundle::cpu, cpu);
      Message entry(events, bundle::event);
      entry.add_uint64(ftrace::timestamp, time_ns);
      entry.add_uint32(ftrace::pid, tid);
      Message message(entry, field);
      fill(message);
    });
  }

  void add_switch(Cpu cpu, TimeNs time_ns, const Run& last, const Thread* next) {
    add_ftrace(cpu, time_ns, tid_of(last.thread), ftrace::sched_switch, [&](Message& message) {
      message.add_string(sched_switch::prev_comm, name_of(last.thread));
      message.add_int32(sched_switch::prev_pid, tid_of(last.thread));
      message.add_int64(sched_switch::prev_state, last.then);
      message.add_string(sched_switch::next_comm, name_of(next));
      message.add_int32(sched_switch::next_pid, tid_of(next));
    });
  }

  void add_waking(const StateSpan& span) {
    if (!selection_.has_time(span.begin_ns) || !selection_.has_thread(span.thread)) return;
    add_ftrace(std::max(span.cpu, 0), span.begin_ns, 0, ftrace::sched_waking, [&](Message& message) {
      message.add_string(sched_waking::comm, profile_.threads[span.thread].name);
      message.add_int32(sched_waking::pid, profile_.threads[span.thread].tid);
    });
  }

  const Selection& selection_;
  const Profile& profile_;
  Trace& out_;
};

void write_trace(Analysis& analysis, Output& bytes) {
  Trace out(bytes);
  add_tracks(analysis, out);
  add_threads(analysis.selection, out);
  add_samples(analysis, out);
  Scheduling(analysis.selection, out).add();
}

bool is_trace(std::string_view start) { return start.starts_with('\n') && start.find(first_track_name) < 32; }

}  // namespace
}  // namespace perfetto

const ExportFormat perfetto_format{"perfetto", perfetto::write_trace, perfetto::is_trace};

}  // namespace apdkit::importer
