#include "base/files.hpp"
#include "importer/symbols/elf/call_frames.hpp"
#include "importer/symbols/elf/demangle.hpp"
#include "importer/symbols/elf/exception_index.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/folders.hpp"

namespace apdkit::importer {
namespace {

std::optional<FrameRule> exception_rule(std::vector<uint8_t> opcodes) { return rule_of_exception_opcodes(opcodes); }

std::optional<FrameRule> dwarf_rule(std::vector<uint8_t> program, uint64_t address) {
  const std::vector<uint8_t> common{0x0c, 13, 0};  // def_cfa r13+0
  FrameDescription description{{0, 100}, 2, -4, 14};
  description.common_program = common;
  description.program = program;
  return rule_of_description(description, Arch::arm, address);
}

TEST_CASE("exception opcodes give the frame and its saved registers") {
  // sp += 12; pop {d8-d9}; pop {r4-r7, lr}
  CHECK(exception_rule({0x02, 0xd1, 0xab}) ==
        FrameRule{Location::in(13, 48), Location::stacked(-4), {Location::in(11), Location::stacked(-8)}});
  // sp = r11; sp -= 4; pop {r11, lr}
  CHECK(exception_rule({0x9b, 0x40, 0x84, 0x80}) ==
        FrameRule{Location::in(11, 4), Location::stacked(-4), {Location::stacked(-8), Location::in(7)}});
  // sp += 0x204 + 4 * 128; pop {lr}; pop {r2, r3}, as a function with variable arguments does
  CHECK(exception_rule({0xb2, 0x80, 0x01, 0x84, 0x00, 0xb1, 0x0c}) ==
        FrameRule{Location::in(13, 1040), Location::stacked(-12), {Location::in(11), Location::in(7)}});
  CHECK(exception_rule({0xb0, 0x02}) == FrameRule::at_entry(Arch::arm));
}

TEST_CASE("exception opcodes that refuse, are spare or are cut short give no rule") {
  CHECK(!exception_rule({0x80, 0x00}));
  CHECK(!exception_rule({0xff}));
  CHECK(!exception_rule({0x84}));
  CHECK(!exception_rule({0x82, 0x00}));  // pop {sp}
}

TEST_CASE("a call frame program is run as far as the address") {
  // at 2: the CFA is sp + 8 and lr at CFA - 4; at 6: remember, and undo both; at 8: restore
  const std::vector<uint8_t> program{0x41, 0x0e, 8, 0x8e, 1, 0x42, 0x0a, 0x0e, 0, 0xce, 0x41, 0x0b};
  FrameRule framed = FrameRule::at_entry(Arch::arm);
  framed.cfa.offset = 8;
  framed.return_address = Location::stacked(-4);
  for (const uint64_t address : {0, 1, 6, 7}) CHECK(dwarf_rule(program, address) == FrameRule::at_entry(Arch::arm));
  for (const uint64_t address : {2, 5, 8, 99}) CHECK(dwarf_rule(program, address) == framed);
}

TEST_CASE("a damaged call frame program gives no rule") {
  CHECK(!dwarf_rule({0x0b}, 0));
  CHECK(!dwarf_rule({0x0e}, 0));
  CHECK(!dwarf_rule(std::vector<uint8_t>(1000, 0x0a), 0));
}

TEST_CASE("a glance at a large file's code gives the bytes that are mapped") {
  const test::TempFolder folder;
  const auto file = ElfFile::open(folder.write("large", read_file("/proc/self/exe", gib) + std::string(2 * mib, '\0')));
  const AddressRange text = file->section(".text")->range;
  for (uint64_t address = text.start + 99; address < text.end - 99; address += 9973) {
    for (const int step : {0, -5, 16, 17, -40}) {
      REQUIRE(std::ranges::equal(file->glance_at(address + step), file->bytes_at(address + step).first(16)));
    }
  }
  CHECK(file->glance_at(UINT64_MAX).empty());
}

TEST_CASE("C++ and Rust names are demangled, and others kept") {
  CHECK(demangle("_ZN3app3runEi") == "app::run(int)");
  CHECK(demangle("_Znwj@GLIBCXX_3.4") == "operator new(unsigned int)");
  CHECK(demangle("_Z3runi.isra.0") == "run(int) [clone .isra.0]");
  CHECK(demangle("_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE") == "core::ptr::drop_in_place<u8>");
  CHECK(demangle("_RNvNtCs1234_7mycrate3foo3bar") == "mycrate::foo::bar");
  CHECK(demangle("memcpy@@GLIBC_2.14") == "memcpy");
  CHECK(demangle("i") == "i");
  CHECK(demangle("_Znonsense") == "_Znonsense");
}

TEST_CASE("a long name is demangled, but not one that grows without bound") {
  CHECK(demangle("_Z2000" + std::string(2000, 'a') + "v") == std::string(2000, 'a') + "()");
  std::string doubling = "_Z1f1AIiiE";
  for (const char previous : std::string_view("0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ")) {
    doubling += std::string("S_IS") + previous + "_S" + previous + "_E";
  }
  CHECK(demangle(doubling) == doubling);
}

}  // namespace
}  // namespace apdkit::importer
