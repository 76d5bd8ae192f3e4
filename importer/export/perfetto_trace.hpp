// The packets of a Perfetto trace, and the field numbers of the part of its schema that apd writes.
#pragma once

#include <protozero/pbf_writer.hpp>

#include "importer/views/analysis.hpp"
#include "importer/writers/output.hpp"

namespace apdkit::importer::perfetto {

using Message = protozero::pbf_writer;

// clang-format off
namespace trace { enum { packet = 1 }; }
namespace packet {
enum { ftrace_events = 1, process_tree = 2, timestamp = 8, sequence_id = 10, track_event = 11, interned_data = 12,
       sequence_flags = 13, defaults = 59, track_descriptor = 60, perf_sample = 66 };
enum { state_cleared = 1, needs_state = 2 };
}
namespace process_tree { enum { processes = 1, threads = 2 }; }
namespace tree_process { enum { pid = 1, cmdline = 3 }; }
namespace tree_thread { enum { tid = 1, name = 2, tgid = 3 }; }
namespace track { enum { uuid = 1, name = 2, process = 3, thread = 4, parent_uuid = 5, counter = 8 }; }
namespace process_track { enum { pid = 1, process_name = 6 }; }
namespace thread_track { enum { pid = 1, tid = 2, thread_name = 5 }; }
namespace counter_track { enum { unit_name = 6 }; }
namespace event {
enum { type = 9, track_uuid = 11, categories = 22, name = 23, double_counter_value = 44 };
enum Type { slice_begin = 1, slice_end = 2, instant = 3, counter = 4 };
}
namespace interned { enum { function_names = 5, frames = 6, callstacks = 7, build_ids = 16, mapping_paths = 17, mappings = 19 }; }
namespace interned_string { enum { iid = 1, str = 2 }; }
namespace mapping { enum { iid = 1, build_id = 2, path_string_ids = 7 }; }
namespace frame { enum { iid = 1, function_name_id = 2, mapping_id = 3, rel_pc = 4 }; }
namespace callstack { enum { iid = 1, frame_ids = 2 }; }
namespace sample {
enum { cpu = 1, pid = 2, tid = 3, callstack_iid = 4, cpu_mode = 5, timebase_count = 6 };
enum { kernel_mode = 1, user_mode = 2 };
}
namespace defaults { enum { perf_sample = 12 }; }
namespace sample_defaults { enum { timebase = 1 }; }
namespace timebase { enum { name = 10 }; }
namespace bundle { enum { cpu = 1, event = 2 }; }
namespace ftrace { enum { timestamp = 1, pid = 2, sched_switch = 4, sched_waking = 20 }; }
namespace sched_switch { enum { prev_comm = 1, prev_pid = 2, prev_state = 4, next_comm = 5, next_pid = 6 }; }
namespace sched_waking { enum { comm = 1, pid = 2 }; }
// clang-format on

class Trace {
 public:
  explicit Trace(Output& out) : out_(out) {}

  // Writes a packet whose `field` is the message that `fill` makes.
  void add(TimeNs time_ns, int field, const auto& fill) {
    bytes_.clear();
    {
      Message file(bytes_);
      Message whole(file, trace::packet);
      whole.add_uint64(packet::timestamp, time_ns);
      whole.add_uint32(packet::sequence_id, 1);
      whole.add_uint32(packet::sequence_flags, std::exchange(flags_, packet::needs_state));
      Message message(whole, field);
      fill(message);
    }
    out_ << bytes_;
  }

  // Returns the new track's id. `describe` adds to its descriptor.
  uint64_t add_track(const std::string& name, uint64_t parent, const auto& describe) {
    add(0, packet::track_descriptor, [&](Message& message) {
      message.add_uint64(track::uuid, ++tracks_);
      if (!name.empty()) message.add_string(track::name, name);
      if (parent != 0) message.add_uint64(track::parent_uuid, parent);
      describe(message);
    });
    return tracks_;
  }
  uint64_t add_track(const std::string& name, uint64_t parent = 0) {
    return add_track(name, parent, [](Message&) {});
  }

 private:
  Output& out_;
  std::string bytes_;
  uint32_t flags_ = packet::state_cleared;
  uint64_t tracks_ = 0;
};

constexpr std::string_view first_track_name = "Capture quality (apd)";

// Quality, counters and annotations.
void add_tracks(Analysis& analysis, Trace& out);

}  // namespace apdkit::importer::perfetto
