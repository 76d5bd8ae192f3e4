// The decoder of the kernel's records, against records laid out as perf_event_open(2) describes them.
#include <sys/mman.h>
#include <sys/sysmacros.h>
#include <unistd.h>

#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/perf/proc_text.hpp"
#include "formats/perf/samples.hpp"
#include "formats/perf/side_records.hpp"
#include "formats/perf/tracepoints.hpp"
#include "importer/read/kernel/kernel_symbols.hpp"
#include "importer/read/kernel/time_order.hpp"
#include "importer/read/perf_data/reader.hpp"
#include "tests/support/catch.hpp"

using namespace apdkit;

namespace {

constexpr uint64_t pair_of(uint32_t low, uint32_t high) { return uint64_t{high} << 32 | low; }

struct Words {
  std::vector<uint64_t> words{0};

  Words& add(std::initializer_list<uint64_t> more, bool wanted = true) {
    if (wanted) words.insert(words.end(), more);
    return *this;
  }
  Words& text(std::string_view characters) {
    const size_t start = words.size();
    words.resize(start + characters.size() / 8 + 1);
    std::memcpy(&words[start], characters.data(), characters.size());
    return *this;
  }
  perf::Record record(uint32_t type, uint16_t misc) {
    words[0] = type | uint64_t{misc} << 32 | uint64_t{words.size() * 8} << 48;
    return {{reinterpret_cast<const uint8_t*>(words.data()), words.size() * 8}};
  }
};

void add_read(Words& to, uint64_t format) {
  const auto has = [format](uint64_t bit) { return (format & bit) != 0; };
  to.add({has(PERF_FORMAT_GROUP) ? 2U : 500U});
  to.add({70}, has(PERF_FORMAT_TOTAL_TIME_ENABLED)).add({60}, has(PERF_FORMAT_TOTAL_TIME_RUNNING));
  to.add({400}, has(PERF_FORMAT_GROUP));
  to.add({41}, has(PERF_FORMAT_GROUP) && has(PERF_FORMAT_ID))
      .add({0}, has(PERF_FORMAT_GROUP) && has(perf::format_lost));
  to.add({500}, has(PERF_FORMAT_GROUP)).add({42}, has(PERF_FORMAT_ID)).add({3}, has(perf::format_lost));
}

Words sample_words(const perf::Layout& layout) {
  Words to;
  to.add({42}, layout.has(PERF_SAMPLE_IDENTIFIER)).add({0x1000}, layout.has(PERF_SAMPLE_IP));
  to.add({pair_of(7, 8)}, layout.has(PERF_SAMPLE_TID)).add({999}, layout.has(PERF_SAMPLE_TIME));
  to.add({1}, layout.has(PERF_SAMPLE_ADDR)).add({42}, layout.has(PERF_SAMPLE_ID));
  to.add({2}, layout.has(PERF_SAMPLE_STREAM_ID)).add({3}, layout.has(PERF_SAMPLE_CPU));
  to.add({250}, layout.has(PERF_SAMPLE_PERIOD));
  if (layout.has(PERF_SAMPLE_READ)) add_read(to, layout.read_format);
  to.add({2, 0x1000, 0x2000}, layout.has(PERF_SAMPLE_CALLCHAIN)).add({pair_of(12, 5), 6}, layout.has(PERF_SAMPLE_RAW));
  if (layout.has(PERF_SAMPLE_BRANCH_STACK)) to.add({1}).add({0}, layout.branch_sample_type != 0).add({1, 2, 3});
  to.add({PERF_SAMPLE_REGS_ABI_64, 11, 12}, layout.has(PERF_SAMPLE_REGS_USER));
  to.add({24, 21, 22, 23, 16}, layout.has(PERF_SAMPLE_STACK_USER));
  return to;
}

Words& add_trailer(Words& to, const perf::Layout& layout) {
  to.add({pair_of(7, 8)}, layout.has(PERF_SAMPLE_TID)).add({999}, layout.has(PERF_SAMPLE_TIME));
  to.add({42}, layout.has(PERF_SAMPLE_ID)).add({2}, layout.has(PERF_SAMPLE_STREAM_ID));
  return to.add({3}, layout.has(PERF_SAMPLE_CPU)).add({42}, layout.has(PERF_SAMPLE_IDENTIFIER));
}

bool origin_is_right(const perf::Layout& layout, perf::Record record, const perf::Origin& origin) {
  const bool has_id = layout.has(PERF_SAMPLE_ID | PERF_SAMPLE_IDENTIFIER);
  return origin.time == (layout.has(PERF_SAMPLE_TIME) ? 999 : 0) && origin.id == (has_id ? 42 : 0) &&
         origin.task == (layout.has(PERF_SAMPLE_TID) ? Task{7, 8} : Task{}) &&
         origin.cpu == (layout.has(PERF_SAMPLE_CPU) ? 3 : no_cpu) && perf::peek_time(layout, record) == origin.time &&
         perf::peek_id(layout, record) == origin.id;
}

template <class Kind>
Kind side_record(Words words, uint32_t type, uint16_t misc) {
  const perf::Layout layout{.sample_type = PERF_SAMPLE_TID | PERF_SAMPLE_TIME | PERF_SAMPLE_CPU, .sample_id_all = true};
  const perf::SideRecord decoded = perf::decode_side_record(layout, add_trailer(words, layout).record(type, misc), 900);
  REQUIRE(std::holds_alternative<Kind>(decoded));
  return std::get<Kind>(decoded);
}

// Register number N of the kernel's holds 100 + N.
UserState user_state(Arch kernel, uint64_t abi) {
  const perf::Layout layout{.sample_type = PERF_SAMPLE_REGS_USER, .user_registers = perf::unwinding_registers(kernel)};
  Words words;
  words.add({abi});
  for (unsigned bit = 0; bit < 64; ++bit) words.add({100 + bit}, (layout.user_registers >> bit & 1) != 0);
  perf::RawSample raw;
  REQUIRE(perf::decode_sample(layout, words.record(PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER), raw));
  perf::SampleConverter converter(kernel, 0);
  return *converter.convert(layout, raw).user;
}

ThreadState state_after_switch(std::string_view letters, uint64_t prev_state) {
  const std::string text =
      cat("name: sched_switch\nID: 5\nformat:\n", "\tfield:char prev_comm[16];\toffset:8;\tsize:8;\tsigned:0;\n",
          "\tfield:pid_t prev_pid;\toffset:16;\tsize:4;\tsigned:1;\n",
          "\tfield:pid_t next_pid;\toffset:20;\tsize:4;\tsigned:1;\n",
          "\tfield:long prev_state;\toffset:24;\tsize:4;\tsigned:1;\n\n",
          "print fmt: \"state=%s\", __print_flags(REC->prev_state, \"|\", ", letters, ")\n");
  Words raw;
  raw.text("worker").add({pair_of(8, 9), prev_state});
  const auto format = perf::SchedSwitchFormat::from(perf::parse_trace_format(text).value());
  const auto change = format.value().decode({.cpu = 1, .task = {7, 8}}, raw.record(0, 0).bytes).value();
  CHECK(change.leaving.task == Task{7, 8});
  CHECK(change.leaving_name == "worker");
  CHECK(change.entering.task == Task{no_pid, 9});
  return change.leaving.state;
}

}  // namespace

