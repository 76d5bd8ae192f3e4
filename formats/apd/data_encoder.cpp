#include "formats/apd/data_encoder.hpp"

#include <algorithm>

namespace apdkit::apd {
namespace {

constexpr size_t most_word_bytes = 2 * max_leb_bytes;  // with its place
constexpr size_t most_count_bytes = 4 * max_leb_bytes;
constexpr size_t most_fixed_bytes = 24 * max_leb_bytes;

// put_uleb() in the arithmetic that 32-bit cores do in one step.
uint8_t* put_small(uint8_t* to, uint32_t value) {
  for (; value >= 0x80; value >>= 7) *to++ = static_cast<uint8_t>(value | 0x80);
  *to++ = static_cast<uint8_t>(value);
  return to;
}

bool multiplexed(const Count& count) { return count.enabled_ns != 0 || count.running_ns != 0; }

unsigned word_shift_of(Arch arch) { return word_bytes(arch) == 4 ? 2 : 3; }

}  // namespace

void DataEncoder::start_next_chunk() {
  buffer_.clear();
  slots_.clear();
  slots_used_ = stack_bytes_ = 0;
  last_slot_ = nullptr;
  time_ns_ = 0;
  last_literal_ = 0;
  if (std::exchange(entries_, 0) != 0) std::ranges::fill(dictionary_, Entry{});
}

DataEncoder::Slot& DataEncoder::slot_of(Task task) {
  if (last_slot_ != nullptr && task == last_task_) return *last_slot_;
  // The hash of a 64-bit key is its low half on 32-bit machines.
  const uint64_t key = uint64_t{static_cast<uint32_t>(task.pid)} << 32 | static_cast<uint32_t>(task.tid);
  const auto [found, is_new] = slots_.try_emplace(key);
  if (is_new) {
    found->second.number = slots_used_++;
    buffer_.close(put_sleb(put_sleb(buffer_.open(Kind::slot, 2 * max_leb_bytes), task.pid), task.tid));
  }
  last_task_ = task;
  return *(last_slot_ = &found->second);
}

uint8_t* DataEncoder::put_start(uint8_t* to, TimeNs time_ns, const Slot& slot) {
  to = put_sleb(to, difference(time_ns, std::exchange(time_ns_, time_ns)));
  return put_small(to, slot.number);
}

// With a `word_shift` of 0 there is no base.
DataEncoder::CodedWord DataEncoder::code(uint64_t value, uint64_t base, unsigned word_shift) {
  if (value == 0) return {word_zero, 0};
  if (word_shift != 0 && value - base < 2 * max_stack_bytes) {
    const uint32_t distance = value - base;
    if (distance >> word_shift << word_shift == distance) return {word_distance, distance >> word_shift};
  }
  Entry& entry = dictionary_[static_cast<uint32_t>(value) * 0x9e3779b1U >> (32 - dictionary_bits)];
  if (entry.value == value) return {word_entry, entry.number};
  entry = {value, entries_++};
  return {word_literal, difference(value, std::exchange(last_literal_, value))};
}

uint8_t* DataEncoder::put_word(uint8_t* to, uint64_t value, uint64_t base, unsigned word_shift) {
  const auto [tag, operand] = code(value, base, word_shift);
  if (tag == word_literal) return put_sleb(put_small(to, tag), operand);
  return put_small(to, operand << word_tag_bits | tag);
}

uint8_t* DataEncoder::put_chain(uint8_t* to, std::span<const uint64_t> chain, std::vector<uint64_t>& last) {
  const size_t fresh = chain.rend() - std::mismatch(chain.rbegin(), chain.rend(), last.rbegin(), last.rend()).first;
  to = put_small(put_small(to, fresh), chain.size() - fresh);
  for (const uint64_t address : chain.first(fresh)) to = put_word(to, address);
  last.assign(chain.begin(), chain.end());
  return to;
}

uint8_t* DataEncoder::put_counts(uint8_t* to, std::span<const Count> counts, TimeNs counted_ns, Slot& slot) const {
  to = put_sleb(to, difference(counted_ns, difference(time_ns_, std::exchange(slot.counted_until_ns, time_ns_))));
  const bool same_layout = std::ranges::equal(counts, slot.counts, [](const Count& a, const Count& b) {
    return a.counter == b.counter && multiplexed(a) == multiplexed(b);
  });
  to = put_small(to, same_layout ? 0 : counts.size() + 1);
  if (!same_layout) {
    for (const Count& count : counts) to = put_uleb(to, uint64_t{count.counter} << 1 | multiplexed(count));
    slot.counts.assign(counts.size(), {});
  }
  Count* last = slot.counts.data();
  for (const Count& count : counts) {
    to = put_sleb(to, difference(count.value, last->value));
    if (multiplexed(count)) {
      to = put_sleb(to, difference(count.enabled_ns, last->enabled_ns));
      to = put_sleb(to, difference(count.running_ns, count.enabled_ns));
    }
    *last++ = count;
  }
  return to;
}

// The words that differ from those that the slot has at the same addresses.
uint8_t* DataEncoder::put_stack(uint8_t* to, const PointerState& user, Slot& slot) {
  const unsigned shift = word_shift_of(user.state.arch);
  const uint64_t sp = user.state.sp();
  const int32_t bytes = user.state.stack.size();
  const uint64_t moved = sp - slot.user.sp();
  const auto offset = [low = static_cast<uint32_t>(sp)](const StackWord& word) -> int32_t {
    return word.address - low;
  };
  std::vector<StackWord>& known = slot.words;
  if (moved + max_stack_bytes > 2 * max_stack_bytes || moved >> shift << shift != moved) {
    known.clear();
  } else if (!same_stack_end(sp, bytes, slot.user.sp(), slot.stack_bytes)) {
    const int32_t lowest = std::max<int32_t>(0, -moved);
    std::erase_if(known, [&](const StackWord& word) { return offset(word) < lowest || offset(word) >= bytes; });
  }
  // Most of a stack stays as it was, above all its outer frames.
  const auto first_old = std::ranges::lower_bound(known, 0, {}, offset);
  const auto [new_end, old_end] =
      std::mismatch(user.words.rbegin(), user.words.rend(), known.rbegin(), std::make_reverse_iterator(first_old));
  const std::span fresh(user.words.begin(), new_end.base());

  int32_t written = -1;
  const auto put_change = [&](const StackWord& word, uint64_t value) {
    const auto [tag, operand] = code(value, sp + offset(word), shift);
    const int32_t index = offset(word) >> shift;
    to = put_small(to, (index - std::exchange(written, index)) << word_tag_bits | tag);
    if (tag != word_zero) to = tag == word_literal ? put_sleb(to, operand) : put_small(to, operand);
  };
  auto old = first_old;
  for (const StackWord& word : fresh) {
    for (; old != old_end.base() && offset(*old) < offset(word); ++old) put_change(*old, 0);
    if (old != old_end.base() && old->address == word.address && old++->value == word.value) continue;
    put_change(word, word.value);
  }
  for (; old != old_end.base(); ++old) put_change(*old, 0);
  *to++ = 0;
  known.insert(known.erase(first_old, old), fresh.begin(), fresh.end());
  return to;
}

uint8_t* DataEncoder::put_user_state(uint8_t* to, const PointerState& user, Slot& slot) {
  const UserState& state = user.state;
  const uint64_t sp = state.sp();
  const uint32_t stack_bytes = state.stack.size();
  to = put_sleb(to, difference(sp, slot.user.sp()));
  to = put_sleb(
      to, difference(stack_bytes, expected_stack_bytes(state.stack_truncated, sp, slot.user.sp(), slot.stack_bytes)));
  to = put_stack(to, user, slot);

  slot.stack_bytes = stack_bytes;
  if (stack_bytes > slot.most_stack_bytes) {
    stack_bytes_ += stack_bytes - std::exchange(slot.most_stack_bytes, stack_bytes);
  }

  const unsigned shift = word_shift_of(state.arch);
  const size_t pc = pc_register(state.arch);
  auto& last = slot.user.registers;
  last[sp_register(state.arch)] = sp;
  uint32_t changed = 0;
  for (size_t each = 0; each < pc; ++each) changed |= uint32_t{state.registers[each] != last[each]} << each;
  to = put_small(to, changed);
  for (; changed != 0; changed &= changed - 1) {
    const int each = std::countr_zero(changed);
    to = put_word(to, last[each] = state.registers[each], sp, shift);
  }
  return put_sleb(to, difference(state.pc(), std::exchange(last[pc], state.pc())));
}

void DataEncoder::add(const Sample& sample, const PointerState* user) {
  Slot& slot = slot_of(sample.task);
  const UserState* const state = user != nullptr ? &user->state : nullptr;
  const auto flag = [](bool set, SampleFlag bit) { return set ? bit : 0U; };
  const uint32_t flags =
      flag(sample.in_kernel, sample_in_kernel) | flag(user != nullptr, sample_user_state) |
      flag(!sample.counts.empty() || sample.counted_ns != 0, sample_counts) |
      flag(!sample.kernel_chain.empty(), sample_kernel_chain) | flag(!sample.user_chain.empty(), sample_user_chain) |
      flag(sample.cpu != slot.cpu || sample.event != slot.event, sample_new_source) |
      flag(sample.period != slot.period, sample_new_period) |
      flag(sample.ip != implied_ip(sample, state != nullptr ? &state->registers[pc_register(state->arch)] : nullptr),
           sample_own_ip) |
      flag(sample.blocked, sample_blocked) |
      flag(user != nullptr && (state->arch != slot.user.arch || state->stack_truncated != slot.user.stack_truncated),
           sample_new_shape);
  const size_t words = sample.kernel_chain.size() + sample.user_chain.size() +
                       (user != nullptr ? max_registers + user->words.size() + slot.words.size() : 0);
  uint8_t* to =
      buffer_.open(Kind::sample, most_fixed_bytes + words * most_word_bytes + sample.counts.size() * most_count_bytes);
  to = put_small(put_start(to, sample.time_ns, slot), flags);
  if (flags & sample_new_source) to = put_small(put_sleb(to, slot.cpu = sample.cpu), slot.event = sample.event);
  if (flags & sample_new_period) {
    to = put_sleb(to, difference(sample.period, std::exchange(slot.period, sample.period)));
  }
  if (flags & sample_counts) to = put_counts(to, sample.counts, sample.counted_ns, slot);
  if (flags & sample_own_ip) to = put_word(to, sample.ip);
  if (flags & sample_kernel_chain) to = put_chain(to, sample.kernel_chain, slot.kernel_chain);
  if (flags & sample_user_chain) to = put_chain(to, sample.user_chain, slot.user_chain);
  if (user != nullptr) {
    if (flags & sample_new_shape) {
      to = put_small(to, static_cast<uint32_t>(state->arch) << 1 | state->stack_truncated);
      if (state->arch != slot.user.arch) {
        slot.user = {.arch = state->arch};
        slot.stack_bytes = 0;
        slot.words.clear();
      }
      slot.user.stack_truncated = state->stack_truncated;
    }
    to = put_user_state(to, *user, slot);
  }
  buffer_.close(to);
}

void DataEncoder::add(const Counts& counts) {
  Slot& slot = slot_of(counts.task);
  uint8_t* to = buffer_.open(Kind::counts, most_fixed_bytes + counts.counts.size() * most_count_bytes);
  to = put_sleb(put_start(to, counts.time_ns, slot), counts.cpu);
  buffer_.close(put_counts(to, counts.counts, counts.counted_ns, slot));
}

void DataEncoder::add(const StateChange& change) {
  const Slot& slot = slot_of(change.task);
  uint8_t* to = buffer_.open(Kind::state_change, most_fixed_bytes);
  to = put_sleb(put_start(to, change.time_ns, slot), change.cpu);
  buffer_.close(put_small(to, static_cast<uint32_t>(change.state)));
}

}  // namespace apdkit::apd
