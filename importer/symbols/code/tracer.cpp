#include "importer/symbols/code/tracer.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

constexpr int64_t steps_per_byte = 8;
constexpr uint64_t max_overhang = 16;
constexpr int64_t max_table_reach = 1 << 20;

}  // namespace

// A straight run of instructions.
struct Tracer::Run {
  uint64_t address = 0;
  Machine machine;
  uint8_t it_state = 0;
  // The state if the latest conditional instructions all took effect, as in "addeq sp, #8; popeq {r4, pc}".
  std::optional<Machine> if_taken;
  uint8_t taken_condition = always;
  // What leads up to a jump through a table.
  std::optional<uint32_t> last_compared;
  std::optional<uint64_t> last_address;

  void take_condition(Operation& op) {
    if (op.flow == Operation::Flow::if_then) {
      it_state = static_cast<uint8_t>(op.value);
    } else if (it_state != 0) {
      op.condition = it_state >> 4;
      it_state = (it_state & 7) == 0 ? 0 : (it_state & 0xe0) | (it_state << 1 & 0x1f);
    }
  }

  // The state that the instruction works on.
  Machine& machine_for(const Operation& op) {
    if (if_taken && op.condition != taken_condition && op.flow != Operation::Flow::if_then) {
      machine.forget_differences(*if_taken);
      if_taken.reset();
    }
    if (op.condition == always) return machine;
    taken_condition = op.condition;
    return if_taken ? *if_taken : if_taken.emplace(machine);
  }
};

Tracer::Tracer(const Code& code)
    : code_(code),
      cells_((code.bytes.size() + 1) / 2),
      steps_left_(steps_per_byte * static_cast<int64_t>(code.bytes.size()) + 4096) {}

std::optional<Wave> Tracer::trace(const Path& start, uint32_t function, Trust trust) {
  function_ = function;
  trust_ = trust;
  wave_ = {};
  changed_.clear();
  for (waiting_.assign(1, start); !waiting_.empty();) {
    const Path path = waiting_.back();
    waiting_.pop_back();
    if (follow(path) == Outcome::contradiction && trust != Trust::certain) {
      for (const uint64_t address : changed_) cells_[(address - code_.address) / 2] = {};
      return std::nullopt;
    }
  }
  return std::move(wave_);
}

Tracer::Outcome Tracer::follow(Path path) {
  Run run{path.address, path.machine};
  for (;;) {
    Outcome outcome = arrive(run);
    if (outcome == Outcome::go_on) outcome = step(run);
    if (outcome != Outcome::go_on) return outcome;
  }
}

// Decides whether there is a new instruction at the run's address.
Tracer::Outcome Tracer::arrive(const Run& run) {
  const Machine& machine = run.machine;
  if (--steps_left_ <= 0 || run.address % (machine.isa() == Isa::thumb ? 2 : 4) != 0) return Outcome::contradiction;
  if (!code_.holds(run.address)) {
    if (trust_ != Trust::certain && !machine.is_frameless()) return Outcome::contradiction;
    wave_.jumps.push_back({run.address - 2, run.address});  // assembly may run on into the next function
    return Outcome::done;
  }
  const Cell& here = cell(run.address);
  if (here.content == Cell::unseen) return Outcome::go_on;
  if (!here.is_instruction()) return Outcome::contradiction;

  const Shape& theirs = shape(here);
  const Shape ours = machine.shape();
  if (theirs.isa != ours.isa) return Outcome::contradiction;
  if (theirs.sp != ours.sp) {
    if (ours.base == Shape::no_register || ours.base != theirs.base || ours.base_offset != theirs.base_offset) {
      return Outcome::contradiction;
    }
    wave_.sp_conflicts.push_back(run.address);
  }
  if (here.function != function_) wave_.joins.push_back(run.address);
  return Outcome::done;
}

