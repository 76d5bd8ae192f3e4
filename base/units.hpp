// Times and sizes as people type and read them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace apdkit {

using TimeNs = int64_t;  // a duration, or a moment counted from the start of the capture

constexpr TimeNs microsecond_ns = 1000;
constexpr TimeNs millisecond_ns = 1000 * microsecond_ns;
constexpr TimeNs second_ns = 1000 * millisecond_ns;
constexpr uint64_t kib = 1024;
constexpr uint64_t mib = 1024 * kib;
constexpr uint64_t gib = 1024 * mib;

// "1.5s", "200 ms", "10us", "5ns", "2min", "1h", "3d", in any letter case; a bare number is seconds.
std::optional<TimeNs> parse_duration(std::string_view text);

// "64M", "512 KiB", "1.5gb", in any letter case and in powers of 1024; a bare number is bytes.
std::optional<uint64_t> parse_size(std::string_view text);

std::string duration_text(TimeNs duration_ns);  // "1.50 s", "200 ms"
std::string size_text(uint64_t bytes);          // "1.50 MiB"

}  // namespace apdkit
