#include "formats/apd/read/sample_decoder.hpp"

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
uint64_t read_short(ByteReader& in, unsigned present = 1) {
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

void SampleDecoder::release() {
  values_.release();
  words_.release();
  counts_.release();
}

void SampleDecoder::start_chunk(size_t payload_bytes) {
  // A value takes a byte or more, but for the shared part of a chain; so this is enough for most chunks.
  const size_t usual_values = std::min<size_t>(2 * payload_bytes, 256 * kib) + 1;
  const size_t most_words = std::min(payload_bytes, max_stack_bytes / sizeof(uint32_t));
  values_.reset(usual_values, most_words + max_registers + 2 * max_chain_frames);
  words_.reset(usual_values, most_words);
  counts_.reset(usual_values, max_record_counts);
  slots_.clear();
  dictionary_.assign(1, 0);
  stack_bytes_ = 0;
  time_ns_ = 0;
}

Parsed SampleDecoder::parse_slot(ByteReader& in) {
  if (slots_.size() == max_slots) return Parsed::malformed;
  return parse_record<Task>(
      in, [&](Task task) { slots_.push_back({.task = task, .user = {.slot = static_cast<uint32_t>(slots_.size())}}); });
}

SampleDecoder::Slot* SampleDecoder::read_start(ByteReader& in) {
  advance_time(in, time_ns_);
  const uint64_t number = in.uleb();
  return number < slots_.size() ? &slots_[number] : nullptr;
}

// The operand of a literal is still to be read. The other tags come at random, so they are told apart without a branch.
uint64_t SampleDecoder::value_of(ByteReader& in, uint64_t tag, uint64_t operand, uint64_t base, unsigned word_size) {
  if (tag == word_literal) return dictionary_.emplace_back(advanced(dictionary_.back(), in.sleb()));
  const uint64_t entry = (operand + 1) & -uint64_t{tag == word_entry};
  if (entry >= dictionary_.size()) {
    in.fail();
    return 0;
  }
  return dictionary_[entry] | ((base + operand * word_size) & -uint64_t{tag == word_distance});
}

uint64_t SampleDecoder::read_word(ByteReader& in, uint64_t base, unsigned word_size) {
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

void SampleDecoder::read_shape(ByteReader& in, UserStateChange& user) {
  const uint64_t shape = in.uleb();
  if (shape >> 1 > static_cast<uint64_t>(Arch::x86_64)) return in.fail();
  const auto arch = static_cast<Arch>(shape >> 1);
  if (arch != user.arch) user = {.slot = user.slot, .arch = arch, .new_arch = true};
  user.stack_truncated = (shape & 1) != 0;
}

void SampleDecoder::read_stack(ByteReader& in, UserStateChange& user) {
  const unsigned word_size = word_bytes(user.arch);
  const uint64_t sp = user.sp;
  const size_t stack_words = user.stack_bytes / word_size;
  uint16_t* word = words_.end;
  uint64_t* value = values_.end;
  uint64_t end = 0;  // of the last word that changed, in words
  while (const uint64_t code = read_short(in)) {
    const uint64_t step = code >> word_tag_bits;
    if (step - 1 >= stack_words - end) return in.fail();
    end += step;
    const uint64_t tag = tag_of(code);
    const uint64_t operand = read_short(in, tag - word_distance <= word_entry - word_distance);
    *word++ = end - 1;
    *value++ = value_of(in, tag, operand, sp + (end - 1) * word_size, word_size);
  }
  user.words = {std::exchange(words_.end, word), word};
  values_.end = value;
}

[[gnu::flatten]] void SampleDecoder::read_user_state(ByteReader& body, Slot& slot) {
  ByteReader in = body;  // with all calls inlined, a local stays in registers
  UserStateChange& user = slot.user;
  const uint64_t last_sp = std::exchange(user.sp, advanced(user.sp, in.sleb()));
  const uint64_t bytes =
      advanced(expected_stack_bytes(user.stack_truncated, user.sp, last_sp, user.stack_bytes), in.sleb());
  if (bytes > max_stack_bytes) return body.fail();
  if (bytes > slot.most_stack_bytes) stack_bytes_ += bytes - std::exchange(slot.most_stack_bytes, bytes);
  if (stack_bytes_ > max_chunk_stack_bytes) return body.fail();
  user.stack_bytes = bytes;
  user.values = values_.end;
  read_stack(in, user);
  user.registers = static_cast<uint32_t>(in.uleb());
  for (uint32_t left = user.registers; left != 0; left &= left - 1) {
    *values_.end++ = read_word(in, user.sp, word_bytes(user.arch));
  }
  user.pc = advanced(user.pc, in.sleb());
  body = in;
}

Parsed SampleDecoder::parse(ByteReader& in, DecodedSample& decoded) {
  Slot* const slot = read_start(in);
  const uint64_t flags = in.uleb();
  if (slot == nullptr) return Parsed::malformed;
  if (flags & sample_new_source) {
    slot->cpu = read_cpu(in);
    slot->event = in.uleb();
  }
  if (flags & sample_new_period) slot->period = advanced(slot->period, in.sleb());
  Sample& sample = decoded.sample;
  sample = {.time_ns = time_ns_,
            .cpu = slot->cpu,
            .task = slot->task,
            .event = slot->event,
            .period = slot->period,
            .in_kernel = (flags & sample_in_kernel) != 0,
            .blocked = (flags & sample_blocked) != 0};
  if (flags & sample_counts) {
    read_counts(in, *slot);
    sample.counts = counts_.append(slot->counts);
    sample.counted_ns = slot->counted_ns;
  }
  if (flags & sample_own_ip) sample.ip = read_word(in);
  if (flags & sample_kernel_chain) {
    read_chain(in, slot->kernel_chain);
    sample.kernel_chain = values_.append(slot->kernel_chain);
  }
  if (flags & sample_user_chain) {
    read_chain(in, slot->user_chain);
    sample.user_chain = values_.append(slot->user_chain);
  }
  if (flags & sample_user_state) {
    if (flags & sample_new_shape) read_shape(in, slot->user);
    read_user_state(in, *slot);
    decoded.user = slot->user;
    slot->user.new_arch = false;
  }
  if (!(flags & sample_own_ip)) sample.ip = implied_ip(sample, decoded.user ? &slot->user.pc : nullptr);
  return outcome(in);
}

Parsed SampleDecoder::parse(ByteReader& in, Counts& counts) {
  Slot* const slot = read_start(in);
  if (slot == nullptr) return Parsed::malformed;
  const Cpu cpu = read_cpu(in);
  read_counts(in, *slot);
  counts = {time_ns_, slot->counted_ns, cpu, slot->task, counts_.append(slot->counts)};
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
