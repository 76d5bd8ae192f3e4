#include "formats/apd/sample_decoder.hpp"

#include <algorithm>

namespace apdkit::apd {
namespace {

Cpu read_cpu(ByteReader& in) {
  const int64_t cpu = in.sleb();
  if (cpu < no_cpu || cpu >= max_cpus) in.fail();
  return static_cast<Cpu>(cpu);
}

void advance_time(ByteReader& in, TimeNs& time_ns) {
  time_ns = advanced(time_ns, in.sleb());
  if (time_ns < -max_time_ns || time_ns > max_time_ns) in.fail();
}

uint64_t tag_of(uint64_t code) { return code % (1 << word_tag_bits); }

// uleb() without a branch on the length, which is one byte or two at random. Reads nothing if `present` is 0.
[[gnu::always_inline]] inline uint64_t read_short(ByteReader& in, unsigned present = 1) {
  const ByteSpan rest = in.rest();
  if (rest.size() < 2 || (rest[0] & rest[1] & present << 7) != 0) [[unlikely]] {
    return present != 0 ? in.uleb() : 0;
  }
  const unsigned more = rest[0] >> 7 & present;
  in.bytes(present + more);
  return (rest[0] & 0x7f) | (rest[1] << 7 & -more);
}

Parsed outcome(const ByteReader& in) { return in.failed() ? Parsed::malformed : Parsed::used; }

}  // namespace

std::span<uint8_t> StackWindow::move(uint64_t sp, size_t bytes, bool keep) {
  if (!keep || !same_stack_end(sp, bytes, low_, size_)) {
    const size_t below_bytes = size_ - copy_bytes_;
    size_ = copy_bytes_;
    low_ += below_bytes;
    offset_ += below_bytes;
    cover(sp, bytes, keep);
  } else if (bytes > size_) {
    cover(sp, bytes, true);
  }
  copy_bytes_ = bytes;
  return {memory_.data() + offset_ + size_ - bytes, bytes};
}

void StackWindow::cover(uint64_t low, size_t bytes, bool keep) {
  constexpr size_t margin_bytes = 2 * kib;  // most moves stay within it, and copy nothing
  const int64_t size = bytes;
  const int64_t moved = keep ? std::clamp<int64_t>(difference(low_, low), -int64_t{max_stack_bytes}, size) : size;
  // The part of the new copy that the old one covers.
  const int64_t kept_begin = std::max<int64_t>(moved, 0);
  const int64_t kept_end = std::clamp<int64_t>(moved + size_, kept_begin, size);
  int64_t offset = offset_ - moved;
  if (offset < 0 || offset + bytes > memory_.size()) {
    if (memory_.size() < bytes + 2 * margin_bytes) memory_.resize(bytes + 2 * margin_bytes);
    if (kept_end > kept_begin) {
      std::memmove(&memory_[margin_bytes + kept_begin], &memory_[offset + kept_begin], kept_end - kept_begin);
    }
    offset = margin_bytes;
  }
  std::fill_n(memory_.begin() + offset, kept_begin, 0);
  std::fill_n(memory_.begin() + offset + kept_end, size - kept_end, 0);
  offset_ = offset;
  size_ = bytes;
  low_ = low;
}

void SampleDecoder::start_chunk() {
  slots_.clear();
  dictionary_.assign(1, 0);
  stack_bytes_ = 0;
  time_ns_ = 0;
}

Parsed SampleDecoder::parse_slot(ByteReader& in) {
  if (slots_.size() == max_slots) return Parsed::malformed;
  return parse_record<Task>(in, [&](Task task) { slots_.emplace_back().task = task; });
}

SampleDecoder::Slot* SampleDecoder::read_start(ByteReader& in) {
  advance_time(in, time_ns_);
  const uint64_t number = in.uleb();
  return number < slots_.size() ? &slots_[number] : nullptr;
}

// The operand of a literal is still to be read. The other tags come at random, so they are told apart without a branch.
[[gnu::always_inline]] inline uint64_t SampleDecoder::value_of(ByteReader& in, uint64_t tag, uint64_t operand,
                                                               uint64_t base, unsigned word_size) {
  if (tag == word_literal) return dictionary_.emplace_back(advanced(dictionary_.back(), in.sleb()));
  const uint64_t entry = (operand + 1) & -uint64_t{tag == word_entry};
  if (entry >= dictionary_.size()) {
    in.fail();
    return 0;
  }
  return dictionary_[entry] | ((base + operand * word_size) & -uint64_t{tag == word_distance});
}

[[gnu::always_inline]] inline uint64_t SampleDecoder::read_word(ByteReader& in, uint64_t base, unsigned word_size) {
  const uint64_t code = read_short(in);
  return value_of(in, tag_of(code), code >> word_tag_bits, base, word_size);
}

void SampleDecoder::read_chain(ByteReader& in, std::vector<uint64_t>& chain) {
  const uint64_t fresh = in.uleb();
  const uint64_t shared = in.uleb();
  if (shared > chain.size() || fresh > max_chain_frames - shared) return in.fail();
  const size_t replaced = chain.size() - shared;
  if (fresh > replaced) {
    chain.insert(chain.begin(), fresh - replaced, 0);
  } else {
    chain.erase(chain.begin(), chain.begin() + (replaced - fresh));
  }
  for (uint64_t& address : std::span(chain).first(fresh)) address = read_word(in);
}

void SampleDecoder::read_counts(ByteReader& in, Slot& slot) const {
  slot.counted_ns = difference(time_ns_, std::exchange(slot.counted_until_ns, time_ns_));
  advance_time(in, slot.counted_ns);
  if (const uint64_t layout = in.uleb(); layout != 0) {
    if (layout - 1 > max_record_counts) return in.fail();
    slot.counts.clear();
    slot.multiplexed.clear();
    for (uint64_t each = 1; each < layout; ++each) {
      const uint64_t counter = in.uleb();
      slot.counts.push_back({.counter = static_cast<CounterId>(counter >> 1)});
      slot.multiplexed.push_back(counter & 1);
    }
  }
  for (size_t each = 0; each < slot.counts.size(); ++each) {
    Count& count = slot.counts[each];
    count.value = advanced(count.value, in.sleb());
    if (slot.multiplexed[each] == 0) continue;
    advance_time(in, count.enabled_ns);
    advance_time(in, count.running_ns = count.enabled_ns);
  }
}

void SampleDecoder::read_shape(ByteReader& in, UserState& user) {
  const uint64_t shape = in.uleb();
  if (shape >> 1 > static_cast<uint64_t>(Arch::x86_64)) return in.fail();
  if (const auto arch = static_cast<Arch>(shape >> 1); arch != user.arch) user = {.arch = arch};
  user.stack_truncated = (shape & 1) != 0;
}

template <class Word>
[[gnu::always_inline]] inline void SampleDecoder::read_stack(ByteReader& in, std::span<uint8_t> stack, uint64_t sp) {
  uint64_t end = 0;  // of the last word that changed, in words
  while (const uint64_t code = read_short(in)) {
    const uint64_t step = code >> word_tag_bits;
    if (step - 1 >= stack.size() / sizeof(Word) - end) return in.fail();
    end += step;
    const size_t offset = (end - 1) * sizeof(Word);
    const uint64_t tag = tag_of(code);
    const uint64_t operand = read_short(in, tag - word_distance <= word_entry - word_distance);
    put_fixed<Word>(&stack[offset], value_of(in, tag, operand, sp + offset, sizeof(Word)));
  }
}

void SampleDecoder::read_user_state(ByteReader& body, Slot& slot) {
  ByteReader in = body;  // a local stays in registers while the stack's bytes are written
  UserState& user = slot.user;
  const unsigned word_size = word_bytes(user.arch);
  const uint64_t last_sp = user.sp();
  const uint64_t sp = advanced(last_sp, in.sleb());
  const uint64_t bytes =
      advanced(expected_stack_bytes(user.stack_truncated, sp, last_sp, user.stack.size()), in.sleb());
  if (bytes > max_stack_bytes) return body.fail();
  if (bytes > slot.most_stack_bytes) stack_bytes_ += bytes - std::exchange(slot.most_stack_bytes, bytes);
  if (stack_bytes_ > max_chunk_stack_bytes) return body.fail();
  const bool keep = user.pointers_only && ((sp - last_sp) & (word_size - 1)) == 0;  // unset for a new architecture
  const std::span<uint8_t> stack = slot.stack.move(sp, bytes, keep);
  if (word_size == 4) {
    read_stack<uint32_t>(in, stack, sp);
  } else {
    read_stack<uint64_t>(in, stack, sp);
  }
  user.stack = stack;
  user.pointers_only = true;

  for (auto changed = static_cast<uint32_t>(in.uleb()); changed != 0; changed &= changed - 1) {
    user.registers[std::countr_zero(changed)] = read_word(in, sp, word_size);
  }
  user.registers[sp_register(user.arch)] = sp;
  user.registers[pc_register(user.arch)] = advanced(user.pc(), in.sleb());
  body = in;
}

Parsed SampleDecoder::parse(ByteReader& in, Sample& sample) {
  Slot* const slot = read_start(in);
  const uint64_t flags = in.uleb();
  if (slot == nullptr) return Parsed::malformed;
  if (flags & sample_new_source) {
    slot->cpu = read_cpu(in);
    slot->event = in.uleb();
  }
  if (flags & sample_new_period) slot->period = advanced(slot->period, in.sleb());
  sample = {.time_ns = time_ns_,
            .cpu = slot->cpu,
            .task = slot->task,
            .event = slot->event,
            .period = slot->period,
            .in_kernel = (flags & sample_in_kernel) != 0,
            .blocked = (flags & sample_blocked) != 0};
  if (flags & sample_counts) {
    read_counts(in, *slot);
    sample.counts = slot->counts;
    sample.counted_ns = slot->counted_ns;
  }
  if (flags & sample_own_ip) sample.ip = read_word(in);
  if (flags & sample_kernel_chain) {
    read_chain(in, slot->kernel_chain);
    sample.kernel_chain = slot->kernel_chain;
  }
  if (flags & sample_user_chain) {
    read_chain(in, slot->user_chain);
    sample.user_chain = slot->user_chain;
  }
  if (flags & sample_user_state) {
    if (flags & sample_new_shape) read_shape(in, slot->user);
    read_user_state(in, *slot);
    sample.user = &slot->user;
  }
  if (!(flags & sample_own_ip)) sample.ip = implied_ip(sample, sample.user);
  return outcome(in);
}

Parsed SampleDecoder::parse(ByteReader& in, Counts& counts) {
  Slot* const slot = read_start(in);
  if (slot == nullptr) return Parsed::malformed;
  const Cpu cpu = read_cpu(in);
  read_counts(in, *slot);
  counts = {time_ns_, slot->counted_ns, cpu, slot->task, slot->counts};
  return outcome(in);
}

Parsed SampleDecoder::parse(ByteReader& in, StateChange& change) {
  const Slot* const slot = read_start(in);
  if (slot == nullptr) return Parsed::malformed;
  const Cpu cpu = read_cpu(in);
  const uint64_t state = in.uleb();
  if (state > static_cast<uint64_t>(ThreadState::off_cpu)) return Parsed::unknown;
  change = {time_ns_, cpu, slot->task, static_cast<ThreadState>(state)};
  return outcome(in);
}

}  // namespace apdkit::apd
