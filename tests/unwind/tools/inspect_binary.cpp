// Shows the tests what importer/symbols makes of a binary, to compare with other tools and with compilers' own tables.
//
//   inspect_binary names FILE [FOLDER...]   for each address on standard input: its function, then its source frames
//   inspect_binary rules FILE TABLES        each instruction at which the analysis of FILE differs from the DWARF of
//                                           TABLES, and then the totals
//   inspect_binary tables FILE              for each address on standard input: the rule of DWARF or EXIDX
//   inspect_binary code FILE                for each address on standard input: the instructions of its function
#include <cstdio>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "importer/symbols/binary.hpp"
#include "importer/symbols/image_finder.hpp"

namespace apdkit::importer {
namespace {

void print(const auto&... parts) { std::puts(cat(parts...).c_str()); }

std::vector<uint64_t> read_addresses() {
  const std::string text = read_file("/dev/stdin");
  std::vector<uint64_t> addresses;
  for (const std::string_view word : words(text)) addresses.push_back(parse_integer<uint64_t>(word, 16).value_or(0));
  return addresses;
}

std::shared_ptr<ElfFile> open_elf(const std::string& path) {
  auto file = ElfFile::open(path);
  if (!file) throw Error(cat(path, " is not an ELF file"));
  return file;
}

std::string text_of(const Location& location) {
  switch (location.kind) {
    case Location::Kind::in_register: return cat('r', int{location.reg}, '+', location.offset);
    case Location::Kind::on_stack: return cat('c', location.offset);
    case Location::Kind::undefined: return "u";
    case Location::Kind::unknown: return "?";
    default: return "exp";
  }
}

std::string text_of(const FrameRule& rule) { return cat(text_of(rule.cfa), ' ', text_of(rule.return_address)); }

void show_names(const std::string& path, const std::vector<std::string>& folders) {
  const StoredImage stored{{}, [&] { return map_file(path); }, {}};
  const FoundImage found = ImageFinder(folders).find({path}, &stored);
  if (!found.image) throw Error(found.why_missing);
  for (const uint64_t address : read_addresses()) {
    const Symbol symbol = found.image->function_at(ElfAddress{address}).value_or(Symbol());
    std::string line = cat(symbol.name, '\t', hex(raw(symbol.start)), '\t', symbol.size);
    for (const SourceFrame& frame : found.image->source_at(ElfAddress{address})) {
      line += cat('\t', frame.function, '\t', frame.file, '\t', frame.line);
    }
    print(line);
  }
}

void show_tables(const std::string& path) {
  Binary binary({open_elf(path)});
  for (const uint64_t address : read_addresses()) {
    const auto description = binary.frame_description(address);
    const auto rule = description ? rule_of_description(*description, binary.file().arch(), address)
                                  : binary.exception_index().rule_at(address);
    print(rule ? text_of(*rule) : "none");
  }
}

void show_code(const std::string& path) {
  Binary binary({open_elf(path)});
  for (const uint64_t address : read_addresses()) {
    for (const Instruction& each : binary.disassemble(binary.function_at(ElfAddress{address}).value_or(Symbol()))) {
      print(hex(raw(each.address)), '\t', each.text);
    }
  }
}

// The instructions of a file with mapping symbols: $a, $t and $x start code, and $d data.
class InstructionSets {
 public:
  explicit InstructionSets(const ElfFile& file) {
    if (file.section(".symtab") == nullptr) throw Error("the file with the tables has no symbols");
    file.for_each_symbol(*file.section(".symtab"), [&](const ElfSymbol& symbol) {
      if (symbol.name[0] == '$') kinds_[symbol.value] = symbol.name[1];
    });
  }

  std::optional<Isa> at(uint64_t address) const {
    const auto after = kinds_.upper_bound(address);
    const char kind = after == kinds_.begin() ? 'd' : std::prev(after)->second;
    return kind == 'd' ? std::nullopt : std::optional(kind == 'a' ? Isa::arm : kind == 't' ? Isa::thumb : Isa::a64);
  }

 private:
  std::map<uint64_t, char> kinds_;
};

// Rules that differ may still be equal in effect: the frame may be found through either of two registers, and the
// return address may be in lr and on the stack at once.
bool equivalent(const FrameRule& one, const FrameRule& other) {
  const bool both_saved =
      one.return_address.kind == Location::Kind::on_stack && other.return_address.kind == Location::Kind::on_stack;
  return one.cfa.kind == other.cfa.kind && (one.cfa.reg != other.cfa.reg || one.cfa == other.cfa) &&
         (both_saved ? one.return_address == other.return_address : one.return_address.kind != Location::Kind::unknown);
}

void compare_rules(const std::string& path, const std::string& tables_path) {
  Binary binary({open_elf(path)});
  const auto tables = open_elf(tables_path);
  const InstructionSets sets(*tables);
  std::map<std::string, size_t> totals;
  for (const auto kind : {CallFrameTable::Kind::debug_frame, CallFrameTable::Kind::eh_frame}) {
    const CallFrameTable table(*tables, kind);
    for (size_t i = 0; i < table.size(); ++i) {
      const FrameDescription description = table.description(i).value_or(FrameDescription());
      const auto [start, end] = description.range;
      const auto bounds = binary.find_function(start);
      ++totals[bounds && bounds->range.start == start ? "starts_found" : "starts_missed"];
      for (uint64_t address = start, size = 0; address < end; address += size) {
        const std::optional<Isa> isa = sets.at(address);
        const Operation op = decode(isa.value_or(Isa::thumb), binary.file().bytes_at(address), address);
        size = isa ? op.size : 2;
        const auto expected = rule_of_description(description, tables->arch(), address);
        if (!isa || op.flow == Operation::Flow::padding || !expected || expected->is_outermost()) continue;
        const CodeMap* map = binary.code_map(address);
        const auto found = map != nullptr ? map->facts_at(address) : std::nullopt;
        const char* verdict = !found                                                    ? "missed"
                              : found->isa == isa && equivalent(found->rule, *expected) ? "same"
                                                                                        : "differs";
        const bool is_call = op.flow == Operation::Flow::call || op.flow == Operation::Flow::call_indirect;
        ++totals[verdict];
        if (is_call) ++totals[cat("calls_", verdict)];
        if (verdict[0] == 's') continue;
        print(verdict, ' ', hex(start), ' ', hex(address), is_call ? " call " : " - ", text_of(*expected), " / ",
              found ? text_of(found->rule) : "");
      }
    }
  }
  for (const auto& [name, count] : totals) print("total ", name, ' ', count);
}

}  // namespace
}  // namespace apdkit::importer

int main(int argc, char** argv) {
  using namespace apdkit;
  return run_program("inspect_binary", [&] {
    const std::vector<std::string> args(argv + 1, argv + argc);
    if (args.size() >= 2 && args[0] == "names") {
      importer::show_names(args[1], {args.begin() + 2, args.end()});
    } else if (args.size() == 3 && args[0] == "rules") {
      importer::compare_rules(args[1], args[2]);
    } else if (args.size() == 2 && args[0] == "tables") {
      importer::show_tables(args[1]);
    } else if (args.size() == 2 && args[0] == "code") {
      importer::show_code(args[1]);
    } else {
      throw Error("usage: inspect_binary names|rules|tables|code FILE...", ExitStatus::usage);
    }
    return ExitStatus::done;
  });
}