Tracer::Outcome Tracer::step(Run& run) {
  Operation op = decode(run.machine.isa(), code_.from(run.address), run.address);
  if (op.flow == Operation::Flow::invalid) return Outcome::contradiction;
  run.take_condition(op);
  Machine& machine = run.machine_for(op);
  if (machine.stores_lr(op)) {  // as another function's prologue would
    const bool again = machine.lr().kind == Value::Kind::spent || (machine.has_saved_lr() && op.writeback != 0);
    if (trust_ != Trust::certain && again) return Outcome::contradiction;
    if (trust_ >= Trust::stray && machine.is_return_address(machine.lr())) return Outcome::contradiction;
  }
  if (!claim(run.address, op.size, run.machine.shape())) return Outcome::contradiction;
  if (const auto address = machine.address_read(op, code_)) mark_data(*address, op.data_bytes);
  if (op.effect == Operation::Effect::compare) run.last_compared = op.value;
  if (op.effect == Operation::Effect::address) run.last_address = op.target;

  const std::optional<Value> destination = machine.execute(op, code_);
  if (trust_ != Trust::certain && machine.sp().kind == Value::Kind::stack && machine.sp().number > 0) {
    return Outcome::contradiction;
  }
  const Outcome outcome =
      destination ? computed_jump(op, *destination, machine, run) : transfer_control(op, machine, run);
  run.address += op.size;
  if (outcome != Outcome::done || op.condition == always) return outcome;
  run.if_taken.reset();  // had they taken effect, control would have left
  return Outcome::go_on;
}

Tracer::Outcome Tracer::transfer_control(const Operation& op, Machine& machine, const Run& run) {
  switch (op.flow) {
    case Operation::Flow::branch:
      if (op.switches_isa) {
        machine.switch_isa();
        waiting_.push_back({op.target, machine});
        return Outcome::done;
      }
      return branch(run.address, op.target, machine, op.condition != always);
    case Operation::Flow::call:
      if (code_.holds(op.target)) {
        wave_.callees.emplace_back(op.target, (machine.isa() == Isa::thumb) == op.switches_isa ? Isa::arm : Isa::thumb);
        if (machine.isa() == Isa::a64) wave_.callees.back().second = Isa::a64;
      }
      [[fallthrough]];
    case Operation::Flow::call_indirect:
      machine.call();
      if (op.condition == always) wave_.after_calls.push_back({run.address + op.size, machine});
      return Outcome::done;
    case Operation::Flow::system_call:  // which may be exit or sigreturn
      machine.system_call();
      if (op.condition == always) wave_.after_calls.push_back({run.address + op.size, machine});
      return Outcome::done;
    case Operation::Flow::table_branch: return follow_offset_table(op, machine, run);
    case Operation::Flow::trap: return Outcome::done;
    default: return Outcome::go_on;
  }
}

Tracer::Outcome Tracer::branch(uint64_t from, uint64_t to, const Machine& machine, bool conditional) {
  const bool leaves = !code_.holds(to) || known_starts_.contains(to);
  if (machine.is_frameless()) {
    wave_.jumps.push_back({from, to});
    if (leaves) return Outcome::done;
    // Whether this stays in the function shows once the code in between has been traced.
    if (!conditional && to > from && cell(to).content == Cell::unseen) {
      wave_.tail_callees.emplace_back(to, machine.isa());
      return Outcome::done;
    }
  } else if (leaves) {
    // Assembly may share its last part, or have it just past the end that its symbol gives.
    wave_.jumps.push_back({from, to});
    return conditional && code_.holds(to - max_overhang) && !code_.holds(to) ? Outcome::done : Outcome::contradiction;
  }
  waiting_.push_back({to, machine});
  return Outcome::done;
}

Tracer::Outcome Tracer::computed_jump(const Operation& op, Value destination, const Machine& machine, const Run& run) {
  const uint64_t next = run.address + op.size;
  const bool frame_is_up = machine.sp().kind == Value::Kind::stack && machine.sp().number != 0;
  if (machine.is_return_address(destination)) return frame_is_up ? Outcome::contradiction : Outcome::done;
  if (destination.kind == Value::Kind::spent || (machine.pops(op) && op.writeback != 0)) return Outcome::contradiction;
  if (machine.lr() == Value{Value::Kind::address, static_cast<int32_t>(next - code_.address)}) {
    wave_.after_calls.push_back({next, machine});  // mov lr, pc: a call as ARMv4 makes it
    wave_.after_calls.back().machine.call();
    return Outcome::done;
  }
  const bool reads_table_at_pc = op.effect == Operation::Effect::none && op.target != 0;
  const std::optional<uint64_t> table = reads_table_at_pc ? op.target : run.last_address;
  if (table && *table - next <= 4 && follow_word_table(*table, machine)) return Outcome::done;
  if (machine.is_frameless()) {
    wave_.jumps.push_back({run.address, std::nullopt});
  } else if (trust_ == Trust::stray) {
    return Outcome::contradiction;  // more likely a function that only passes its call on
  } else if (machine.has_saved_lr() || machine.is_return_address(machine.lr())) {  // which longjmp has not
    wave_.at_computed_jump = machine;
  }
  return Outcome::done;
}

