#include "formats/annotate/decoder.hpp"

#include "tests/annotations/heard.hpp"
#include "tests/support/catch.hpp"

using namespace apdkit;
using namespace apdkit::annotate;
using namespace apdkit::test;
using namespace std::string_literals;

namespace {

constexpr int64_t start_ns = 1000;
const std::string no_color = u32(0);

std::string marker(int64_t time_ns, const std::string& text) {
  return message(WIRE_MARKER, numbers({start_ns + time_ns}) + text);
}
std::string begin(int64_t time_ns, const std::string& name) {
  return message(WIRE_REGION_BEGIN, numbers({start_ns + time_ns}) + no_color + name);
}
std::string end(int64_t time_ns) { return message(WIRE_REGION_END, numbers({start_ns + time_ns})); }
std::string counter(int id, int counter_class, const std::string& name) {
  return message(WIRE_COUNTER,
                 numbers({id, 0, counter_class, 1, 1, 1, 1, 0, 0, 0, 0, 0}) + no_color + "T\0"s + name + "\0\0"s);
}
std::string value(int64_t time_ns, int id, int64_t number) {
  return message(WIRE_COUNTER_VALUE, numbers({start_ns + time_ns, 0, id, number}));
}

Heard decode(const std::vector<std::string>& streams, size_t piece_bytes = 4096, const Sender& sender = {}) {
  CounterIds ids;
  Decoder decoder(ids, start_ns);
  Heard heard;
  for (const std::string_view bytes : streams) {
    Stream stream(decoder, sender);
    for (size_t at = 0; at < bytes.size(); at += piece_bytes)
      stream.feed(as_bytes(bytes.substr(at, piece_bytes)), heard);
    stream.finish();
  }
  decoder.finish(heard);
  return heard;
}

const std::string hello = handshake({5, 6});

}  // namespace

TEST_CASE("a stream may be cut anywhere") {
  const std::string bytes = hello + marker(1, "one") + message(99, "") + begin(2, "two") + message(98, "x") + end(3);
  for (size_t piece_bytes = 1; piece_bytes <= bytes.size(); ++piece_bytes) {
    const Heard heard = decode({bytes}, piece_bytes);
    CHECK(heard.lines == Lines{"marker one", "begin two", "end"});
    CHECK(heard.times_ns == std::vector<TimeNs>{1, 2, 3});
    CHECK(heard.losses.at("annotations of an unknown kind") == 2);
    CHECK(heard.tasks == std::set{std::pair(5, 6)});
  }
}

TEST_CASE("bad messages are counted and the stream goes on") {
  Heard heard = decode({hello + message(WIRE_COLOR_TEXT, numbers({start_ns, 1})) + message(WIRE_COUNTER, "") +
                        marker(1, std::string(WIRE_MAX_BODY_BYTES, 'x')) + marker(INT64_MAX / 2, "late") +
                        marker(2, "good") + marker(3, "cut").substr(0, 7)});
  CHECK(heard.lines == Lines{"marker good"});
  CHECK(heard.losses["malformed annotations"] == 2);
  CHECK(heard.losses["annotations over the size limit"] == 1);
  CHECK(heard.losses["annotations that were cut short"] == 1);
  CHECK(heard.lost == 5);
}

TEST_CASE("other protocols are ignored, and other versions of this one are counted") {
  CHECK(decode({"FTRACE 2\n", "FTRACE 2\n" + hello + marker(1, "x")}).lost == 0);
  const Heard heard = decode({handshake({5, 6}, "ANNOTATE 3\n") + marker(1, "x")});
  CHECK(heard.lines.empty());
  CHECK(heard.lost == 1);
}

TEST_CASE("protocol 4 has unsigned 32-bit values") {
  const std::string body = counter(1, 2, "N") + value(1, 1, -1);
  CHECK(decode({handshake({5, 6}, WIRE_GREETING_32_BIT_VALUES) + body}).values["T.N"][0] == 0xffffffff);
  CHECK(decode({hello + body}).values["T.N"][0] == -1);
}

TEST_CASE("counters belong to their process, and a value may come before its definition") {
  Heard heard =
      decode({handshake({5, 7}) + value(1, 1, 10) + value(1, 2, 99), hello + counter(1, 1, "A") + counter(1, 1, "A"),
              handshake({8, 8}) + counter(1, 1, "B") + counter(2, 1, "A") + value(2, 1, 20) + value(2, 2, 30),
              handshake({9, 9}) + counter(1, 2, "A") + value(3, 1, 40)});
  CHECK(heard.counters.size() == 3);
  CHECK(heard.values["T.A"] == std::vector<int64_t>{10, 30});
  CHECK(heard.values["T.B"] == std::vector<int64_t>{20});
  CHECK(heard.values["T.A#2"] == std::vector<int64_t>{40});
  CHECK(heard.losses["values of a counter that the program did not define"] == 1);
}

TEST_CASE("what happened before the capture is not moved into it") {
  Heard heard = decode({hello + counter(1, 1, "Delta") + counter(2, 2, "Level") + value(-9, 1, 1) + value(-9, 2, 2) +
                        marker(-5, "early") + begin(-4, "early") + begin(1, "inner") + end(2) + end(3)});
  CHECK(heard.lines == Lines{"begin inner", "end"});
  CHECK(heard.values["T.Delta"].empty());
  CHECK(heard.values["T.Level"] == std::vector<int64_t>{2});
}

TEST_CASE("regions stay paired over the limits of rate and depth") {
  const Sender slow{.allowance = std::make_shared<Allowance>(Allowance{1, 1000})};
  Heard heard =
      decode({hello + begin(1, "a") + begin(2, "b") + end(3) + end(4) + end(5) + counter(1, 1, "N")}, 3, slow);
  CHECK(heard.times_ns == std::vector<TimeNs>{1, 4});
  CHECK(heard.losses["annotations over the rate limit"] == 1);
  CHECK(heard.counters.size() == 1);

  std::string deep = hello;
  for (int level = 0; level < 300; ++level) deep += begin(level, "x");
  for (int level = 0; level < 300; ++level) deep += end(300 + level);
  heard = decode({deep});
  CHECK(heard.counts["end"] == WIRE_MAX_REGION_DEPTH);
  CHECK(heard.times_ns.back() == 599);
  CHECK(heard.lost == 300 - WIRE_MAX_REGION_DEPTH);
}

TEST_CASE("a live stream of another clock is placed by its arrival") {
  const int64_t elsewhere_ns = GENERATE(-1000 * second_ns, 1000 * second_ns);
  CounterIds ids;
  Decoder decoder(ids, start_ns);
  decoder.set_now(500);
  Heard heard;
  Stream(decoder).feed(as_bytes(hello + marker(elsewhere_ns, "a") + marker(elsewhere_ns + 7, "b") + marker(3, "c")),
                       heard);
  CHECK(heard.times_ns == std::vector<TimeNs>{500, 507, 3});
}
