#include "importer/unwind/reach.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t max_reached_functions = 32;

void add_calls_of(Binary& binary, AddressRange function, std::vector<InnerCall>& calls) {
  const CodeMap* map = binary.code_map(function.start);
  for (uint64_t address = function.start, size = 0; map != nullptr && address < function.end; address += size) {
    const std::optional<CodeFacts> facts = map->facts_at(address);
    size = 2;
    if (!facts) continue;
    const Operation op = decode(facts->isa, binary.file().bytes_at(address), address);
    const FrameRule& rule = facts->rule;
    size = op.size;
    if ((op.flow == Operation::Flow::call || op.flow == Operation::Flow::call_indirect) &&
        rule.cfa.reg == sp_register(binary.file().arch()) && rule.return_address.kind == Location::Kind::on_stack) {
      calls.push_back({address + size + (facts->isa == Isa::thumb ? 1 : 0),
                       int64_t{rule.cfa.offset} + rule.return_address.offset, op.flow == Operation::Flow::call});
    }
  }
}

}  // namespace

Reach::Reach(Binary& binary, uint64_t target) : binary_(binary) {
  for (std::vector<uint64_t> waiting{target}; !waiting.empty();) {
    const uint64_t address = waiting.back();
    waiting.pop_back();
    if (holds(address)) continue;
    const auto function = binary.find_function(address);
    if (function) functions_.push_back(function->range);
    const CodeMap* map = function && !function->is_stub ? binary.code_map(address) : nullptr;
    if (map == nullptr || functions_.size() > max_reached_functions) {
      is_open_ = true;
      continue;
    }
    for (const Jump& jump : map->jumps_from(function->range)) {
      if (jump.to) waiting.push_back(*jump.to);
      is_open_ = is_open_ || !jump.to;
    }
  }
}

std::span<const InnerCall> Reach::calls() {
  if (!calls_) {
    calls_.emplace();
    for (const AddressRange function : functions_) add_calls_of(binary_, function, *calls_);
  }
  return *calls_;
}

}  // namespace apdkit::importer
