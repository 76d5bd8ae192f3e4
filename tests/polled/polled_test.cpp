#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <filesystem>
#include <map>

#include "base/files.hpp"
#include "base/text.hpp"
#include "local-capture/sources/polled/polled_source.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

using namespace apdkit;
using namespace apdkit::recorder;

namespace {

cpudb::ResolvedCounter polled(const std::string& id, CounterKind kind = CounterKind::delta) {
  return {cpudb::CounterSource::polled, {.name = id, .kind = kind}, {.mnemonic = id}};
}

cpudb::ResolvedCounter from_file(const std::string& name, const std::string& path, const std::string& regex) {
  return {cpudb::CounterSource::file, {.name = name, .kind = CounterKind::absolute}, {.path = path, .regex = regex}};
}

// A made-up board. Figures are keyed "NAME", "NAME cpuN" or "NAME pidN": a delta's sum, or a level's last value.
struct Board : RecordSink {
  using RecordSink::add;

  void open(const std::vector<cpudb::ResolvedCounter>& wanted) {
    options.system_root = root.path();
    CounterIds ids;
    source = open_polled_source(wanted, options, ids);
    for (const CounterInfo& info : source->counters()) by_id[info.id] = by_name[info.name] = info;
    source->start({}, *this);
  }

  // Waits for the readings at time 0, which slow pollers take on their own thread.
  void await_first(const std::string& key) {
    collect_until([&] { return figures.contains(key); });
  }

