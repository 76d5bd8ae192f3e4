#include <random>

#include "base/bytes.hpp"
#include "base/files.hpp"
#include "base/shell.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "formats/stream/address_space.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

using namespace apdkit;

TEST_CASE("printable keeps text and escapes what could steer a terminal") {
  CHECK(printable("größe 温度 🙂") == "größe 温度 🙂");
  CHECK(printable("a\x1b[2J\n") == "a\\x1b[2J\\x0a");
  CHECK(printable("\xc2\x9b") == "\\xc2\\x9b");
  CHECK(printable("\xff\xc0\xaf\xed\xa0\x80\xe2\x82") == "\\xff\\xc0\\xaf\\xed\\xa0\\x80\\xe2\\x82");
}

TEST_CASE("words are quoted for sh only where they need it") {
  CHECK(shell_line(std::vector<std::string>{"./a", "--b=1", "", "it's $x"}) == R"(./a --b=1 '' 'it'\''s $x')");
}

TEST_CASE("durations and sizes read as people type them") {
  CHECK(parse_duration(" 1.5 S") == 1500 * millisecond_ns);
  CHECK(parse_duration("200ms") == 200 * millisecond_ns);
  CHECK(parse_duration("2") == 2 * second_ns);
  CHECK(parse_size("64M") == 64 * mib);
  for (const char* wrong : {"", "s", "-1s", "1,5s", "1.2.3", "64M", "99999999999999999999"})
    CHECK(!parse_duration(wrong));
  CHECK(duration_text(1500 * millisecond_ns) == "1.50 s");
  CHECK(size_text(300 * kib) == "300 KiB");
}

TEST_CASE("LEB128 numbers come back as written, and a cut one fails") {
  std::mt19937_64 random(1);
  for (int round = 0; round < 2000; ++round) {
    const int64_t value = static_cast<int64_t>(random()) >> (round % 64);
    uint8_t bytes[2 * max_leb_bytes];
    const uint8_t* const end = put_sleb(put_uleb(bytes, value), value);
    ByteReader whole({bytes, end});
    REQUIRE(whole.uleb() == static_cast<uint64_t>(value));
    REQUIRE(whole.sleb() == value);
    ByteReader cut({bytes, end - 1});
    cut.uleb();
    cut.sleb();
    REQUIRE(cut.failed());
  }
}

TEST_CASE("a file past its limit is refused by name") {
  const test::TempFolder folder;
  const std::string path = folder.write("a/b.xml", "12345");
  CHECK(read_file(path, 5) == "12345");
  CHECK_THROWS_WITH(read_file(path, 4), ContainsSubstring("b.xml: larger than the limit of 4 B"));
}

TEST_CASE("a mapping splits what it overlaps, and a forked process keeps its own") {
  AddressSpaces spaces;
  spaces.map(1, {0x1000, 0x9000, 0, 7});
  spaces.apply(Fork{0, {2, 2}, {1, 1}});
  spaces.map(1, {0x3000, 0x4000, 0, 8});
  CHECK(spaces.of(1).find(0x2fff)->file == 7);
  CHECK(spaces.of(1).find(0x3000)->file == 8);
  CHECK(spaces.of(1).find(0x4000)->file_offset_of(0x4000) == 0x3000);
  CHECK(spaces.of(1).find(0x9000) == nullptr);
  CHECK(spaces.of(2).find(0x3000)->file == 7);

  spaces.apply(Fork{0, {2, 3}, {2, 2}});
  spaces.apply(Exit{0, {2, 2}});
  CHECK(spaces.of(2).find(0x3000) != nullptr);
  spaces.apply(Exit{0, {2, 3}});
  CHECK(spaces.of(2).regions().empty());
}