TEST_CASE("a sample of any layout gives its fields, and none that is cut short decodes") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const perf::Layout layout{random() & 0x13fff, random() & 0x1f, random() & PERF_SAMPLE_BRANCH_HW_INDEX, 0x101, true};
    INFO(hex(layout.sample_type) << ' ' << hex(layout.read_format));
    Words words = sample_words(layout);
    const perf::Record record = words.record(PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER);
    perf::RawSample raw;
    REQUIRE(perf::decode_sample(layout, record, raw));
    REQUIRE(origin_is_right(layout, record, raw.origin));
    REQUIRE(raw.period == (layout.has(PERF_SAMPLE_PERIOD) ? 250 : 0));
    REQUIRE(raw.raw.size() == (layout.has(PERF_SAMPLE_RAW) ? 12 : 0));
    if (layout.has(PERF_SAMPLE_REGS_USER)) REQUIRE(load<uint64_t>(raw.registers.data()) == 11);
    if (layout.has(PERF_SAMPLE_STACK_USER)) REQUIRE((raw.stack.size() == 16 && raw.stack[8] == 22 && !raw.stack_full));
    if (layout.has(PERF_SAMPLE_READ)) {
      const auto last = raw.read[raw.read.size() - 1];
      REQUIRE(last.total == 500);
      REQUIRE(last.id == ((layout.read_format & PERF_FORMAT_ID) != 0 ? 42 : 0));
      REQUIRE(raw.read.running_ns() == ((layout.read_format & PERF_FORMAT_TOTAL_TIME_RUNNING) != 0 ? 60 : 0));
    }
    if (!record.body().empty()) {
      const size_t kept = perf::header_bytes + random() % record.body().size();
      REQUIRE_FALSE(perf::decode_sample(layout, {record.bytes.first(kept)}, raw));
    }

    Words other;
    const perf::Record comm = add_trailer(other.add({1, 2}), layout).record(PERF_RECORD_COMM, 0);
    const perf::Parted parted = perf::part_trailer(layout, comm).value();
    REQUIRE(parted.fields.size() == 16);
    REQUIRE(origin_is_right(layout, comm, parted.origin));
  }
}

