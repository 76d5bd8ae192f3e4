#include "local-capture/output/records/stack_filter.hpp"

#include <algorithm>
#include <limits>

namespace apdkit::recorder {
namespace {

constexpr uint64_t reach_past_copy_bytes = 64 * kib;  // how far a truncated stack is taken to go on

// The registers in which 32-bit Arm code keeps a frame's address: r4, r7, r11 and r12. The others point at its
// variables, and would cost a tenth of the capture.
constexpr uint32_t arm_frame_registers = 1 << 4 | 1 << 7 | 1 << 11 | 1 << 12;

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
        may_point_(owner.sieve_of(space).may_point.data()),
        pid_(pid),
        address_bits_(static_cast<Word>(sizeof(Word) == 8 ? owner.address_bits_ : UINT32_MAX)),
        sp_(state.sp()),
        top_(sp_ + std::min<uint64_t>(state.stack.size() + (state.stack_truncated ? reach_past_copy_bytes : 0),
                                      std::numeric_limits<Word>::max() - sp_)),
        out_(owner.words_) {}

  void filter_registers(UserState& state) {
    const size_t pc = pc_register(state.arch);
    const size_t sp = sp_register(state.arch);
    const uint32_t frame_registers = state.arch == Arch::arm ? arm_frame_registers : UINT32_MAX;
    is_code(state.registers[pc]);
    for (size_t each = 0; each < pc; ++each) {
      const Word value = state.registers[each];
      const bool kept =
          value >= sp_ && value <= top_ ? each == sp || (frame_registers >> each & 1) != 0 : is_code(value);
      if (!kept) state.registers[each] = 0;
    }
  }

  void filter_stack(std::span<const Word> stack, const LastStack& last) {
    constexpr ptrdiff_t block_words = 16;
    const ptrdiff_t count = stack.size();
    const ptrdiff_t moved = last.memory.empty() ? 0 : apd::difference(last.sp, sp_) / ptrdiff_t{sizeof(Word)};
    const ptrdiff_t shared_end = std::min<ptrdiff_t>(moved + last.memory.size() / sizeof(Word), count);
    const auto* const before = reinterpret_cast<const Word*>(last.memory.data());
    auto known = last.words.begin();
    const auto known_from = [&](ptrdiff_t index) {
      return std::partition_point(known, last.words.end(), [&](const apd::StackWord& word) {
        return static_cast<int32_t>(word.address - address_of(index)) < 0;
      });
    };
    ptrdiff_t unsifted = 0;
    for (ptrdiff_t at = std::max<ptrdiff_t>(moved, 0); at < shared_end;) {
      const ptrdiff_t same = equal_words(&stack[at], before + (at - moved), shared_end - at);
      if (same >= block_words) {
        sift(stack, unsifted, at);
        known = known_from(at);
        const auto known_end = known_from(unsifted = at + same);
        out_.insert(out_.end(), known, known_end);
        known = known_end;
      }
      at += same + block_words / 2;
    }
    sift(stack, unsifted, count);
  }

 private:
  struct Range {
    Word start = 0;
    Word length = 0;
  };

  // In steps of four.
  static ptrdiff_t equal_words(const Word* a, const Word* b, ptrdiff_t most) {
    const Word* const first = a;
    for (const Word* const end = a + most / 4 * 4; a != end; a += 4, b += 4) {
      if (((a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3])) != 0) break;
    }
    return a - first;
  }

  uint32_t address_of(ptrdiff_t index) const { return sp_ + index * sizeof(Word); }

  void sift(std::span<const Word> stack, ptrdiff_t from, ptrdiff_t to) {
    const uint8_t* const may_point = may_point_;
    const Word sp = sp_;
    const Word stack_bytes = top_ - sp;
    for (ptrdiff_t index = from; index != to; ++index) {
      const Word value = stack[index];
      if (value - sp <= stack_bytes) {
        // A saved frame or stack pointer is a caller's, and so lies above the place where it is saved.
        if (value - sp <= index * sizeof(Word) || value % sizeof(Word) != 0) continue;
      } else if (may_point[Sieve::index(value)] == 0 || !is_code(value)) {
        continue;
      }
      out_.push_back({value, address_of(index)});
    }
  }

  // Neighbouring words mostly point into the same one or two mappings.
  bool is_code(Word value) {
    constexpr Word least_code_address = 4096;
    const Word address = value & address_bits_;
    if (address - recent_.start < recent_.length || address - earlier_.start < earlier_.length) return true;
    if (address < least_code_address || may_point_[Sieve::index(address)] == 0) return false;
    const CodeRegion* const region = region_of(space_, address);
    if (region == nullptr) return false;
    files_.use(pid_, *region);
    earlier_ =
        std::exchange(recent_, {static_cast<Word>(region->start), static_cast<Word>(region->end - region->start)});
    return true;
  }

  FileTable& files_;
  const AddressSpace& space_;
  const uint8_t* const may_point_;
  const Pid pid_;
  const Word address_bits_;
  const Word sp_;
  const Word top_;
  std::vector<apd::StackWord>& out_;
  Range recent_;
  Range earlier_;
};

void StackFilter::forget_stacks() {
  last_stacks_.clear();
  last_stacks_bytes_ = 0;
}

StackFilter::LastStack& StackFilter::last_stack_of(Pid tid) {
  constexpr size_t most_bytes = mib;
  constexpr size_t most_threads = 256;
  if (last_stacks_bytes_ > most_bytes || last_stacks_.size() > most_threads) forget_stacks();
  return last_stacks_[tid];
}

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

const apd::PointerState& StackFilter::filter(const UserState& state, Task task, const AddressSpace& space) {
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

  LastStack& last = last_stack_of(task.tid);
  const uint64_t moved = state.sp() - last.sp;
  if (last.space_version != space.version() || last.arch != state.arch || (moved & (word_size - 1)) != 0 ||
      moved + apd::max_stack_bytes > 2 * apd::max_stack_bytes) {
    last.memory.clear();
  }
  words_.clear();
  const auto run = [&]<class Word>(const Word* stack) {
    Pass<Word> pass(*this, kept, task.pid, space);
    pass.filter_registers(kept);
    pass.filter_stack({stack, kept.stack.size() / sizeof(Word)}, last);
  };
  if (word_size == 4) {
    run(static_cast<const uint32_t*>(memory));
  } else {
    run(static_cast<const uint64_t*>(memory));
  }
  last.space_version = space.version();
  last.sp = state.sp();
  last.arch = state.arch;
  last_stacks_bytes_ -= last.memory.capacity();
  last.memory.assign(kept.stack.begin(), kept.stack.end());
  last_stacks_bytes_ += last.memory.capacity();
  last.words.swap(words_);
  result_.words = last.words;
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
