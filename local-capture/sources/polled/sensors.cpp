#include "local-capture/sources/polled/sensors.hpp"

#include <algorithm>
#include <cstring>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

constexpr uint64_t max_attribute_bytes = 64 * kib;

std::string attribute_text(const std::string& path) {
  return std::string(trim(try_read_file(path, max_attribute_bytes).value_or("")));
}

std::optional<int64_t> attribute_number(const std::string& path) {
  errno = EINVAL;  // stands if the file can be read but holds no number
  return parse_integer<int64_t>(attribute_text(path));
}

class NumberFiles final : public Poller {
 public:
  void add(std::string path, PolledValue blank) { files_.emplace_back(std::move(path), blank); }

  void read(std::vector<PolledValue>& values) override {
    for (auto [path, value] : files_) {
      if (const auto raw = attribute_number(path)) {
        value.raw = *raw;
        values.push_back(value);
      }
    }
  }

 private:
  std::vector<std::pair<std::string, PolledValue>> files_;
};

class FixedLevels final : public Poller {
 public:
  explicit FixedLevels(std::vector<PolledValue> levels) : levels_(std::move(levels)) {}
  void read(std::vector<PolledValue>& values) override { values.insert(values.end(), levels_.begin(), levels_.end()); }

 private:
  std::vector<PolledValue> levels_;
};

struct Quantity {
  std::string_view prefix;  // of hwmon's files
  std::string_view title;
  std::string_view unit;
  double scale;
  CounterKind kind = CounterKind::absolute;
};

constexpr Quantity temperature{"temp", "Temperature", "°C", 1e-3};
constexpr Quantity energy{"energy", "Energy", "J", 1e-6, CounterKind::delta};
constexpr Quantity hwmon_quantities[] = {{"in", "Voltage", "V", 1e-3},
                                         {"curr", "Current", "A", 1e-3},
                                         {"power", "Power", "W", 1e-6},
                                         {"fan", "Fan speed", "rpm", 1},
                                         temperature,
                                         energy};

struct Sensor {
  std::string label;
  std::string path;
  Quantity quantity;
  int64_t wraps_at = 0;
};

std::vector<Sensor> thermal_zones(const std::string& folder) {
  std::vector<Sensor> sensors;
  for (const std::string& zone : list_folder(folder)) {
    if (!zone.starts_with("thermal_zone")) continue;
    const std::string type = attribute_text(cat(folder, zone, "/type"));
    sensors.push_back({type.empty() ? zone : type, cat(folder, zone, "/temp"), temperature});
  }
  return sensors;
}

void add_hwmon_channels(const std::string& folder, std::vector<Sensor>& sensors) {
  const std::string chip = attribute_text(folder + "name");
  for (const std::string& file : list_folder(folder)) {
    const std::string channel = file.substr(0, file.find('_'));
    const bool only_an_average = file == channel + "_average" && !path_exists(cat(folder, channel, "_input"));
    if (file != channel + "_input" && !only_an_average) continue;
    for (const Quantity& quantity : hwmon_quantities) {
      if (channel.substr(0, channel.find_first_of("0123456789")) != quantity.prefix) continue;
      const std::string label = attribute_text(cat(folder, channel, "_label"));
      sensors.push_back({cat(chip, ' ', channel, label.empty() ? "" : " ", label), folder + file, quantity});
    }
  }
}

std::vector<Sensor> hwmon_channels(const std::string& folder) {
  std::vector<Sensor> sensors;
  for (const std::string& chip : list_folder(folder)) {
    // Older drivers keep their files with the device.
    const bool own_files = path_exists(cat(folder, chip, "/name"));
    add_hwmon_channels(cat(folder, chip, own_files ? "/" : "/device/"), sensors);
  }
  return sensors;
}

std::vector<Sensor> powercap_zones(const std::string& folder) {
  std::vector<Sensor> sensors;
  for (const std::string& zone : list_folder(folder)) {
    const std::string path = cat(folder, zone, "/energy_uj");
    if (!path_exists(path)) continue;
    sensors.push_back({attribute_text(cat(folder, zone, "/name")), path, energy,
                       attribute_number(cat(folder, zone, "/max_energy_range_uj")).value_or(0)});
  }
  return sensors;
}

