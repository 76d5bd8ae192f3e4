#include "importer/symbols/code/machine.hpp"

#include <algorithm>

namespace apdkit::importer {
namespace {

Arch arch_of_isa(Isa isa) { return isa == Isa::a64 ? Arch::aarch64 : Arch::arm; }

Value plus(Value value, uint32_t addend) {
  if (addend == 0) return value;
  if (value.kind != Value::Kind::stack && value.kind != Value::Kind::constant && value.kind != Value::Kind::address) {
    return {};
  }
  return {value.kind, static_cast<int32_t>(value.number + addend)};
}

}  // namespace

FrameRule Shape::rule(bool sp_varies) const {
  const auto location = [&](size_t i) {
    if (slots[i] != nowhere) return Location::stacked(slots[i]);
    return holders[i] != no_register ? Location::in(holders[i]) : Location();
  };
  const auto negated = [](int32_t offset) { return static_cast<int32_t>(-static_cast<uint32_t>(offset)); };
  FrameRule result{{}, location(0), {location(1), location(2)}};
  if (base != no_register && (sp_varies || sp == nowhere)) {
    result.cfa = Location::in(base, negated(base_offset));
  } else if (sp != nowhere) {
    result.cfa = Location::in(sp_register(arch_of_isa(isa)), negated(sp));
  }
  return result;
}

Machine::Machine(Isa isa) : isa_(isa) {
  const Arch arch = arch_of_isa(isa);
  kept_ = {link_register(arch), frame_registers(arch)[0], frame_registers(arch)[1]};
  sp_ = static_cast<uint8_t>(sp_register(arch));
  pc_ = static_cast<uint8_t>(pc_register(arch));
  for (const uint8_t reg : kept_) registers_[reg] = {Value::Kind::original, reg};
  registers_[sp_] = {Value::Kind::stack, 0};
}

bool Machine::stores_lr(const Operation& op) const {
  return op.effect == Operation::Effect::store && op.from == sp_ &&
         std::count(op.list.begin(), op.list.begin() + op.list_size, kept_[0]) != 0;
}

std::optional<uint64_t> Machine::address_read(const Operation& op, const Code& code) const {
  if (op.effect != Operation::Effect::load) return std::nullopt;
  if (op.from == zero_register) return op.target;
  if (registers_[op.from].kind != Value::Kind::address) return std::nullopt;
  return code.address + plus(registers_[op.from], op.value).number;
}

Value Machine::sum(const Operation& op) const {
  const Value first = registers_[op.from];
  const Value second = registers_[op.other];
  if (second.kind == Value::Kind::constant) return plus(first, static_cast<uint32_t>(second.number) * op.value);
  return first.kind == Value::Kind::constant && op.value == 1 ? plus(second, first.number) : Value();
}

Value Machine::loaded(Value address, const Code& code) const {
  if (address.kind == Value::Kind::address && isa_ != Isa::a64) {
    ByteReader reader(code.from(code.address + address.number));
    const auto number = reader.fixed<int32_t>();
    if (!reader.failed()) return {Value::Kind::constant, number};
  }
  for (size_t i = 0; i < kept_.size(); ++i) {
    if (address == Value{Value::Kind::stack, slots_[i]}) return {Value::Kind::original, kept_[i]};
  }
  return {};
}

void Machine::transfer(const Operation& op, const Code& code) {
  const bool is_load = op.effect == Operation::Effect::load;
  // Arm's lazy binder is entered from the PLT with the return address pushed, and reads its arguments through lr.
  if (is_load && op.from == kept_[0] && op.value == -4 && is_return_address(lr()) && slots_[0] == Shape::nowhere) {
    for (int32_t& slot : slots_) slot -= slot != Shape::nowhere ? 4 : 0;
    registers_[sp_] = plus(sp(), -4);
    registers_[kept_[0]] = {};
    slots_[0] = -4;
  }
  const Value base = op.from == zero_register
                         ? Value{Value::Kind::address, static_cast<int32_t>(op.target - code.address)}
                         : registers_[op.from];
  const uint32_t width = isa_ == Isa::a64 ? 8 : 4;
  if (op.writeback != 0) registers_[op.from] = plus(base, op.writeback);
  for (uint32_t i = 0; i < op.list_size; ++i) {
    Value& reg = registers_[op.list[i]];
    const Value address = plus(base, op.value + i * width);
    if (is_load) {
      reg = loaded(address, code);
    } else if (address.kind == Value::Kind::stack && reg.kind == Value::Kind::original && address.number < 0) {
      int32_t& slot = slots_[std::ranges::find(kept_, reg.number) - kept_.begin()];
      if (slot == Shape::nowhere) slot = address.number;
    }
  }
}

std::optional<Value> Machine::execute(const Operation& op, const Code& code) {
  // The pc reads as a kind that nothing else gives it, so that a write shows.
  constexpr Value unwritten{Value::Kind::unknown, 1};
  registers_[pc_] = unwritten;
  const auto known = [&](Value value) { return value == unwritten ? Value() : value; };
  Value& to = registers_[op.to];
  switch (op.effect) {
    case Operation::Effect::add: to = known(plus(registers_[op.from], op.value)); break;
    case Operation::Effect::add_register: to = known(sum(op)); break;
    case Operation::Effect::constant: to = {Value::Kind::constant, op.value}; break;
    case Operation::Effect::constant_top:
      to = to.kind == Value::Kind::constant ? Value{to.kind, (to.number & 0xffff) | op.value << 16} : Value();
      break;
    case Operation::Effect::address: to = {Value::Kind::address, static_cast<int32_t>(op.target - code.address)}; break;
    case Operation::Effect::load:
    case Operation::Effect::store: transfer(op, code); break;
    default: break;
  }
  for (uint64_t rest = op.clobbered; rest != 0; rest &= rest - 1) registers_[std::countr_zero(rest)] = {};
  registers_[zero_register] = {};
  if (sp().kind == Value::Kind::stack) {
    for (int32_t& slot : slots_) slot = slot < sp().number ? Shape::nowhere : slot;
  }
  return registers_[pc_] != unwritten ? std::optional(registers_[pc_]) : std::nullopt;
}

void Machine::call() {
  std::fill_n(registers_.begin(), isa_ == Isa::a64 ? 19 : 4, Value());
  registers_[12] = {};
  spend_lr();
}

void Machine::forget_differences(const Machine& other) {
  for (size_t reg = 0; reg < registers_.size(); ++reg) {
    if (reg != sp_ && registers_[reg] != other.registers_[reg]) registers_[reg] = {};
  }
}

uint8_t Machine::holder_of(uint8_t reg) const {
  const Value original{Value::Kind::original, reg};
  if (registers_[reg] == original) return reg;
  const auto found = std::find(registers_.begin(), registers_.begin() + sp_, original);
  return found != registers_.begin() + sp_ ? static_cast<uint8_t>(found - registers_.begin()) : Shape::no_register;
}

Shape Machine::shape() const {
  Shape result;
  result.isa = isa_;
  result.slots = slots_;
  if (sp().kind == Value::Kind::stack) result.sp = sp().number;
  for (size_t i = 0; i < kept_.size(); ++i) {
    result.holders[i] = slots_[i] == Shape::nowhere ? holder_of(kept_[i]) : Shape::no_register;
  }
  const size_t usual = isa_ == Isa::thumb ? 2 : 1;
  for (const uint8_t reg : {kept_[3 - usual], kept_[usual]}) {
    if (registers_[reg].kind != Value::Kind::stack) continue;
    result.base = reg;
    result.base_offset = registers_[reg].number;
  }
  return result;
}

}  // namespace apdkit::importer