TEST_CASE("a count that would wrap around is refused") {
  perf::RawSample raw;
  Words words;
  words.add({uint64_t{1} << 61 | 1, 5});
  CHECK_FALSE(perf::decode_sample({PERF_SAMPLE_CALLCHAIN}, words.record(PERF_RECORD_SAMPLE, 0), raw));
  CHECK_FALSE(perf::decode_sample({PERF_SAMPLE_READ, PERF_FORMAT_GROUP}, words.record(PERF_RECORD_SAMPLE, 0), raw));
}

TEST_CASE("a chain is parted at its context markers") {
  const perf::Layout layout{PERF_SAMPLE_TIME | PERF_SAMPLE_CALLCHAIN};
  Words words;
  words.add({1500, 8, PERF_CONTEXT_KERNEL, 0xc1, 0xc2, PERF_CONTEXT_GUEST_KERNEL, 0xd1, PERF_CONTEXT_USER, 0x81, 0x82});
  perf::RawSample raw;
  REQUIRE(perf::decode_sample(layout, words.record(PERF_RECORD_SAMPLE, PERF_RECORD_MISC_KERNEL), raw));
  perf::SampleConverter converter(Arch::arm, 1000);
  const Sample& sample = converter.convert(layout, raw);
  CHECK(std::ranges::equal(sample.kernel_chain, std::array{0xc1U, 0xc2U}));
  CHECK(std::ranges::equal(sample.user_chain, std::array{0x81U, 0x82U}));
  CHECK((sample.in_kernel && sample.ip == 0xc1 && sample.time_ns == 500 && sample.user == nullptr));
}

TEST_CASE("registers come in DWARF's order, by the thread's ABI") {
  const auto starts = [](const UserState& state, std::initializer_list<uint64_t> values) {
    return std::equal(values.begin(), values.end(), state.registers.begin());
  };
  CHECK(starts(user_state(Arch::x86_64, PERF_SAMPLE_REGS_ABI_64),
               {100, 103, 102, 101, 104, 105, 106, 107, 116, 117, 118, 119, 120, 121, 122, 123, 108}));
  CHECK(starts(user_state(Arch::x86_64, PERF_SAMPLE_REGS_ABI_32), {100, 102, 103, 101, 107, 106, 104, 105, 108, 0}));
  const UserState arm = user_state(Arch::arm, PERF_SAMPLE_REGS_ABI_32);
  CHECK((arm.arch == Arch::arm && arm.sp() == 113 && arm.pc() == 115));
  const UserState wide = user_state(Arch::aarch64, PERF_SAMPLE_REGS_ABI_64);
  CHECK((wide.arch == Arch::aarch64 && wide.sp() == 131 && wide.pc() == 132));
  const UserState narrow = user_state(Arch::aarch64, PERF_SAMPLE_REGS_ABI_32);
  CHECK((narrow.arch == Arch::arm && narrow.sp() == 113 && narrow.registers[14] == 114 && narrow.pc() == 132));
}

