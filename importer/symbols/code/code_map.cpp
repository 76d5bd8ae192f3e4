#include "importer/symbols/code/code_map.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

// Nearly every Arm instruction has the condition "always" in its top four bits; in Thumb code few words do.
bool looks_like_arm(ByteSpan code) {
  constexpr int words_to_weigh = 6;
  ByteReader reader(code);
  int words = 0;
  int unconditional = 0;
  for (bool ended = false; words < words_to_weigh && reader.remaining() >= 4 && !ended; ++words) {
    const auto word = reader.fixed<uint32_t>();
    if (words == 0 && word >> 28 != 14 && word >> 24 != 0xf5 && word >> 25 != 0x79) return false;
    if (word >> 28 >= 14 && word >> 27 != 31) ++unconditional;
    if (word == 0xe12fff1e || (word & 0xffffc000) == 0xe92d4000) return true;  // bx lr, push {lr}
    ended = word >> 24 == 0xea && (word >> 20 & 0xf) % 15 == 0;                // a branch that is not far
  }
  return 2 * unconditional > words;
}

// Goes through the code from its start, and traces whatever no function before has reached.
class Survey {
 public:
  Survey(const Code& code, Arch arch) : code_(code), arch_(arch), tracer_(code) {}

  void run(std::optional<Isa> first_isa) {
    if (first_isa) start_function(code_.address, *first_isa, Tracer::Trust::certain);
    uint32_t previous = 0;
    for (uint64_t address = code_.address; code_.holds(address) && !tracer_.exhausted(); address += 2) {
      if (tracer_.cell(address).content == Cell::unseen) fill_gap(address, previous);
      if (tracer_.cell(address).is_instruction()) previous = tracer_.cell(address).function;
    }
  }

  Tracer& tracer() { return tracer_; }
  std::vector<Jump>& jumps() { return jumps_; }
  const std::vector<uint64_t>& sp_conflicts() const { return sp_conflicts_; }

  // The function to which a piece that was traced as one of its own turned out to belong.
  uint32_t owner(uint32_t function) const { return functions_[function].owner; }

 private:
  struct Traced {
    uint32_t owner = 0;
    AddressRange extent;
    Isa isa = Isa::thumb;
    std::optional<Machine> body;  // the frame in which its landing pads and computed cases run
    bool jumps_with_frame = false;
    bool jumps_without_frame = false;
  };
  struct Hint {
    Isa isa = Isa::thumb;
    uint32_t function = 0;
  };

  void fill_gap(uint64_t address, uint32_t previous) {
    if (const auto called = tracer_.known_starts().find(address); called != tracer_.known_starts().end()) {
      start_function(address, called->second, Tracer::Trust::certain);
    } else if (const auto hint = hints_.find(address); hint != hints_.end()) {
      start_function(address, hint->second.isa, Tracer::Trust::certain, previous);
    } else if (!is_padding(address) && !continue_function(address, owner(previous))) {
      const Isa likely = arch_ == Arch::aarch64                                    ? Isa::a64
                         : address % 4 == 0 && looks_like_arm(code_.from(address)) ? Isa::arm
                                                                                   : Isa::thumb;
      const bool after_arm = functions_[previous].isa == Isa::arm;
      // Arm code is followed by whole words, and Thumb instructions are seen in almost any data.
      if (likely == Isa::thumb && after_arm && address % 4 != 0) return;
      if (!start_function(address, likely, Tracer::Trust::trial, previous) && likely == Isa::arm) {
        start_function(address, Isa::thumb, Tracer::Trust::trial, previous);
      }
    }
  }

  bool is_padding(uint64_t address) const {
    const ByteSpan word = code_.from(address & ~uint64_t{3});
    const Isa wide_isa = arch_ == Arch::aarch64 ? Isa::a64 : Isa::arm;
    if (decode(wide_isa, word, address).flow == Operation::Flow::padding) return true;
    if (arch_ == Arch::aarch64) return false;
    const auto is_wide_nop = [&](uint64_t at) { return ByteReader(code_.from(at)).fixed<uint32_t>() == 0x8000f3af; };
    if (address % 4 == 0 && ByteReader(word).fixed<uint32_t>() >> 28 == 14 && looks_like_arm(word)) return false;
    const auto half = ByteReader(code_.from(address)).fixed<uint16_t>();
    return half == 0 || half == 0xbf00 || half == 0x46c0 || half == 0xd4d4 || is_wide_nop(address) ||
           is_wide_nop(address - 2);
  }

  bool continue_function(uint64_t address, uint32_t function) {
    const Traced& traced = functions_[function];
    if (!traced.body) return false;
    const auto trust = traced.jumps_with_frame ? Tracer::Trust::stray_with_computed_jumps : Tracer::Trust::stray;
    std::optional<Wave> wave = tracer_.trace({address, *traced.body}, function, trust);
    if (wave) complete(function, std::move(*wave));
    return wave.has_value();
  }

  bool start_function(uint64_t address, Isa isa, Tracer::Trust trust, uint32_t previous = 0) {
    const auto function = static_cast<uint32_t>(functions_.size());
    std::optional<Wave> wave = tracer_.trace({address, Machine(isa)}, function, trust);
    if (!wave) return false;
    const bool is_part = previous != 0 && is_part_of(owner(previous), address, *wave);
    functions_.push_back({is_part ? owner(previous) : function, {address, address}, isa});
    complete(function, std::move(*wave));
    return true;
  }

