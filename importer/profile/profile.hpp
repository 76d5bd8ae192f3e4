// The one model that every view, export and page is a function of. All of its text is printable UTF-8.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/stream/records.hpp"
#include "importer/profile/call_stacks.hpp"
#include "importer/profile/packed_column.hpp"

namespace apdkit::importer {

using ThreadIndex = uint32_t;
using ProcessIndex = uint32_t;
using CounterIndex = uint32_t;

struct Process {
  Pid pid = no_pid;
  std::string name;
};

// A tid that is used again is another thread. A thread has the last name that it bore.
struct Thread {
  Pid tid = no_pid;
  ProcessIndex process = 0;
  std::string name;
  uint64_t deepest_stack_bytes = 0;  // the sum of the unwound user frames of `deepest_stack`
  StackIndex deepest_stack = no_index;
  bool exited = false;

  bool idle() const { return tid == 0; }
};

// What a sample shares with many others, stored once.
struct SampleContext {
  ThreadIndex thread = 0;
  Cpu cpu = no_cpu;
  CounterIndex event = 0;
  bool in_kernel = false;
  bool whole = false;    // its stack reaches the thread's entry
  bool guessed = false;  // its stack has a frame that could not be checked

  bool operator==(const SampleContext&) const = default;
};

// One row for each sample of running code, in order of time.
struct Samples {
  Column<TimeNs> time_ns;
  Column<StackIndex> stack;
  PackedColumn context;     // an index into `contexts`
  PackedColumn counted_ns;  // the running time before it that its counts cover; empty if no sample has counts
  std::vector<SampleContext> contexts;

  size_t size() const { return time_ns.size(); }
  const SampleContext& context_of(size_t row) const { return contexts[context[row]]; }
};

// A counter's value outside any sample. A delta is spread evenly over its span, or falls at `end_ns` if that is empty.
// A level holds throughout its span; time that no span covers has no data.
struct Reading {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  double value = 0;  // raw, but scaled up for multiplexing
  Cpu cpu = no_cpu;
  ThreadIndex thread = no_index;
  bool whole_process = false;  // the value is that of the thread's process
};

struct CpuSpan {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  Cpu cpu = no_cpu;
};

// One part of a figure: see CounterInfo for how parts with one name combine. Multiply values by `info.scale`.
// The total of a delta or sampled counter is the sum of `at_sample` and `readings`.
struct Counter {
  CounterInfo info;
  PackedColumn at_sample;    // a row for each sample, or empty; for a sampled counter, its own samples' periods
  Column<Reading> readings;  // in order of `end_ns`
  std::vector<CpuSpan> unreadable;
  uint64_t samples = 0;  // how many it triggered
  double coverage = 1;   // the share of the time that a multiplexed counter was counting
};

// A time that a thread spent in one state. Time that no span covers is unknown.
struct StateSpan {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  ThreadIndex thread = 0;
  Cpu cpu = no_cpu;
  StackIndex stack = no_index;  // where it blocked, if that was recorded
  ThreadState state = ThreadState::running;
};

enum class NoteKind : uint8_t { marker, text, region, image, job, activity };

// An annotation with its beginning and end joined. Markers and images take no time.
struct Note {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  ThreadIndex thread = 0;
  uint32_t text = 0;  // an index into Notes::texts
  uint32_t lane = 0;  // likewise: "GROUP / CHANNEL", "VIEW / TRACK", or the empty text
  uint32_t rgb = no_index;
  uint32_t image = no_index;  // an index into Notes::images
  uint16_t depth = 0;         // of a region, within others of its thread
  NoteKind kind = NoteKind::marker;
  bool partial = false;  // the capture lacks its beginning or its end, so it stops where its thread or the data does
};

struct Notes {
  Column<Note> all;  // in order of `begin_ns`
  std::vector<std::string> texts;
  std::vector<std::vector<uint8_t>> images;  // files as the program sent them
};

struct LostSpan {
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  Cpu cpu = no_cpu;
  LossKind kind = LossKind::samples;
  uint64_t count = 0;
  std::string cause;
};

// All that qualifies the figures.
struct Quality {
  std::vector<LostSpan> losses;
  std::vector<Notice> notices;
  uint64_t whole_stacks = 0;
  uint64_t cut_stacks = 0;
  uint64_t guessed_stacks = 0;
  std::map<std::string, uint64_t> cut_stacks_by_cause;
};

struct Profile {
  Description description;
  Ending ending;  // every time in the profile lies within [begin_ns, end_ns]
  std::vector<ClockPair> clocks;
  Quality quality;

  std::vector<Process> processes;
  std::vector<Thread> threads;
  std::vector<Counter> counters;  // in order of definition; the first with samples is the default weight
  Samples samples;
  CallStacks stacks;
  Column<StateSpan> states;  // in order of `end_ns`
  std::vector<CpuSpan> offline;
  Notes notes;
};

}  // namespace apdkit::importer