struct Family {
  std::string_view id;
  std::string_view folder;
  std::vector<Sensor> (*find)(const std::string& folder);
  std::string_view kernel_option;
};

constexpr Family families[] = {{"temperature", "/sys/class/thermal/", thermal_zones, "CONFIG_THERMAL"},
                               {"hwmon", "/sys/class/hwmon/", hwmon_channels, "CONFIG_HWMON"},
                               {"powercap", "/sys/class/powercap/", powercap_zones, "CONFIG_POWERCAP"}};

// A name that is easy to type after --counter.
std::string counter_name(std::string_view family, std::string_view label) {
  std::string name = lower(cat(family, '_', trim(label)));
  for (char& letter : name) {
    if ((letter < 'a' || letter > 'z') && (letter < '0' || letter > '9')) letter = '_';
  }
  return name;
}

PolledCounter open_sensor(const Sensor& sensor, CounterInfo info) {
  info.title = cat(sensor.quantity.title, ": ", sensor.label);
  info.unit = sensor.quantity.unit;
  info.scale = sensor.quantity.scale;
  info.kind = sensor.quantity.kind;
  if (!attribute_number(sensor.path)) {
    const int cause = errno;
    return not_collected(std::move(info), cat("cannot read ", sensor.path, ": ", std::strerror(cause)),
                         cause == EACCES ? "Record as root." : "Check the sensor's driver in dmesg.");
  }
  auto poller = std::make_shared<NumberFiles>();
  poller->add(sensor.path, {.counter = info.id, .wraps_at = sensor.wraps_at});
  return {std::move(info), std::move(poller), true};
}

}  // namespace

std::vector<PolledCounter> open_sensors(std::string_view id, const CounterInfo& family, const std::string& system_root,
                                        CounterIds& ids) {
  const auto* const kind = std::ranges::find(families, id, &Family::id);
  if (kind == std::end(families)) return {};
  std::vector<PolledCounter> counters;
  std::map<std::string, int> uses_of_name;  // counters of one name would be added up
  for (const Sensor& sensor : kind->find(cat(system_root, kind->folder))) {
    CounterInfo info = family;
    info.id = ids.next();
    info.name = counter_name(id, sensor.label);
    if (const int use = ++uses_of_name[info.name]; use > 1) info.name += cat('.', use);
    counters.push_back(open_sensor(sensor, std::move(info)));
  }
  if (counters.empty()) {
    counters.push_back(not_collected(family, cat("there is no sensor in ", kind->folder),
                                     cat("Build the kernel with ", kind->kernel_option, " and the sensor's driver.")));
  }
  return counters;
}

PolledCounter open_cpu_frequency(CounterInfo info, const std::string& system_root, std::span<const Cpu> cpus) {
  auto scaled = std::make_shared<NumberFiles>();
  std::vector<PolledValue> fixed;
  bool has_driver = false;
  for (const Cpu cpu : cpus) {
    const std::string folder = cat(system_root, "/sys/devices/system/cpu/cpu", cpu);
    const std::string path = folder + "/cpufreq/scaling_cur_freq";
    has_driver = has_driver || attribute_number(path);
    scaled->add(path, {.counter = info.id, .cpu = cpu});
    int64_t hertz = 0;  // big-endian, in one or two cells
    const std::string cells = try_read_file(folder + "/of_node/clock-frequency", sizeof hertz).value_or("");
    for (const uint8_t byte : as_bytes(cells)) hertz = hertz << 8 | byte;
    if (hertz > 0) fixed.push_back({info.id, hertz, cpu});
  }
  if (has_driver) {
    info.scale = 1000;
    return {std::move(info), std::move(scaled), true};
  }
  if (fixed.empty()) {
    return not_collected(std::move(info), "the kernel does not know the CPU's frequency",
                         "Build the kernel with CONFIG_CPU_FREQ and the board's driver, or count cycles.");
  }
  info.note = "the device tree's fixed frequency; there is no cpufreq driver";
  return {std::move(info), std::make_shared<FixedLevels>(std::move(fixed))};
}

}  // namespace apdkit::recorder
