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
  if (next_code_ != word_first_entry) std::ranges::fill(dictionary_, Entry{});
  next_code_ = word_first_entry;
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

uint8_t* DataEncoder::put_address(uint8_t* to, uint64_t value) {
  if (value == 0) return put_small(to, word_zero);
  Entry& entry = dictionary_[static_cast<uint32_t>(value) * 0x9e3779b1U >> (32 - dictionary_bits)];
  if (entry.value == value) return put_small(to, entry.code);
  entry = {value, next_code_};
  next_code_ += 2;
  *to++ = word_literal;
  return put_sleb(to, difference(value, std::exchange(last_literal_, value)));
}

uint8_t* DataEncoder::put_word(uint8_t* to, uint64_t value, uint64_t base, unsigned word_shift) {
  if (value - base >= 2 * max_stack_bytes) return put_address(to, value);
  const uint32_t distance = value - base;
  if (distance >> word_shift << word_shift != distance) return put_address(to, value);
  return put_small(to, word_first_distance + 2 * (distance >> word_shift));
}

uint8_t* DataEncoder::put_chain(uint8_t* to, std::span<const uint64_t> chain, std::vector<uint64_t>& last) {
  const size_t fresh = chain.rend() - std::mismatch(chain.rbegin(), chain.rend(), last.rbegin(), last.rend()).first;
  to = put_small(put_small(to, fresh), chain.size() - fresh);
  for (const uint64_t address : chain.first(fresh)) to = put_address(to, address);
  last.assign(chain.begin(), chain.end());
  return to;
}

uint8_t* DataEncoder::put_counts(uint8_t* to, std::span<const Count> counts, TimeNs counted_ns, Slot& slot) {
  to = put_sleb(to, difference(counted_ns, std::exchange(slot.counted_ns, counted_ns)));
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

// The words that differ from those that the slot's last copy had at the same addresses.
uint8_t* DataEncoder::put_stack(uint8_t* to, const PointerState& user, const Slot& slot) {
  const unsigned shift = word_shift_of(user.state.arch);
  const uint64_t sp = user.state.sp();
  const int32_t word_count = user.state.stack.size() >> shift;
  const int64_t moved_bytes = difference(slot.user.sp(), sp);
  const bool overlap = moved_bytes > -int64_t{max_stack_bytes} && moved_bytes < int64_t{max_stack_bytes} &&
                       moved_bytes >> shift << shift == moved_bytes;
  const int32_t moved = overlap ? moved_bytes >> shift : 0;  // an old word's index plus this is its new one
  const StackWord* const old_end = slot.words.data() + slot.words.size();
  const StackWord* old = overlap ? slot.words.data() : old_end;
  const auto place = [&](const StackWord* word) { return static_cast<int32_t>(word->index) + moved; };
  while (old != old_end && place(old) < 0) ++old;

  int32_t written = -1;
  const auto put_change = [&](int32_t index, uint64_t value) {
    to = put_small(to, index - std::exchange(written, index));
    to = put_word(to, value, sp + (static_cast<uint32_t>(index) << shift), shift);
  };
  for (const StackWord& word : user.words) {
    const int32_t index = word.index;
    for (; old != old_end && place(old) < index; ++old) put_change(place(old), 0);
    if (old != old_end && place(old) == index && old++->value == word.value) continue;
    put_change(index, word.value);
  }
  for (; old != old_end && place(old) < word_count; ++old) put_change(place(old), 0);
  *to++ = 0;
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
  slot.words.assign(user.words.begin(), user.words.end());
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
  return put_address(to, state.pc());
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
      flag(sample.ip != implied_ip(sample, state), sample_own_ip) | flag(sample.blocked, sample_blocked) |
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
  if (flags & sample_own_ip) to = put_address(to, sample.ip);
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
