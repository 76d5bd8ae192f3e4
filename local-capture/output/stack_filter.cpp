#include "local-capture/output/stack_filter.hpp"

#include <algorithm>
#include <limits>

namespace apdkit::recorder {
namespace {

constexpr uint64_t reach_past_copy_bytes = 64 * kib;  // how far a truncated stack is taken to go on

// A call that never returns may be a mapping's last instruction, and its return address the mapping's end.
const CodeRegion* region_of(const AddressSpace& space, uint64_t address) {
  const std::span<const CodeRegion> regions = space.regions();
  const auto after = std::ranges::upper_bound(regions, address, {}, &CodeRegion::start);
  return after != regions.begin() && address <= after[-1].end ? &after[-1] : nullptr;
}

}  // namespace

// One sample, in the arithmetic of its own word size.
template <class Word>
class StackFilter::Pass {
 public:
  Pass(StackFilter& owner, const UserState& state, Pid pid, const AddressSpace& space)
      : files_(owner.files_),
        space_(space),
        pid_(pid),
        address_bits_(static_cast<Word>(sizeof(Word) == 8 ? owner.address_bits_ : UINT32_MAX)),
        sp_(state.sp()),
        top_(sp_ + std::min<uint64_t>(state.stack.size() + (state.stack_truncated ? reach_past_copy_bytes : 0),
                                      std::numeric_limits<Word>::max() - sp_)) {}

  void filter_registers(UserState& state) {
    const size_t pc = pc_register(state.arch);
    const size_t sp = sp_register(state.arch);
    is_code(state.registers[pc]);
    for (size_t each = 0; each < pc; ++each) {
      const Word value = state.registers[each];
      const bool kept = each == sp || (value >= sp_ && value <= top_) || is_code(value);
      state.registers[each] = kept ? value : 0;
    }
  }

  apd::StackWord* filter_stack(std::span<const Word> stack, Sieve& sieve, apd::StackWord* out) {
    uint8_t* const may_point = sieve.may_point.data();
    uint8_t& low = may_point[Sieve::index(sp_)];
    uint8_t& high = may_point[Sieve::index(top_)];
    const std::pair before(low, high);
    low = high = 1;

    const Word* const begin = stack.data();
    const Word* const end = begin + stack.size();

    for (const Word* at = begin; (at = next_candidate(at, end, may_point)) != end; ++at) {
      const Word value = *at;
      const uint32_t index = at - begin;
      // A saved frame or stack pointer is a caller's, and so lies above the place where it is saved.
      if (value > sp_ + index * sizeof(Word) && value <= top_) {
        if (value % sizeof(Word) == 0) *out++ = {value, index};
      } else if (is_code(value)) {
        *out++ = {value, index};
      }
    }
    std::tie(low, high) = before;
    return out;
  }

 private:
  static const Word* next_candidate(const Word* at, const Word* end, const uint8_t* may_point) {
    for (; end - at >= 4; at += 4) {
      const Word a = at[0];
      const Word b = at[1];
      const Word c = at[2];
      const Word d = at[3];
      if ((a | b | c | d) == 0) continue;
      if (may_point[Sieve::index(a)] != 0) return at;
      if (may_point[Sieve::index(b)] != 0) return at + 1;
      if (may_point[Sieve::index(c)] != 0) return at + 2;
      if (may_point[Sieve::index(d)] != 0) return at + 3;
    }
    return at;
  }

  // Neighbouring words mostly point into the same one or two mappings.
  bool is_code(Word value) {
    const Word address = value & address_bits_;
    if (address - recent_.start < recent_.length) return true;
    if (address - earlier_.start < earlier_.length) return true;
    if (address < least_code_address) return false;
    const CodeRegion* const region = region_of(space_, address);
    if (region == nullptr) return false;
    files_.use(pid_, *region);
    earlier_ =
        std::exchange(recent_, {static_cast<Word>(region->start), static_cast<Word>(region->end - region->start)});
    return true;
  }

  static constexpr Word least_code_address = 4096;

  struct Range {
    Word start = 0;
    Word length = 0;
  };

  FileTable& files_;
  const AddressSpace& space_;
  const Pid pid_;
  const Word address_bits_;
  const Word sp_;
  const Word top_;
  Range recent_;
  Range earlier_;
};

StackFilter::Sieve& StackFilter::sieve_of(const AddressSpace& space) {
  const auto found = std::ranges::find(sieves_, space.version(), &Sieve::version);
  if (found != sieves_.end()) return *found;
  Sieve& sieve = sieves_[next_sieve_++ % sieves_.size()];
  sieve = {space.version()};
  for (const CodeRegion& region : space.regions()) {
    const uint64_t first = region.start >> Sieve::shift;
    const uint64_t last = std::min<uint64_t>(region.end >> Sieve::shift, first + Sieve::size);
    for (uint64_t each = first; each <= last; ++each) sieve.may_point[each % Sieve::size] = 1;
  }
  return sieve;
}

const apd::PointerState& StackFilter::filter(const UserState& state, Pid pid, const AddressSpace& space) {
  const unsigned word_size = word_bytes(state.arch);
  UserState& kept = result_.state = state;
  kept.pointers_only = true;
  kept.stack_truncated |= state.stack.size() > apd::max_stack_bytes;
  kept.stack = state.stack.first(std::min(state.stack.size(), apd::max_stack_bytes) & ~size_t{word_size - 1});
  const void* memory = kept.stack.data();
  if (reinterpret_cast<uintptr_t>(memory) % word_size != 0) {
    aligned_.resize(kept.stack.size() / sizeof(uint64_t) + 1);
    memory = std::memcpy(aligned_.data(), memory, kept.stack.size());
  }
  const size_t word_count = word_size == 4 ? kept.stack.size() / 4 : kept.stack.size() / 8;
  if (word_count > words_.size()) words_.resize(word_count);

  const auto run = [&]<class Word>(const Word* stack) {
    Pass<Word> pass(*this, kept, pid, space);
    pass.filter_registers(kept);
    return pass.filter_stack({stack, word_count}, sieve_of(space), words_.data());
  };
  const apd::StackWord* const end =
      word_size == 4 ? run(static_cast<const uint32_t*>(memory)) : run(static_cast<const uint64_t*>(memory));
  result_.words = {words_.data(), end};
  return result_;
}

std::span<const uint64_t> StackFilter::filter(std::span<const uint64_t> chain, Pid pid, const AddressSpace& space) {
  size_t length = 0;
  for (const uint64_t address : chain) {
    const CodeRegion* const region = region_of(space, address & address_bits_);
    if (region == nullptr && length > 0) break;
    if (region != nullptr) files_.use(pid, *region);
    ++length;
  }
  return chain.first(length);
}

}  // namespace apdkit::recorder
