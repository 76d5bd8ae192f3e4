// session.xml: how to record. Arm's attributes keep their meanings; Arm's gatord ignores ours.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/units.hpp"

namespace apdkit::xml {

constexpr uint32_t low_rate_hz = 101;
constexpr uint32_t normal_rate_hz = 1009;
constexpr uint32_t high_rate_hz = 10007;
constexpr uint32_t max_rate_hz = 100000;
constexpr uint64_t least_bound_bytes = 64 * kib;  // below that, a capture has no room for its own description

// What the parsers below take, for messages.
constexpr const char* sample_rate_forms = "none, low, normal, high or a number of hertz up to 100000";
constexpr const char* buffer_mode_forms = "streaming, small, normal or large";
constexpr const char* size_bound_forms = "a size of at least 64K, such as 64M";
constexpr const char* keep_last_forms = "a time with its unit (30s, 10min) or a size of at least 64K (64M)";

// All but `streaming` are one-shot: the capture ends when the buffer is full.
enum class BufferMode { streaming, small, normal, large };

// The defaults are those of a file that is silent. Comments give the attributes.
struct Session {
  std::string title;
  std::string output_name;                   // target_path, as written: see capture_name()
  uint32_t sample_rate_hz = normal_rate_hz;  // sample_rate, refined by our sample_rate_hz; 0 for none
  BufferMode buffer_mode = BufferMode::streaming;
  bool call_stacks = true;                // call_stack_unwinding
  TimeNs duration_ns = 0;                 // duration, refined by our exact_duration; 0 for no limit
  std::string command;                    // capture_command: a line for sh -c, which gatord runs only when given -a
  std::string working_folder;             // capture_working_dir
  std::string user;                       // capture_user
  std::optional<bool> stop_with_command;  // stop_gator
  bool exclude_kernel = false;            // exclude_kernel_events
  bool off_cpu = false;                   // off_cpu_profiling
  std::vector<std::string> images;        // <image path>

  // Ours alone.
  std::optional<bool> system_wide;
  bool store_images = true;
  std::optional<uint64_t> image_budget_bytes;  // image_budget
  std::optional<uint64_t> max_size_bytes;      // max_size
  std::optional<TimeNs> keep_last_ns;          // keep_last, as a time
  std::optional<uint64_t> keep_last_bytes;     // keep_last, as a size
  std::optional<TimeNs> sync_interval_ns;      // sync_interval

  bool operator==(const Session&) const = default;
};

// Both throw Error. `name` is the file's, for messages.
Session parse_session(std::string_view bytes, const std::string& name);
Session read_session(const std::string& path);

std::string session_text(const Session& session);

// "none", "low", "normal", "high", or hertz up to max_rate_hz: "250", "250 Hz", "2kHz".
std::optional<uint32_t> parse_sample_rate(std::string_view text);
std::optional<BufferMode> parse_buffer_mode(std::string_view text);
std::optional<uint64_t> one_shot_bytes(BufferMode mode);  // 16, 64 or 256 MiB; nothing for streaming

// A size at which to stop or to keep: at least least_bound_bytes.
std::optional<uint64_t> parse_size_bound(std::string_view text);

// Sets one of the keep_last fields from a time or a size. False unless the unit tells which: "30s" and "64M" do, but
// not "30", nor "10m", which could be minutes.
bool parse_keep_last(std::string_view text, Session& session);

// target_path with "@F" replaced by the title and "@N" left for the next free number; "capture_@N" if there is none.
std::string capture_name(const Session& session);

}  // namespace apdkit::xml
