// Requests for counters, as they are typed on a command line.
#include "base/error.hpp"
#include "base/text.hpp"
#include "cpu-db/resolve/resolve.hpp"
#include "cpu-db/resolve/slots.hpp"

namespace apdkit::cpudb {
namespace {

CounterRequest parse_request(std::string_view text) {
  const size_t colon = text.find(':');
  if (colon == std::string::npos || !parse_slot(text.substr(0, colon))) return {.counter = std::string(text)};
  // As in Arm's -C, and unlike in its files, a code is decimal unless it cannot be.
  const std::string_view code = text.substr(colon + 1);
  std::optional<uint64_t> event = parse_integer<uint64_t>(code);
  if (!event) event = parse_integer<uint64_t>(code, 16);
  if (!event) throw Error(cat("'", code, "' in '", text, "' is not an event code, such as 0x17"), ExitStatus::usage);
  return {.counter = std::string(text.substr(0, colon)), .event = event};
}

// The length of the first name. A comma in PMU/reads,port=2/ is part of it; one after sched/sched_switch is not.
size_t first_name_length(std::string_view list) {
  const auto end_from = [&](size_t at) { return std::min(list.find_first_of(", \t\r\n", at), list.size()); };
  const size_t opening = list.substr(0, end_from(0)).find('/');
  const size_t closing = opening == std::string::npos ? opening : list.find('/', opening + 1);
  return closing != std::string::npos && end_from(closing) == closing + 1 ? closing + 1 : end_from(0);
}

std::optional<uint64_t> parse_period(std::string_view text) {
  const size_t suffix = text.empty() ? std::string::npos : std::string_view("kmg").find(lower(text).back());
  if (suffix == std::string::npos) return parse_integer<int64_t>(text);
  const std::optional<uint32_t> count = parse_integer<uint32_t>(text.substr(0, text.size() - 1));
  constexpr uint64_t factors[] = {1000, 1000000, 1000000000};
  return count ? std::optional(*count * factors[suffix]) : std::nullopt;
}

}  // namespace

std::vector<CounterRequest> default_requests() { return {{.counter = "overview", .if_present = true}}; }

std::vector<CounterRequest> parse_counter_list(std::string_view list) {
  std::vector<CounterRequest> requests;
  while (!list.empty()) {
    const size_t length = first_name_length(list);
    if (length > 0) requests.push_back(parse_request(list.substr(0, length)));
    list.remove_prefix(std::max<size_t>(length, 1));
  }
  return requests;
}

CounterRequest parse_sample_request(std::string_view text) {
  text = trim(text);
  const size_t colon = text.rfind(':');
  const std::string_view tail = colon == std::string::npos ? "" : trim(text.substr(colon + 1));
  const bool is_code = colon != std::string::npos && parse_slot(text.substr(0, colon));
  const bool has_period = !is_code && tail.find_first_of("-0123456789") == 0;
  CounterRequest request = parse_request(has_period ? trim(text.substr(0, colon)) : text);
  const std::optional<uint64_t> period = has_period ? parse_period(tail) : suitable_period;
  if (!period || *period == 0 || tail.starts_with('-')) {
    throw Error(cat("'", tail, "' in '", text, "' is not a number of events, such as 100000 or 100k"),
                ExitStatus::usage);
  }
  request.sample_period = *period;
  return request;
}

}  // namespace apdkit::cpudb
