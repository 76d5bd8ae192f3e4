#include "local-capture/sources/polled/file_counter.hpp"

#include <sys/stat.h>

#include <cmath>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"
#include "cpu-db/resolve/file_pattern.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t max_counter_file_bytes = 1 * mib;

// Values are stored as integers. This is how many steps a 1 has, going by the file's first number. A small whole level,
// such as "0", may have a fraction later; a power of two keeps it exact if it never does.
double steps_for(const std::string& first_number, CounterKind kind) {
  constexpr size_t small_digits = 4;
  if (first_number.contains('.')) return 1e6;
  return kind == CounterKind::absolute && first_number.size() <= small_digits ? 1 << 16 : 1;
}

class FileCounter final : public Poller {
 public:
  FileCounter(CounterId id, std::string path, const std::string& expression) : id_(id), path_(std::move(path)) {
    if (!expression.empty()) pattern_.emplace(expression);
  }

  std::string problem() const { return pattern_ ? pattern_->problem() : ""; }

  // The part of the file's text that should be the number.
  std::optional<std::string> match(const std::string& text) const {
    return pattern_ ? pattern_->number_in(text) : std::string(trim(text));
  }

  void set_steps(double steps) { steps_ = steps; }

  std::optional<int64_t> to_raw(const std::string& number) const {
    char* end = nullptr;
    const double value = std::strtod(number.c_str(), &end) * steps_;
    if (end == number.c_str() || !(std::abs(value) < 9e18)) return std::nullopt;
    const bool split_in_two = (*end == ',' || *end == '.') && end[1] >= '0' && end[1] <= '9';  // "1,500", "1.2.3"
    if (split_in_two) return std::nullopt;
    return steps_ == 1 ? parse_integer<int64_t>(number).value_or(std::llround(value)) : std::llround(value);
  }

  void read(std::vector<PolledValue>& values) override {
    const std::optional<std::string> text = try_read_file(path_, max_counter_file_bytes);
    const std::optional<std::string> number = text ? match(*text) : std::nullopt;
    if (const auto raw = number ? to_raw(*number) : std::nullopt) values.push_back({id_, *raw});
  }

 private:
  CounterId id_;
  std::string path_;
  std::optional<cpudb::FilePattern> pattern_;
  double steps_ = 1;
};

}  // namespace

PolledCounter open_file_counter(CounterInfo info, const std::string& path, const std::string& expression) {
  auto counter = std::make_shared<FileCounter>(info.id, path, expression);
  if (const std::string problem = counter->problem(); !problem.empty()) {
    return not_collected(std::move(info), problem, cpudb::FilePattern::remedy);
  }
  if (struct stat status{}; ::stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    return not_collected(std::move(info), cat(path, " is not a regular file"), "Give the path of a file.");
  }
  const std::optional<std::string> text = try_read_file(path, max_counter_file_bytes);
  if (!text) {
    const int cause = errno;
    return not_collected(std::move(info), cat("cannot read ", path, ": ", std::strerror(cause)),
                         "Give the path of a readable file of at most 1 MiB.");
  }
  const std::optional<std::string> number = counter->match(*text);
  if (!number || !counter->to_raw(*number)) {
    return not_collected(std::move(info),
                         cat(expression.empty() ? "there is no number in " : "its regex finds no number in ", path),
                         "Give a regex whose first group matches the number, with no separators.");
  }
  const double steps = steps_for(*number, info.kind);
  counter->set_steps(steps);
  info.scale /= steps;
  return {std::move(info), std::move(counter), true};
}

}  // namespace apdkit::recorder