  // The capture's time runs only a little fast, or a thread that is slow to get a CPU would count as hung.
  void collect_until(const std::function<bool()>& done) {
    for (int round = 0; round < 6000 && !done(); ++round) {
      ::usleep(10'000);
      source->collect(now_ns += tick_ns / 2, *this);
    }
    REQUIRE(done());
  }

  void stop() { source->stop(1'000'000 * second_ns, *this); }

  void add(const Counts& counts) override {
    for (const Count& count : counts.counts) {
      const CounterInfo& info = by_id.at(count.counter);
      const std::string key = cat(info.name, counts.cpu == no_cpu ? "" : cat(" cpu", counts.cpu),
                                  counts.task.pid == no_pid ? "" : cat(" pid", counts.task.pid));
      if (count.value == Count::unreadable) {
        unreadable.push_back(key);
        continue;
      }
      first_ns.try_emplace(key, counts.time_ns);
      figures[key] =
          (info.kind == CounterKind::delta ? figures[key] : 0) + static_cast<double>(count.value) * info.scale;
    }
  }
  void add(const ThreadName& name) override { names[name.task.pid] = name.name; }

  void process(Pid pid, Pid parent, int ticks, int pages) const {
    root.write(cat("proc/", pid, "/stat"),
               cat(pid, " (a) b) S ", parent, " 0 0 0 0 0 0 0 0 0 ", ticks, " 0 0 0 20 0 1 0 77 4096 ", pages, " ",
                   join(std::vector<int>(28), " "), "\n"));
    root.write("proc/loadavg", cat("0.00 0.00 0.00 1/9 ", pid, "\n"));
  }

  TimeNs now_ns = 0;
  test::TempFolder root;
  PolledOptions options;
  std::unique_ptr<Source> source;
  std::map<CounterId, CounterInfo> by_id;
  std::map<std::string, CounterInfo> by_name;
  std::map<std::string, double> figures;
  std::map<std::string, TimeNs> first_ns;
  std::map<Pid, std::string> names;
  std::vector<std::string> unreadable;
};

}  // namespace

TEST_CASE("/proc's totals become growth, across a 32-bit wrap and an interface that goes away") {
  Board board;
  const auto write = [&](int step, uint64_t eth0_rx, const std::string& more_interfaces) {
    board.root.write("proc/stat", cat("cpu  9 9 9 9 9 9 9\ncpu1 ", 100 + 50 * step, " 0 ", 10 * step, " 0 0 0 0\nintr",
                                      std::string(9000, '0'), "\nctxt ", 7 * step, '\n'));
    board.root.write("proc/interrupts",
                     cat("  CPU0 CPU2\n 17: 5 ", 3 * step, " GIC timer\nIPI0: 0 ", step, " x\nErr: 9\n"));
    board.root.write("proc/meminfo", cat("MemTotal: 1000 kB\nMemFree: ", 600 - step, " kB\nSwapCached: 5 kB\n"));
    board.root.write("proc/net/dev", cat("Inter-|\n face |\n  eth0:", eth0_rx, " 0 0 0 0 0 0 0 0\n", more_interfaces));
    board.root.write("proc/diskstats",
                     cat("179 0 mmcblk0 0 0 0 0 0 0 ", 8 * step, " 0\n179 1 mmcblk0p1 0 0 0 0 0 0 ", 8 * step, " 0\n"));
  };
  board.root.write("sys/block/mmcblk0/device", "");
  write(0, 0xffffff00, " usb0: 5000 0 0 0 0 0 0 0 0\n");
  auto optional = polled("softirq");
  optional.if_present = true;
  board.open({polled("cpu_user"), polled("cpu_system"), polled("switches"), polled("irq"), polled("net_rx"), optional,
              polled("disk_write"), polled("mem_used", CounterKind::absolute),
              polled("mem_cached", CounterKind::absolute)});
  write(1, 0x100, "");
  board.stop();

  CHECK(board.figures["cpu_user cpu1"] == Approx(0.5));
  CHECK(board.figures["cpu_system cpu1"] == Approx(0.1));
  CHECK(board.figures["switches"] == 7);
  CHECK(board.figures["irq cpu2"] == 4);
  CHECK(board.figures["net_rx"] == 0x200);
  CHECK(board.figures["disk_write"] == 4096);
  CHECK(board.figures["mem_used"] == 401 * 1024);
  CHECK_THAT(board.by_name["mem_cached"].status, ContainsSubstring("/proc/meminfo has no such figure"));
  CHECK(!board.by_name.contains("softirq"));
}

TEST_CASE("each sensor is a counter in its own unit, and frequency has a value from time zero") {
  Board board;
  board.root.write("sys/class/thermal/thermal_zone0/type", "cpu-thermal\n");
  board.root.write("sys/class/thermal/thermal_zone0/temp", "-5500\n");
  for (const char* chip : {"hwmon0/", "hwmon1/device/"}) {
    board.root.write(cat("sys/class/hwmon/", chip, "name"), "ina226\n");
    board.root.write(cat("sys/class/hwmon/", chip, "power1_input"), "1500000\n");
  }
  board.root.write("sys/class/hwmon/hwmon0/in1_input", "3300\n");
  board.root.write("sys/class/hwmon/hwmon0/in1_label", "VDD CPU\n");
  board.root.write("sys/class/hwmon/hwmon0/curr1_input", "");
  board.root.write("sys/class/powercap/zone:0/name", "package-0\n");
  board.root.write("sys/class/powercap/zone:0/max_energy_range_uj", "10000000\n");
  const std::string energy = board.root.write("sys/class/powercap/zone:0/energy_uj", "9000000\n");
  board.root.write("sys/devices/system/cpu/cpu0/cpufreq/scaling_cur_freq", "996000\n");
  board.options.cpus = {0, 1};
  board.open({polled("temperature"), polled("hwmon"), polled("powercap"), polled("cpu_freq", CounterKind::absolute)});
  board.await_first("cpu_freq cpu0");
  std::filesystem::rename(board.root.write("next", "1000000\n"), energy);
  board.stop();

  CHECK(board.figures["temperature_cpu_thermal"] == Approx(-5.5));
  CHECK(board.figures["hwmon_ina226_in1_vdd_cpu"] == Approx(3.3));
  CHECK(board.figures["hwmon_ina226_power1"] == Approx(1.5));
  CHECK(board.by_name["hwmon_ina226_power1.2"].unit == "W");
  CHECK(!board.by_name["hwmon_ina226_curr1"].collected());
  CHECK(board.figures["powercap_package_0"] == Approx(2));
  CHECK(board.figures["cpu_freq cpu0"] == 996e6);
  CHECK(board.first_ns["cpu_freq cpu0"] == 0);
  CHECK(!board.figures.contains("cpu_freq cpu1"));
}

TEST_CASE("a board with no sensors or cpufreq says so, and a fixed clock comes from the device tree") {
  Board board;
  board.root.write("sys/devices/system/cpu/cpu0/of_node/clock-frequency", std::string("\x3b\x9a\xca\x00", 4));
  board.options.cpus = {0};
  board.open({polled("hwmon"), polled("cpu_freq", CounterKind::absolute)});
  CHECK_THAT(board.by_name["hwmon"].remedy, ContainsSubstring("CONFIG_HWMON"));
  CHECK(board.figures["cpu_freq cpu0"] == 1e9);
}

TEST_CASE("a file counter reads its number, or names what is wrong") {
  Board board;
  const std::string path = board.root.write("stats", "load 0.25\nframes 41\nbytes 1,500\n");
  ::mkfifo((board.root / "pipe").c_str(), 0600);
  board.open({from_file("frames", path, "frames ([0-9]+)"), from_file("load", path, "load ([0-9.]+)"),
              from_file("flag", path, "stalled"), from_file("bytes", path, "bytes ([0-9,]+)"),
              from_file("broken", path, "(["), from_file("absent", board.root / "none", ""),
              from_file("pipe", board.root / "pipe", ""), from_file("plain", board.root.write("plain", " 12\r\n"), ""),
              from_file("later", board.root.write("later", "0"), "")});
  board.await_first("later");
  std::filesystem::rename(board.root.write("next", "0.375"), board.root / "later");
  board.stop();
  CHECK(board.figures.at("later") == 0.375);
  CHECK(board.figures.at("frames") == 41);
  CHECK(board.figures.at("load") == Approx(0.25));
  CHECK(board.figures.at("flag") == 0);
  CHECK(board.figures.at("plain") == 12);
  CHECK_THAT(board.by_name["bytes"].status, ContainsSubstring("finds no number"));
  CHECK_THAT(board.by_name["broken"].status, ContainsSubstring("malformed"));
  CHECK_THAT(board.by_name["absent"].status, ContainsSubstring("No such file"));
  CHECK_THAT(board.by_name["pipe"].status, ContainsSubstring("not a regular file"));
}

TEST_CASE("a file that hangs or goes is said to be unreadable until it answers, and the others are still read") {
  Board board;
  const auto replace = [&](const char* name, const char* text) {
    std::filesystem::rename(board.root.write("next", text), board.root / name);
  };
  board.open({from_file("hangs", board.root.write("hangs", "1"), ""),
              from_file("goes", board.root.write("goes", "1"), ""),
              from_file("steady", board.root.write("steady", "1"), "")});
  board.await_first("steady");
  REQUIRE(::mkfifo((board.root / "pipe").c_str(), 0600) == 0);
  UniqueFd writer(::open((board.root / "pipe").c_str(), O_RDWR));
  std::filesystem::rename(board.root / "pipe", board.root / "hangs");
  std::filesystem::remove(board.root / "goes");
  const auto said = [&](const char* name) { return std::ranges::count(board.unreadable, name); };
  board.collect_until([&] { return said("hangs") > 0 && said("goes") > 0; });
  replace("steady", "2");
  board.collect_until([&] { return board.figures["steady"] == 2; });
  CHECK((said("goes") == 1 && board.figures["hangs"] == 1));

  replace("hangs", "3");
  writer.reset();
  board.collect_until([&] { return board.figures["hangs"] == 3; });
}

TEST_CASE("a program's descendants are followed, and other processes are not") {
  Board board;
  board.process(1, 0, 500, 9);
  board.process(20, 1, 100, 3);
  board.options.profiled_pids = {20};
  board.options.name_processes = true;
  board.open({polled("process_cpu"), polled("process_rss", CounterKind::absolute)});
  board.process(1, 0, 900, 9);
  board.process(20, 1, 150, 4);
  board.process(21, 20, 10, 5);
  board.process(3, 21, 20, 6);
  board.stop();

  const auto page_bytes = static_cast<double>(::sysconf(_SC_PAGESIZE));
  CHECK(board.figures["process_cpu pid20"] == Approx(0.5));
  CHECK(board.figures["process_cpu pid3"] == Approx(0.2));
  CHECK(board.figures["process_rss pid21"] == 5 * page_bytes);
  CHECK(!board.figures.contains("process_cpu pid1"));
  CHECK(board.names[20] == "a) b");
}