// The table of tbb or tbh ends at the bound that was compared, and at the first case at the latest.
Tracer::Outcome Tracer::follow_offset_table(const Operation& op, const Machine& machine, const Run& run) {
  const uint64_t table = run.address + op.size;
  const auto width = static_cast<uint32_t>(op.value);
  uint64_t end = run.last_compared ? table + width * (uint64_t{*run.last_compared} + 1) : UINT64_MAX;
  ByteReader reader(code_.from(table));
  uint64_t at = table;
  for (; at < end && !reader.at_end(); at += width, --steps_left_) {
    const uint64_t target = table + 2 * (width == 1 ? reader.fixed<uint8_t>() : reader.fixed<uint16_t>());
    if (target <= at) break;  // padding
    end = std::min(end, target);
    if (waiting_.empty() || waiting_.back().address != target) waiting_.push_back({target, machine});
  }
  return mark_data(table, static_cast<uint32_t>(at - table)) ? Outcome::done : Outcome::contradiction;
}

// A table of addresses, or of offsets from its start, that lies straight after its jump.
bool Tracer::follow_word_table(uint64_t table, const Machine& machine) {
  const uint64_t thumb_bit = machine.isa() == Isa::thumb ? 1 : 0;
  const auto is_near = [&](uint64_t target) {
    return code_.holds(target) && std::abs(static_cast<int64_t>(target - table)) < max_table_reach;
  };
  ByteReader reader(code_.from(table));
  const bool relative = !is_near(ByteReader(reader).fixed<uint32_t>());
  uint64_t end = UINT64_MAX;
  uint64_t at = table;
  for (; at < end && reader.remaining() >= 4 && cell(at).content == Cell::unseen; at += 4, --steps_left_) {
    const uint64_t target = static_cast<uint32_t>(reader.fixed<uint32_t>() + (relative ? table : 0) - thumb_bit);
    if (!is_near(target) || target % 2 != 0 || (target >= table && target <= at)) break;
    if (target > table) end = std::min(end, target);
    if (waiting_.empty() || waiting_.back().address != target) waiting_.push_back({target, machine});
  }
  mark_data(table, static_cast<uint32_t>(at - table));
  return at > table;
}

bool Tracer::claim(uint64_t address, uint32_t size, const Shape& frame) {
  if (size == 4 && cell(address + 2).content != Cell::unseen) return false;
  if (shapes_.empty() || shapes_[last_shape_] != frame) {
    const auto [found, is_new] = shape_numbers_.try_emplace(frame, shapes_.size());
    if (is_new) shapes_.push_back(frame);
    last_shape_ = found->second;
  }
  set_cell(address, Cell::first_shape + last_shape_);
  if (size == 4) set_cell(address + 2, Cell::continuation);
  wave_.end = std::max(wave_.end, address + size);
  return true;
}

// False if some of it has been taken for code.
bool Tracer::mark_data(uint64_t address, uint32_t size) {
  bool free = true;
  for (uint64_t at = address & ~uint64_t{1}; at < address + size && code_.holds(at); at += 2) {
    if (cell(at).content == Cell::unseen) set_cell(at, Cell::data);
    free = free && cell(at).content == Cell::data;
  }
  return free;
}

void Tracer::set_cell(uint64_t address, uint32_t content) {
  cells_[(address - code_.address) / 2] = {content, function_};
  changed_.push_back(address);
}

}  // namespace apdkit::importer