TEST_CASE("the other records become the stream's") {
  const auto mmap2 = [](std::initializer_list<uint64_t> identity, uint32_t protection) {
    return Words().add({pair_of(7, 8), 0x1000, 0x2000, 0x300}).add(identity).add({protection}).text("/bin/a b");
  };
  const auto by_inode = side_record<Mapping>(mmap2({pair_of(179, 2), 55, 0}, 5), PERF_RECORD_MMAP2, 2);
  CHECK(by_inode.file == FileKey{"/bin/a b", "", makedev(179, 2), 55});
  CHECK((by_inode.time_ns == 99 && by_inode.pid == 7 && by_inode.length == 0x2000 && by_inode.file_offset == 0x300));
  const auto by_id = side_record<Mapping>(mmap2({pair_of(3, 0xefcdab), 0, 0}, 5), PERF_RECORD_MMAP2, 0x4002);
  CHECK(by_id.file == FileKey{"/bin/a b", "abcdef"});
  side_record<perf::DataMapping>(mmap2({0, 0, 0}, 3), PERF_RECORD_MMAP2, 2);
  side_record<perf::DamagedRecord>(Words().add({1, 2}), PERF_RECORD_MMAP2, 2);

  CHECK(side_record<ThreadName>(Words().add({pair_of(7, 8)}).text("sh"), PERF_RECORD_COMM, 0x2000).exec);
  const auto fork = side_record<Fork>(Words().add({pair_of(20, 7), pair_of(21, 8), 998}), PERF_RECORD_FORK, 0);
  CHECK((fork.task == Task{20, 21} && fork.parent == Task{7, 8} && fork.time_ns == 99));
  CHECK(side_record<perf::Switch>({}, PERF_RECORD_SWITCH, 0).change.state == ThreadState::running);
  CHECK(side_record<perf::Switch>({}, PERF_RECORD_SWITCH, 0x2000).change.state == ThreadState::off_cpu);
  CHECK(side_record<perf::Switch>({}, PERF_RECORD_SWITCH, 0x6000).change.state == ThreadState::runnable);
  const Loss loss = side_record<perf::Lost>(Words().add({42, 17}), PERF_RECORD_LOST, 0).loss(40);
  CHECK((loss.begin_ns == 40 && loss.end_ns == 99 && loss.cpu == 3 && loss.count == 17));
}

