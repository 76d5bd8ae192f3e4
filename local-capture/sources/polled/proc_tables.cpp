#include "local-capture/sources/polled/proc_tables.hpp"

#include <unistd.h>

#include <algorithm>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/kernel/own_process.hpp"

namespace apdkit::recorder {
namespace {

using Fields = std::vector<std::string_view>;
using Emit = std::function<void(std::string_view id, PolledValue value)>;
using Parser = void (*)(const Fields& lines, const std::string& root, const Emit& emit);

int64_t number(std::string_view field) { return static_cast<int64_t>(parse_integer<uint64_t>(field).value_or(0)); }
uint64_t part_named(std::string_view name) { return std::hash<std::string_view>{}(name); }

void parse_stat(const Fields& lines, const std::string& /*root*/, const Emit& emit) {
  for (const std::string_view line : lines) {
    if (line.starts_with("ctxt ")) emit("switches", {.raw = number(line.substr(5))});
    if (!line.starts_with("cpu")) continue;
    const Fields field = words(line);  // cpuN user nice system idle iowait irq softirq
    const auto cpu = parse_integer<Cpu>(field[0].substr(3));
    if (!cpu || field.size() < 8) continue;
    emit("cpu_user", {.raw = number(field[1]) + number(field[2]), .cpu = *cpu});
    emit("cpu_system", {.raw = number(field[3]) + number(field[6]) + number(field[7]), .cpu = *cpu});
  }
}

// A heading of CPUs, then a line for each source with a column for each CPU. The kernel keeps each cell in 32 bits.
void parse_cpu_columns(const Fields& lines, std::string_view id, const Emit& emit) {
  const Fields heading = words(lines[0]);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const Fields field = words(line);
    if (field.size() <= heading.size()) continue;  // error counts, which belong to no CPU
    for (size_t column = 0; column < heading.size(); ++column) {
      const auto cpu =
          heading[column].starts_with("CPU") ? parse_integer<Cpu>(heading[column].substr(3)) : std::nullopt;
      if (cpu) emit(id, {.raw = number(field[column + 1]), .cpu = *cpu, .part = part_named(field[0])});
    }
  }
}

void parse_interrupts(const Fields& lines, const std::string& /*root*/, const Emit& emit) {
  parse_cpu_columns(lines, "irq", emit);
}

void parse_softirqs(const Fields& lines, const std::string& /*root*/, const Emit& emit) {
  parse_cpu_columns(lines, "softirq", emit);
}

void parse_meminfo(const Fields& lines, const std::string& /*root*/, const Emit& emit) {
  constexpr std::pair<std::string_view, std::string_view> figures[] = {{"MemTotal:", ""},
                                                                       {"MemFree:", "mem_free"},
                                                                       {"Buffers:", "mem_buffers"},
                                                                       {"Cached:", "mem_cached"},
                                                                       {"Slab:", "mem_slab"}};
  int64_t total_kib = 0;  // the file's first line
  for (const std::string_view line : lines) {
    for (const auto& [key, id] : figures) {
      if (line.size() <= key.size() || line[key.size() - 1] != ':' || !line.starts_with(key)) continue;
      const int64_t size_kib = number(line.substr(key.size(), line.rfind(" kB") - key.size()));
      if (id.empty()) total_kib = size_kib;
      if (id == "mem_free") emit("mem_used", {.raw = total_kib - size_kib});
      emit(id, {.raw = size_kib});
    }
  }
}

void parse_diskstats(const Fields& lines, const std::string& root, const Emit& emit) {
  for (const std::string_view line : lines) {
    const Fields field = words(line);  // major minor name reads merged sectors ms writes merged sectors
    // Partitions, loop devices and volumes would count the same bytes again; only real disks have a device.
    if (field.size() < 10 || !path_exists(cat(root, "/sys/block/", field[2], "/device"))) continue;
    emit("disk_read", {.raw = number(field[5]), .part = part_named(field[2])});
    emit("disk_write", {.raw = number(field[9]), .part = part_named(field[2])});
  }
}

void parse_net_dev(const Fields& lines, const std::string& /*root*/, const Emit& emit) {
  for (const std::string_view line : lines) {
    const size_t colon = line.rfind(':');
    const Fields field = colon == line.npos ? Fields{} : words(line.substr(colon + 1));
    if (field.size() < 9) continue;
    const uint64_t part = part_named(trim(line.substr(0, colon)));
    emit("net_rx", {.raw = number(field[0]), .part = part});
    emit("net_tx", {.raw = number(field[8]), .part = part});
  }
}

struct Table {
  std::string_view path;
  Parser parse;
  std::string_view ids;
  double scale;  // 0: the kernel's clock tick
};

constexpr Table tables[] = {
    {"/proc/stat", parse_stat, "cpu_user cpu_system", 0},
    {"/proc/stat", parse_stat, "switches", 1},
    {"/proc/interrupts", parse_interrupts, "irq", 1},
    {"/proc/softirqs", parse_softirqs, "softirq", 1},
    {"/proc/meminfo", parse_meminfo, "mem_used mem_free mem_buffers mem_cached mem_slab", 1024},
    {"/proc/diskstats", parse_diskstats, "disk_read disk_write", 512},
    {"/proc/net/dev", parse_net_dev, "net_rx net_tx", 1},
};

}  // namespace

