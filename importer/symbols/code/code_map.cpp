#include "importer/symbols/code/code_map.hpp"

#include <algorithm>

#include "importer/symbols/code/appearance.hpp"

namespace apdkit::importer {
namespace {

// Goes through the code from its start, and traces whatever no function before has reached.
class Survey {
 public:
  Survey(const Code& code, Arch arch, std::map<uint64_t, Isa> known_starts) : code_(code), arch_(arch), tracer_(code) {
    tracer_.known_starts() = std::move(known_starts);
  }

  void run(std::optional<Isa> first_isa) {
    if (first_isa) start_function(code_.address, *first_isa, Tracer::Trust::certain);
    uint32_t previous = 0;
    for (uint64_t address = code_.address; code_.holds(address) && !tracer_.exhausted(); address += 2) {
      if (tracer_.cell(address).content == Cell::unseen) fill_gap(address, previous);
      if (tracer_.cell(address).is_instruction()) previous = tracer_.cell(address).function;
    }
  }

  // Whether a call that was seen too late leads to code that had by then been taken for part of another frame.
  bool missed_a_start() {
    return std::ranges::any_of(tracer_.known_starts(), [&](const auto& start) {
      const Cell& cell = tracer_.cell(start.first);
      return cell.is_instruction() && (tracer_.shape(cell).isa != start.second || tracer_.shape(cell).sp != 0);
    });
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
    } else {
      try_unreached(address, previous);
    }
  }

  void try_unreached(uint64_t address, uint32_t previous) {
    // What is left of a word that was not taken for Arm code is no Thumb function: those are seen in almost any data.
    const Isa before = arch_ == Arch::aarch64 ? Isa::a64 : functions_[previous].isa;
    if (address % 4 != 0 && before != Isa::thumb) return;
    const int likeness = before != Isa::a64 && address % 4 == 0 ? arm_likeness(code_.from(address)) : 0;
    const Isa isa = likeness > 1 ? Isa::arm : likeness < 0 ? Isa::thumb : before;
    // Further on, the loads from a pool have been seen before the pool is reached.
    const bool is_pool = previous == 0 && isa == Isa::thumb && is_small_number(code_, address);
    if (is_pool || is_padding(code_, address, isa)) return;

    const bool may_go_on = isa == before || std::abs(likeness) < clear_likeness;
    if (may_go_on && continue_function(address, owner(previous))) return;
    if (start_function(address, isa, Tracer::Trust::trial, previous)) return;
    if (is_wide_push_of_lr(code_, address, isa)) {
      start_function(address, isa, Tracer::Trust::certain, previous);
    } else if (isa == Isa::arm && likeness < clear_likeness) {
      start_function(address, Isa::thumb, Tracer::Trust::trial, previous);
    }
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
      const Path path{next.key(), next.mapped()};
      const bool is_another = tracer_.known_starts().contains(path.address) ||
                              starts_function_of_other_isa(code_, path.address, path.machine.isa());
      wave = is_another ? std::nullopt : tracer_.trace(path, function, Tracer::Trust::trial);
    }
  }

  void absorb(uint32_t function, const Wave& wave) {
    Traced& traced = functions_[owner(function)];
    traced.extent.end = std::max(traced.extent.end, wave.end);
    if (wave.at_computed_jump) {
      traced.body = wave.at_computed_jump;
      if (traced.body->has_saved_lr()) traced.body->spend_lr();
      traced.jumps_with_frame = true;
    } else if (!traced.jumps_with_frame && !wave.after_calls.empty()) {
      const Machine& machine = wave.after_calls.back().machine;
      if (machine.has_saved_lr()) traced.body = machine;
    }
    for (const Jump& jump : wave.jumps) traced.jumps_without_frame = traced.jumps_without_frame || !jump.to;
    jumps_.append_range(wave.jumps);
    sp_conflicts_.append_range(wave.sp_conflicts);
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
  Survey survey(code, arch, {});
  survey.run(first_isa);
  if (survey.missed_a_start()) {
    survey = Survey(code, arch, survey.tracer().known_starts());
    survey.run(first_isa);
  }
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