TEST_CASE("a throttled span loses the samples that were due, but no more than a tick's") {
  perf::ThrottledSpans spans;
  CHECK_FALSE(spans.apply({0, 0, 1, false}, 10'000));
  CHECK_FALSE(spans.apply({0, 0, 1, true}, 10'000));
  CHECK(spans.apply({3 * millisecond_ns, 0, 1, false}, 10'000).value().count == 30);
  spans.apply({0, 0, 1, true}, 10'000);
  CHECK(spans.apply({second_ns, 0, 1, false}, 10'000).value().count == 100);
}

TEST_CASE("running totals become deltas") {
  perf::RunningTotal total;
  CHECK(total.advance(1, 100, {}, false).value == 100);
  CHECK(total.advance(1, 130, {}, false).value == 30);
  CHECK(total.advance(1, 5, {}, false).value == 5);
}

TEST_CASE("prev_state is read by the kernel's own table") {
  const std::string_view linux_4_4 = R"({ 1, "S"} , { 2, "D" }, { 4, "T" }, { 16, "Z" }, { 128, "K" }, { 256, "W" },)"
                                     R"( { 512, "P" }, { 1024, "N" })";
  CHECK(state_after_switch(linux_4_4, 2048) == ThreadState::runnable);
  CHECK(state_after_switch(linux_4_4, 130) == ThreadState::io_wait);
  CHECK(state_after_switch(linux_4_4, 1026) == ThreadState::asleep);
  CHECK(state_after_switch(linux_4_4, 512) == ThreadState::asleep);
  const std::string_view linux_6 = R"({ 0x00000001, "S" }, { 0x00000002, "D" }, { 0x00000080, "I" })";
  CHECK(state_after_switch(linux_6, 0) == ThreadState::runnable);
  CHECK(state_after_switch(linux_6, 256) == ThreadState::runnable);
  CHECK(state_after_switch(linux_6, 2) == ThreadState::io_wait);
  CHECK(state_after_switch(linux_6, 128) == ThreadState::asleep);
}

TEST_CASE("the executable lines of /proc/PID/maps") {
  const auto mappings = perf::parse_maps(
      "00010000-00012000 r-xp 00001000 b3:02 77   /opt/my app (deleted)\n00022000-00023000 rw-p 00000000 00:00 0\n"
      "rubbish\nb6f00000-b6f01000 rwxp 00000000 00:00 0",
      5, 9);
  REQUIRE(mappings.size() == 2);
  CHECK(mappings[0].file == FileKey{"/opt/my app (deleted)", "", makedev(0xb3, 2), 77});
  CHECK((mappings[0].start == 0x10000 && mappings[0].length == 0x2000 && mappings[0].file_offset == 0x1000));
  CHECK((mappings[1].file.path == "//anon" && mappings[1].pid == 5));
}

TEST_CASE("only the kernel's functions that were sampled are delivered, by their best names") {
  struct Names : RecordSink {
    void add(const KernelSymbol& symbol) override {
      all += cat(symbol.module, ':', symbol.name, '+', symbol.size, ' ');
    }
    std::string all;
  } names;
  importer::KernelAddresses addresses;
  for (const uint64_t address : {0xc0000104, 0xc0000300, 0xc0000500, 0xbf000020}) addresses.add(address);
  importer::KernelSymbols symbols;
  symbols.add_text("00000000 T hidden\n");
  CHECK(symbols.empty());
  symbols.add_text("c0000000 T unused\nc0000100 t __local_name\nc0000100 T mem");
  symbols.add_text(
      "cpy\r\nc0000108 t $d\nc0000200 T calls_last\nc0000300 T after\nc0000400 D data\nbf000010 t fat_get\t[fat]");
  symbols.finish();
  symbols.deliver(addresses, 0, {}, names);
  CHECK(names.all == "fat:fat_get+4080 :memcpy+256 :calls_last+256 :after+256 ");
}

TEST_CASE("records of several rings come out in order of time, and in the file's order where times are equal") {
  perf_event_attr attr{};
  attr.sample_type = PERF_SAMPLE_TIME | PERF_SAMPLE_PERIOD;
  importer::EventTable events;
  events.add({reinterpret_cast<const uint8_t*>(&attr), sizeof attr});
  std::vector<std::pair<uint64_t, uint64_t>> written, delivered;
  importer::TimeOrder order(events, [&](perf::Record record, uint64_t time, Cpu) {
    delivered.emplace_back(time, load<uint64_t>(&record.body()[8]));
  });

  std::mt19937 random(2);
  std::vector<uint64_t> file;
  file.reserve(100'000);
  const auto storage = std::make_shared<importer::RecordStorage>();
  for (uint64_t round_start = 1; round_start < 5000; round_start += 100) {
    for (int ring = 0; ring < 4; ++ring) {
      for (uint64_t time = round_start; (time += random() % 20) < round_start + 100;) {
        file.insert(file.end(), {PERF_RECORD_SAMPLE | uint64_t{24} << 48, time, written.size()});
        written.emplace_back(time, written.size());
        order.push({{reinterpret_cast<const uint8_t*>(&file[file.size() - 3]), 24}}, storage);
      }
    }
    order.deliver_until(round_start + 50);
    CHECK(order.runs() <= 4);
  }
  order.deliver_all();
  std::ranges::sort(written);
  CHECK(delivered == written);
}

TEST_CASE("a page of a perf.data that cannot be read costs only its own records") {
  struct Tally : RecordSink {
    void add(const Sample&) override { ++samples; }
    void add(const Loss& loss) override { lost_bytes += loss.count; }
    void add(const Notice& notice) override { notices += notice.text; }
    uint64_t samples = 0, lost_bytes = 0;
    std::string notices;
  } tally;
  constexpr size_t samples = 20'000, sample_bytes = 16;
  constexpr uint64_t inherit = 1 << 1;
  std::string file = "PERFILE2" + std::string("\x10\0\0\0\0\0\0\0", 8);
  Words attr;
  attr.add({pair_of(PERF_TYPE_SOFTWARE, PERF_ATTR_SIZE_VER0), 0, 1000, PERF_SAMPLE_TIME, 0, inherit, 0, 0, 1});
  file += as_text(attr.record(64, 0).bytes);
  for (uint64_t time = 1; time <= samples; ++time) {
    file += as_text(Words().add({time}).record(PERF_RECORD_SAMPLE, PERF_RECORD_MISC_USER).bytes);
  }
  const UniqueFd whole(::memfd_create("whole", 0)), empty(::memfd_create("empty", 0));
  REQUIRE(write_all(whole.get(), as_bytes(file)));
  const Blob blob = map_file(cat("/proc/self/fd/", whole.get())).value();
  // A page past the end of a file raises SIGBUS, as one at a bad sector does.
  const auto page = static_cast<size_t>(::getpagesize());
  void* const bad = const_cast<uint8_t*>(&blob.bytes[2 * page]);
  REQUIRE(::mmap(bad, page, PROT_READ, MAP_PRIVATE | MAP_FIXED, empty.get(), 0) == bad);

  importer::perf_data::read_files({blob}, {.name = "perf.data"}, tally);
  CHECK(tally.samples == samples - page / sample_bytes);
  CHECK(tally.lost_bytes == page);
  CHECK(tally.notices == "Part of perf.data cannot be read from its disk or card.");
}
