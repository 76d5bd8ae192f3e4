// The attributes that gatord reads in the files that people write.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace apdkit::xml {

class Document;

constexpr std::string_view session_attributes[] = {"title",
                                                   "target_path",
                                                   "sample_rate",
                                                   "sample_rate_hz",
                                                   "buffer_mode",
                                                   "call_stack_unwinding",
                                                   "duration",
                                                   "exact_duration",
                                                   "capture_command",
                                                   "capture_working_dir",
                                                   "capture_user",
                                                   "stop_gator",
                                                   "exclude_kernel_events",
                                                   "off_cpu_profiling",
                                                   "system_wide",
                                                   "store_images",
                                                   "image_budget",
                                                   "max_size",
                                                   "keep_last",
                                                   "sync_interval"};
constexpr std::string_view entry_attributes[] = {"counter", "event", "count", "if_present"};
constexpr std::string_view event_attributes[] = {
    "event",      "mnemonic", "title", "description", "counter",    "name", "aliases", "units",
    "multiplier", "class",    "path",  "regex",       "tracepoint", "pmu",  "terms",   "option_set"};

// The attributes and elements of a session, configuration or events file that mean nothing here or to Arm's tools:
// "s.xml:1:10: <session> has no attribute 'rate'".
std::vector<std::string> ignored_parts(const Document& document);

}  // namespace apdkit::xml
