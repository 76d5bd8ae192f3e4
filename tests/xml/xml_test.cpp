#include <random>

#include "base/files.hpp"
#include "base/text.hpp"
#include "formats/xml/configuration.hpp"
#include "formats/xml/document.hpp"
#include "formats/xml/probe.hpp"
#include "formats/xml/session.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

using namespace apdkit;
using namespace apdkit::xml;

namespace {

std::string users_file(std::string_view name) { return test::source_path(cat("tests/xml/as-users-write/", name)); }

Session session_with(std::string_view attributes) { return parse_session(cat("<session ", attributes, "/>"), "s.xml"); }

std::vector<Event> parse_events(std::string_view bytes, const std::string& name) {
  return events_in(Document(bytes, name));
}

std::string widened(std::string_view ascii, bool big_endian) {
  std::string wide = big_endian ? "\xfe\xff" : "\xff\xfe";
  for (const char letter : ascii) wide += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  return wide;
}

std::vector<std::string> as_windows_saves(const std::string& text) {
  const std::string crlf = join(split(text, '\n'), "\r\n");
  return {text, crlf, "\xef\xbb\xbf" + crlf, widened(crlf, false), widened(text, true)};
}

std::string random_text(std::mt19937& random) {
  constexpr std::string_view pieces[] = {"a",   "<", "&amp;", "\"",   "'",    "-->",
                                         "]]>", "é", "x y",   "x\ny", "x\ty", "$(x)"};
  std::string text;
  for (size_t count = random() % 5; count > 0; --count) text += pieces[random() % std::size(pieces)];
  return text;
}

}  // namespace

TEST_CASE("a silent session has stacks, the normal rate and streaming") {
  const Session session = session_with("");
  CHECK(session.call_stacks);
  CHECK(session.sample_rate_hz == 1009);
  CHECK(session.buffer_mode == BufferMode::streaming);
  CHECK(session.duration_ns == 0);
  CHECK(capture_name(session) == "capture_@N");
}

TEST_CASE("a session for recording at boot reads the same however it was saved") {
  for (const std::string& bytes : as_windows_saves(read_file(users_file("boot.session.xml")))) {
    const Session session = parse_session(bytes, "boot.xml");
    CHECK(session.duration_ns == 2 * second_ns);
    CHECK(session.sample_rate_hz == 101);
    CHECK(capture_name(session) == "boot_@N");
    CHECK(session.images == std::vector<std::string>{"D:\\build\\player"});
  }
  CHECK(parse_session("<SESSION Sample_Rate=' HIGH ' x='1'><!-- c --></SESSION>", "s").sample_rate_hz == 10007);
}

TEST_CASE("errors give the line and column in every encoding") {
  for (const std::string& bytes : as_windows_saves("<session version='1'\n   duration='soon'/>")) {
    CHECK_THROWS_WITH(parse_session(bytes, "s.xml"), ContainsSubstring("s.xml:2:4: duration=\"soon\" is not"));
  }
  for (const std::string& bytes : as_windows_saves(read_file(users_file("unquoted.session.xml")))) {
    CHECK_THROWS_WITH(parse_session(bytes, "s.xml"), ContainsSubstring("s.xml:1:15:") && ContainsSubstring("quotes"));
  }
}

TEST_CASE("a session that is wrong or ambiguous is refused") {
  CHECK_THROWS_WITH(session_with("sample_rate='fast'"), ContainsSubstring("none, low, normal, high"));
  CHECK_THROWS_WITH(session_with("duration='-1'"), ContainsSubstring("duration"));
  CHECK_THROWS_WITH(session_with("duration='1,5'"), ContainsSubstring("duration"));
  CHECK_THROWS_WITH(session_with("duration='1' DURATION='2'"), ContainsSubstring("twice"));
  CHECK_THROWS_WITH(session_with("call_stack_unwinding='maybe'"), ContainsSubstring("yes or no"));
  for (const char* const wrong : {"30", "100000", "10m", "0s", "1K"}) {
    CHECK_THROWS_WITH(session_with(cat("keep_last='", wrong, "'")), ContainsSubstring("with its unit"));
  }
  CHECK_THROWS_WITH(session_with("max_size='100'"), ContainsSubstring("at least 64K"));
  CHECK_THROWS_WITH(session_with("sample_rate='101 kHz'"), ContainsSubstring("up to 100000"));
  CHECK_THROWS_WITH(parse_session("", "s.xml"), ContainsSubstring("no XML"));
  CHECK_THROWS_WITH(parse_session("<session>", "s.xml"), ContainsSubstring("not closed"));
  CHECK_THROWS_WITH(parse_session("<session/><session/>", "s.xml"), ContainsSubstring("s.xml:1:11"));
  CHECK_THROWS_WITH(parse_session("<configurations/>", "s.xml"), ContainsSubstring("<session> is expected"));
}