class ProcFile final : public Poller {
 public:
  ProcFile(const Table& table, std::string root) : table_(table), root_(std::move(root)) {}

  // Gives the reason if the file does not offer the counter.
  std::optional<std::string> want(std::string_view id, CounterId counter) {
    bool offered = false;
    if (!parse([&](std::string_view each, const PolledValue&) { offered = offered || each == id; })) {
      return cat("cannot read ", table_.path, ": ", std::strerror(errno));
    }
    if (!offered) return cat(table_.path, " has no such figure on this board");
    wanted_.emplace_back(id, counter);
    return std::nullopt;
  }

  void read(std::vector<PolledValue>& values) override {
    parse([&](std::string_view id, PolledValue value) {
      for (const auto& [wanted_id, counter] : wanted_) {
        value.counter = counter;
        if (id == wanted_id) values.push_back(value);
      }
    });
  }

 private:
  // The file stays open: the kernel makes its text afresh for each read from the start.
  bool parse(const Emit& emit) {
    if (!file_) file_ = open_to_read(cat(root_, table_.path));
    if (!file_) return false;
    size_t size = 0;
    while ((size = read_at(file_.get(), 0, text_)) == text_.size()) text_.resize(2 * size);
    if (errno != 0) return false;
    table_.parse(split(as_text({text_.data(), size}), '\n'), root_, emit);
    if (!descriptor_is_spare(file_.get())) file_.reset();
    return true;
  }

  const Table& table_;
  std::string root_;
  UniqueFd file_;
  std::vector<uint8_t> text_ = std::vector<uint8_t>(4 * kib);
  std::vector<std::pair<std::string, CounterId>> wanted_;
};

std::optional<PolledCounter> ProcTables::open(std::string_view id, CounterInfo info) {
  for (const Table& table : tables) {
    if (std::ranges::count(words(table.ids), id) == 0) continue;
    std::shared_ptr<ProcFile>& file = files_[table.path];
    if (!file) file = std::make_shared<ProcFile>(table, root_);
    if (auto why = file->want(id, info.id)) {
      return not_collected(std::move(info), std::move(*why),
                           "Check that /proc and /sys are mounted, and that the board has such a device.");
    }
    info.scale = table.scale != 0 ? table.scale : 1.0 / static_cast<double>(::sysconf(_SC_CLK_TCK));
    return PolledCounter{std::move(info), file};
  }
  return std::nullopt;
}

}  // namespace apdkit::recorder