  // Whether frameless code at `address` goes on with the function before it, or is one of its own.
  bool is_part_of(uint32_t function, uint64_t address, const Wave& wave) const {
    const Traced& traced = functions_[function];
    const auto jumped_to_by_it = [&](const auto& hint) { return owner(hint.second.function) == function; };
    const auto hint = hints_.lower_bound(address);
    const bool hinted = hint != hints_.end() && jumped_to_by_it(*hint);
    if (hinted && hint->first > address && hint->first < wave.end) return true;  // a loop that is entered at its test
    const bool expected = (hinted && hint->first == address) || traced.jumps_without_frame;
    if (expected && address < traced.extent.end) return true;
    const auto is_inside = [&](uint64_t target) {
      return target != traced.extent.start && code_.holds(target) && tracer_.cell(target).is_instruction() &&
             tracer_.cell(target).function < functions_.size() && owner(tracer_.cell(target).function) == function;
    };
    return std::ranges::any_of(wave.joins, is_inside);
  }

  // Takes in a wave, and those that follow its calls, lowest first: a literal pool lies after the code that uses it.
  void complete(uint32_t function, Wave first) {
    std::map<uint64_t, Machine> after_calls;
    for (std::optional<Wave> wave = std::move(first);;) {
      if (wave) {
        absorb(function, *wave);
        for (const Path& path : wave->after_calls) after_calls.emplace(path.address, path.machine);
      }
      if (after_calls.empty()) return;
      const auto next = after_calls.extract(after_calls.begin());
      wave = tracer_.known_starts().contains(next.key())
                 ? std::nullopt
                 : tracer_.trace({next.key(), next.mapped()}, function, Tracer::Trust::trial);
    }
  }

  void absorb(uint32_t function, const Wave& wave) {
    Traced& traced = functions_[owner(function)];
    traced.extent.end = std::max(traced.extent.end, wave.end);
    if (wave.at_computed_jump) {
      traced.body = wave.at_computed_jump;
      traced.jumps_with_frame = true;
    } else if (!traced.jumps_with_frame && !wave.after_calls.empty()) {
      const Machine& machine = wave.after_calls.back().machine;
      if (machine.shape(false).slots[0] != Shape::nowhere) traced.body = machine;
    }
    for (const Jump& jump : wave.jumps) traced.jumps_without_frame = traced.jumps_without_frame || !jump.to;
    jumps_.insert(jumps_.end(), wave.jumps.begin(), wave.jumps.end());
    sp_conflicts_.insert(sp_conflicts_.end(), wave.sp_conflicts.begin(), wave.sp_conflicts.end());
    tracer_.known_starts().insert(wave.callees.begin(), wave.callees.end());
    for (const auto& [address, isa] : wave.tail_callees) hints_.try_emplace(address, Hint{isa, function});
  }

  Code code_;
  Arch arch_;
  Tracer tracer_;
  std::vector<Traced> functions_{1};  // 0 is none
  std::map<uint64_t, Hint> hints_;    // where frameless jumps lead
  std::vector<Jump> jumps_;
  std::vector<uint64_t> sp_conflicts_;
};

}  // namespace

CodeMap::CodeMap(const Code& code, Arch arch, std::optional<Isa> first_isa) : address_(code.address) {
  Survey survey(code, arch);
  survey.run(first_isa);
  Tracer& tracer = survey.tracer();
  shapes_ = tracer.shapes();

  uint32_t owner = 0;
  auto called = tracer.known_starts().begin();
  for (uint64_t address = code.address; code.holds(address); address += 2) {
    const Cell& cell = tracer.cell(address);
    if (cell.content != Cell::continuation) {
      const uint32_t shape = cell.is_instruction() ? cell.content - Cell::first_shape : Row::no_code;
      if (rows_.empty() || rows_.back().shape != shape)
        rows_.push_back({static_cast<uint32_t>(address - address_), shape});
    }
    if (cell.is_instruction()) {
      while (called != tracer.known_starts().end() && called->first < address) ++called;
      const bool is_called = called != tracer.known_starts().end() && called->first == address;
      if (is_called || survey.owner(cell.function) != owner) functions_.push_back({{address, address}});
      owner = survey.owner(cell.function);
      if (tracer.shape(cell).sp == Shape::nowhere) functions_.back().sp_varies = true;
    }
    if (cell.content >= Cell::continuation) functions_.back().range.end = address + 2;
  }
  for (const uint64_t address : survey.sp_conflicts()) {
    if (const Function* function = find_function(address)) functions_[function - functions_.data()].sp_varies = true;
  }
  for (const Jump& jump : survey.jumps()) {
    if (!jump.to || find_function(*jump.to) != find_function(jump.from)) jumps_.push_back(jump);
  }
  std::ranges::sort(jumps_, {}, &Jump::from);
}

const CodeMap::Function* CodeMap::find_function(uint64_t address) const {
  const auto end_of = [](const Function& function) { return function.range.end; };
  const auto found = std::ranges::upper_bound(functions_, address, {}, end_of);
  return found != functions_.end() && found->range.holds(address) ? &*found : nullptr;
}

std::optional<CodeFacts> CodeMap::facts_at(uint64_t address) const {
  const Function* function = find_function(address);
  if (function == nullptr) return std::nullopt;
  const Row& row = std::ranges::upper_bound(rows_, address - address_, {}, &Row::offset)[-1];
  if (row.shape == Row::no_code) return std::nullopt;
  return CodeFacts{shapes_[row.shape].isa, shapes_[row.shape].rule(function->sp_varies)};
}

std::optional<AddressRange> CodeMap::function_at(uint64_t address) const {
  const Function* function = find_function(address);
  return function != nullptr ? std::optional(function->range) : std::nullopt;
}

std::span<const Jump> CodeMap::jumps_from(AddressRange range) const {
  return {std::ranges::lower_bound(jumps_, range.start, {}, &Jump::from),
          std::ranges::lower_bound(jumps_, range.end, {}, &Jump::from)};
}

}  // namespace apdkit::importer