TEST_CASE("a slip in an attribute's name is refused, and any other unknown attribute is ignored") {
  for (const char* const slip : {"durration", "duraton", "duratoin", "duretion", "\u00a0duration"}) {
    CHECK_THROWS_WITH(session_with(cat(slip, "='5'")),
                      ContainsSubstring("s.xml:1:10") && ContainsSubstring("write duration"));
  }
  CHECK_THROWS_WITH(session_with("sampleRate='low'"), ContainsSubstring("write sample_rate"));
  CHECK_THROWS_WITH(parse_session("<session><duration>5</duration></session>", "s"), ContainsSubstring("duration=\""));
  CHECK_THROWS_WITH(parse_configuration("<configurations><configuration counter='a' cout='9'/></configurations>", "c"),
                    ContainsSubstring("write count"));
  CHECK_THROWS_WITH(parse_events("<event counter='a' path='/p' unit='Hz'/>", "e"), ContainsSubstring("write units"));
  CHECK(session_with("output_path='x' target_host='h' target_port='1' filter_call_stacks='no' live_rate='9'") ==
        Session());
}

TEST_CASE("a rate may be in kilohertz") { CHECK(session_with("sample_rate='2 kHz'").sample_rate_hz == 2000); }

TEST_CASE("a person's edit of Arm's attribute wins over the exact value beside it") {
  CHECK(session_with("sample_rate='normal' sample_rate_hz='500'").sample_rate_hz == 500);
  CHECK(session_with("sample_rate='high' sample_rate_hz='500'").sample_rate_hz == 10007);
  CHECK(session_with("duration='2' exact_duration='1500ms'").duration_ns == 1500 * millisecond_ns);
  CHECK(session_with("duration='9' exact_duration='1500ms'").duration_ns == 9 * second_ns);
}

TEST_CASE("a title cannot lead a capture out of its folder") {
  CHECK(capture_name({.title = "../a:b", .output_name = "logs/@F_@N"}) == "logs/_._a_b_@N");
}

TEST_CASE("every session comes back as it was written") {
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    Session session{.title = random_text(random),
                    .output_name = random_text(random),
                    .sample_rate_hz = static_cast<uint32_t>(random() % 20000),
                    .buffer_mode = static_cast<BufferMode>(random() % 4),
                    .call_stacks = random() % 2 == 0,
                    .duration_ns = static_cast<TimeNs>(random()) * 1000,
                    .command = random_text(random),
                    .user = random_text(random),
                    .stop_with_command = random() % 2 == 0,
                    .off_cpu = random() % 2 == 0,
                    .images = {"/" + random_text(random)},
                    .store_images = random() % 2 == 0,
                    .max_size_bytes = least_bound_bytes + random(),
                    .sync_interval_ns = random()};
    parse_keep_last(round % 2 == 0 ? "90s" : "64M", session);
    REQUIRE(parse_session(session_text(session), "s.xml") == session);
  }
}

TEST_CASE("a configuration's codes are hexadecimal, and its entries know their place") {
  const Configuration configuration = read_configuration(users_file("two-clusters-and-gpu.xml"));
  REQUIRE(configuration.counters.size() == 5);
  CHECK(configuration.counters[3].event == 0x17U);
  CHECK_THAT(configuration.counters[3].place, ContainsSubstring("two-clusters-and-gpu.xml:6:3"));
  CHECK(configuration.arm_accepts);
  CHECK_FALSE(read_configuration(users_file("revision-1.xml")).arm_accepts);
  CHECK(read_configuration(users_file("captured-root.xml")).counters.size() == 6);
}

TEST_CASE("an entry that would be lost is refused") {
  const auto parse = [](std::string_view body) {
    return parse_configuration(cat("<configurations>", body, "</configurations>"), "c.xml");
  };
  CHECK_THROWS_WITH(parse("<configuration event='3'/>"), ContainsSubstring("needs the attribute counter"));
  CHECK_THROWS_WITH(parse("<configuration counter='a' event='l1d'/>"), ContainsSubstring("hexadecimal"));
  CHECK_THROWS_WITH(parse("<configuration counter='a' count='1,000'/>"), ContainsSubstring("plain digits"));
  CHECK_THROWS_WITH(parse("<configuration counter='a'><configuration counter='b'/></configuration>"),
                    ContainsSubstring("inside <configuration>"));
  CHECK_THROWS_WITH(parse("<counters><configuration counter='b'/></counters>"), ContainsSubstring("inside <counters>"));
}

TEST_CASE("a configuration carries its own definitions") {
  const Event file{.counter = "forks",
                   .title = "A -- <b>",
                   .multiplier = 0.001,
                   .absolute = true,
                   .path = "/proc/stat",
                   .regex = " a ([0-9]+) "};
  const Event slot{.counter_set = "CCI_400", .code = 0x20, .mnemonic = "reads", .aliases = {"r", "s"}};
  const Configuration written{
      .counters = {{.counter = "forks", .event = 3, .sample_period = 9, .if_present = true, .title = "--> x"}},
      .definitions = {file, slot}};
  for (const Remarks remarks : {Remarks::as_comments, Remarks::as_attributes}) {
    Configuration read = parse_configuration(configuration_text(written, remarks), "c.xml");
    CHECK(read.definitions == written.definitions);
    REQUIRE(read.counters.size() == 1);
    read.counters[0].place = "";
    read.counters[0].title = "--> x";
    CHECK(read.counters == written.counters);
  }
}

TEST_CASE("events files may have several roots and option sets") {
  const std::vector<Event> events = parse_events(R"(<counter_set name="X_cnt" count="4"/>
    <category counter_set="X_cnt">
      <option_set name="Port"><option event_delta="0x00" name="S0"/><option event_delta="0x20" name="S1"/></option_set>
      <event event="0x03" option_set="Port" title="Bus" name="Reads"/>
    </category>
    <category><event counter="t" tracepoint="sched:sched_switch"/></category>)",
                                                 "e.xml");
  REQUIRE(events.size() == 3);
  CHECK(events[1].code == 0x23U);
  CHECK(events[1].title == "Bus: Reads, S1");
  CHECK(events[1].counter_set == "X");
  CHECK(events[2].tracepoint == "sched/sched_switch");
  CHECK_THROWS_WITH(parse_events("<events><event path='/x'/></events>", "e.xml"), ContainsSubstring("counter"));
  CHECK_THROWS_WITH(parse_events("<event counter='a' multiplier='0,5'/>", "e.xml"), ContainsSubstring("0.001"));
  CHECK_THROWS_WITH(parse_events("<event counter='a' class='level'/>", "e.xml"), ContainsSubstring("absolute"));
  CHECK_THROWS_WITH(parse_events("<session/>", "e.xml"), ContainsSubstring("<events> is expected"));
}

TEST_CASE("a file's number is a level if its unit is a level's and no class says otherwise") {
  const auto is_level = [](const std::string& attributes) {
    const Configuration read{.definitions = parse_events(cat("<event counter='a' ", attributes, "/>"), "e")};
    CHECK(parse_configuration(configuration_text(read), "c").definitions == read.definitions);
    return read.definitions.at(0).absolute;
  };
  for (const char* const unit : {"Hz", "MHz", "mV", "µA", "W", "°C", "m°C", "%", "RPM"}) {
    CHECK(is_level(cat("path='/p' units='", unit, "'")));
  }
  for (const char* const unit : {"", "B", "mAh", "J", "s"}) CHECK_FALSE(is_level(cat("path='/p' units='", unit, "'")));
  CHECK_FALSE(is_level("path='/p' units='Hz' class='delta'"));
  CHECK_FALSE(is_level("event='0xff' units='Hz'"));
}

TEST_CASE("a file may not define a counter twice") {
  CHECK_THROWS_WITH(parse_events("<event counter='A b' path='/1'/>\n<event counter='a-b' path='/2'/>", "e"),
                    ContainsSubstring("e:2:1: the counter a-b is already defined at e:1:1"));
}

TEST_CASE("a probe comes back as it was written") {
  Probe probe{.board_model = "A <board>",
              .kernel_release = "6.1",
              .machine = "aarch64",
              .polled = {"cpu_freq", "hwmon"},
              .pmus = {{"l2c_310", {"drhit", "drreq"}}},
              .tracepoints = {"sched/sched_switch"},
              .checks = {{"PMU", false, "none", "no node", "add one"}}};
  probe.clusters.push_back(
      {{"Cortex-A53", "cortex-a53", 0x410fd034, 5, {0, 1, 4}}, "armv8_pmuv3", true, false, {}, true, 6, {8, 0x11}});
  probe.clusters[0].not_counting = {"inst_retired", "br_pred"};
  probe.clusters.push_back({{.name = "CPU"}});
  CHECK(parse_probe(probe_text(probe), "p.xml") == probe);
  CHECK_THROWS_WITH(parse_probe("<probe version='2'/>", "p.xml"), ContainsSubstring("newer"));
}

TEST_CASE("bytes that XML cannot carry are written as text") {
  CHECK(parse_session(session_text({.title = "a\x01\xff"}), "s.xml").title == "a\\x01\\xff");
}

TEST_CASE("files past the limits are refused") {
  const auto repeated = [](std::string_view piece, size_t times) { return join(std::vector(times, piece), ""); };
  CHECK_THROWS_WITH(Document(repeated("<a>", 100000) + repeated("</a>", 100000), "d"),
                    ContainsSubstring("nest more than 32"));
  CHECK_THROWS_WITH(Document(std::string(max_document_bytes + 1, ' '), "d"), ContainsSubstring("limit of 8 MiB"));
  CHECK_THROWS_WITH(read_document("/dev/zero"), ContainsSubstring("limit of 8 MiB"));
  const std::string options = "<option_set name='o'>" + repeated("<option name='n'/>", 1000) + "</option_set>";
  CHECK_THROWS_WITH(parse_events(cat("<events>", options, repeated("<event option_set='o'/>", 1000), "</events>"), "e"),
                    ContainsSubstring("limit"));
  const std::string laughs = "<!DOCTYPE s [<!ENTITY a 'xx'><!ENTITY b SYSTEM '/etc/passwd'>]><session title='&a;&b;'/>";
  CHECK(parse_session(laughs, "s").title == "&a;&b;");
}
