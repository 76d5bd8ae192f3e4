// The walk of a copy of a thread's stack.
#include "importer/unwind/walk.hpp"

namespace apdkit::importer {
namespace {

enum class Confidence : uint8_t { none, guess, checked };

class StackWalk {
 public:
  StackWalk(const WalkContext& context, const UserState& state, Trails& trails)
      : context_(context),
        result_(context.result),
        frames_(context.frames),
        state_(state),
        registers_(state),
        trail_(trails.of(result_.trail = Trails::number_of(context.space.version(), state.sp()))),
        walked_(trails.scratch) {}

  void run() {
    trail_.begin(context_.space.version(), registers_);
    for (bool going = resume(); going && !joined_ && !site_->outermost;) {
      going = plain_step() || (site_->may_be_signal() ? step_over_signal() : step());
    }
    result_.guessed = guessed_steps_ > 0;
    if (!result_.cut_because.empty() || interrupted_ || !registers_.sp_is_exact()) {
      walked_.clear();
    } else if (!joined_) {
      walked_.emplace_back(registers_);
    }
    trail_.end(frames_, walked_, joined_, result_);
  }

 private:
  struct Step {
    Confidence confidence = Confidence::none;
    Caller caller;
    Site site;
    bool sp_is_exact = true;
  };

  bool stop(std::string_view reason) {
    result_.cut_because = reason;
    return false;
  }

  // Starts on a frame whose registers are all known.
  [[gnu::always_inline]] bool resume() {
    walked_.clear();
    interrupted_ = true;
    site_ = context_.site_at(without_thumb_bit(state_.arch, registers_.pc()), true);
    frames_.push_back({site_.index});
    return site_ || stop(cut::unmapped);
  }

  std::optional<ThreadRegisters> signal_context() const {
    if (site_->signal_frame != SignalFrame::none) return registers_.before_signal(site_->signal_frame);
    if (!site_->may_be_kernels) return std::nullopt;
    if (state_.arch == Arch::aarch64) return likely_context(SignalFrame::aarch64, 4688, 80 * kib);
    if (state_.arch != Arch::arm) return std::nullopt;
    const auto plain = likely_context(SignalFrame::arm, 744, 800);
    return plain ? plain : likely_context(SignalFrame::arm_rt, 872, 928);
  }

  // Without the trampoline's code, a signal frame shows by the stack pointer in it, which points just past its end.
  std::optional<ThreadRegisters> likely_context(SignalFrame frame, uint64_t min_bytes, uint64_t max_bytes) const {
    const std::optional<ThreadRegisters> found = registers_.before_signal(frame);
    const uint64_t bytes = found ? found->sp() - registers_.sp() : 0;
    return bytes >= min_bytes && bytes <= max_bytes && context_.space.find(found->pc()) != nullptr ? found
                                                                                                   : std::nullopt;
  }

  [[gnu::noinline]] bool step_over_signal() {
    const std::optional<ThreadRegisters> interrupted = signal_context();
    if (!interrupted) return step();
    if (last_step_guessed_) --guessed_steps_;  // the signal frame bears it out
    last_step_guessed_ = false;
    return leave_handler(*interrupted);
  }

  bool leave_handler(const ThreadRegisters& interrupted) {
    frames_.back().site = context_.trampoline_at(registers_.pc());
    const uint64_t bytes = interrupted.sp() - registers_.sp();
    const bool same_stack = bytes > 0 && bytes <= 128 * kib;
    if (same_stack) frames_.back().stack_bytes = static_cast<uint32_t>(bytes);
    registers_ = interrupted;
    if (context_.space.find(interrupted.pc()) == nullptr) return stop(cut::unmapped);
    return resume() && (same_stack || stop(cut::other_stack));
  }

  [[gnu::always_inline]] Confidence confidence_in(Method::Basis basis, const Site& caller) const {
    if (basis == Method::Basis::table && (caller->binary == nullptr || caller->follows_call())) {
      return Confidence::checked;
    }
    const Fit fit = context_.sites.fit_of(caller, site_);
    if (fit >= (basis <= Method::Basis::inference ? Fit::plausible : Fit::exact)) return Confidence::checked;
    return fit >= Fit::unknown || basis == Method::Basis::table ? Confidence::guess : Confidence::none;
  }

  Step attempt(const Method method) const {
    Step step{Confidence::none, registers_.caller_by(*method.rule, interrupted_)};
    if (step.caller.failure != Caller::Failure::none) return step;
    step.caller.return_address &= context_.address_mask;
    step.site = context_.site_at(step.caller.return_address, false);
    if (step.site) step.confidence = confidence_in(method.basis, step.site);
    step.sp_is_exact = method.basis != Method::Basis::frame_pointer || state_.arch != Arch::aarch64;
    return step;
  }

  // Finds a caller whose callee has lost its return address by the caller's own: a word further up that follows a
  // call to a function whose frame would put it just there.
  Step bridge(const FrameRule& frame) const {
    constexpr int64_t max_frame_bytes = 1024;
    Step step{Confidence::none, registers_.caller_by(frame, true)};
    if (step.caller.failure != Caller::Failure::none) return step;
    for (int64_t slot = 0; slot < max_frame_bytes; slot += word_bytes(state_.arch)) {
      const uint64_t word = registers_.read(step.caller.sp + slot).value_or(0) & context_.address_mask;
      const Site outer = word != 0 ? context_.site_at(word, false) : Site();
      if (!outer) continue;
      for (const InnerCall& call : context_.sites.calls_of_callee(outer)) {
        if (call.slot != slot) continue;
        step.caller.return_address =
            context_.in_call(word) - context_.sites.address_in_binary(outer) + call.return_address;
        step.site = context_.site_at(step.caller.return_address, false);
        if (!step.site || (call.direct && context_.sites.fit_of(step.site, site_) != Fit::exact)) continue;
        step.confidence = Confidence::guess;
        return step;
      }
    }
    return step;
  }

  // Leaves a vDSO of which there is no copy, as a 32-bit one on a 64-bit kernel: through lr or the first word of the
  // stack that follows a call, provided that the frame after that can be checked.
  Step search_small_frame() const {
    constexpr int32_t max_frame_bytes = 160;
    FrameRule rule = FrameRule::at_entry(state_.arch);
    for (; rule.cfa.offset <= max_frame_bytes; rule.cfa.offset += 4, rule.return_address = Location::stacked(-4)) {
      Step step = attempt({Method::Basis::convention, &rule});
      if (step.confidence == Confidence::none || step.site->binary == nullptr) continue;
      StackWalk ahead = *this;
      ahead.registers_.return_to(step.caller, true);
      ahead.site_ = step.site;
      ahead.interrupted_ = false;
      const Method next = step.site->methods[0];
      if (next.rule != nullptr && ahead.attempt(next).confidence == Confidence::checked) return step;
    }
    return {};
  }

  [[gnu::noinline]] bool step() {
    walked_.clear();
    Step best{Confidence::none, {Caller::Failure::no_rule}};
    if (site_->frame_without_return != nullptr && !site_->near_entry) best = bridge(*site_->frame_without_return);
    if (site_->methods[0].rule != nullptr) best = attempt(site_->methods[0]);
    if (best.confidence != Confidence::checked && site_->methods[1].rule != nullptr) {
      const Step other = attempt(site_->methods[1]);
      if (other.confidence > best.confidence) best = other;
    }
    if (site_->may_be_kernels && state_.arch == Arch::arm && best.confidence != Confidence::checked) {
      if (const Step found = search_small_frame(); found.confidence != Confidence::none) best = found;
    }
    if (best.confidence == Confidence::none) return stop(why_stuck(best.caller));
    take(best);
    return true;
  }

  // What step() would do for most frames, in far less time. False if it must be left to step().
  bool plain_step() {
    if (!site_->plain) return false;
    Footprint& footprint = walked_.emplace_back(registers_);
    Step step{Confidence::none, registers_.caller_by(*site_->plain, footprint.words)};
    if (step.caller.failure != Caller::Failure::none) return false;
    step.site = context_.site_at(step.caller.return_address &= context_.address_mask, false);
    if (step.site) step.confidence = confidence_in(site_->methods[0].basis, step.site);
    if (step.confidence != Confidence::checked) return false;
    if (interrupted_) walked_.clear();  // no later walk arrives at this instruction by a return
    take(step);
    return true;
  }

  [[gnu::always_inline]] void take(const Step& step) {
    frames_.back().stack_bytes = static_cast<uint32_t>(step.caller.sp - registers_.sp());
    frames_.push_back({step.site.index});
    registers_.return_to(step.caller, step.sp_is_exact);
    joined_ = step.sp_is_exact && trail_.joins(step.caller);
    site_ = step.site;
    interrupted_ = false;
    last_step_guessed_ = step.confidence == Confidence::guess;
    guessed_steps_ += last_step_guessed_ ? 1 : 0;
  }

  // Whether the auxiliary vector's address of the program's entry lies above, and no return address before it.
  bool only_arguments_above(uint64_t address) const {
    for (; const std::optional<uint64_t> word = registers_.read(address); address += word_bytes(state_.arch)) {
      const Site site = *word != 0 ? context_.site_at(*word & context_.address_mask, false) : Site();
      if (!site || site->binary == nullptr) continue;
      const uint64_t entry = without_thumb_bit(state_.arch, site->binary->file().entry());
      if (context_.sites.address_in_binary(site) + 1 == entry) return true;
      if (site->follows_call()) break;
    }
    return false;
  }

  // Empty if the walk has in fact arrived.
  std::string_view why_stuck(const Caller& caller) const {
    const bool beyond_copy = caller.failure == Caller::Failure::beyond_copy || site_->signal_frame != SignalFrame::none;
    if (site_->near_entry && !(beyond_copy && state_.stack_truncated)) return {};
    if (site_->binary == nullptr) return cut::no_binary;
    // On AArch64 musl's _start clears lr and jumps, so the first frame returns to 0.
    const bool returns_nowhere = !interrupted_ && caller.failure == Caller::Failure::none && caller.return_address == 0;
    if (returns_nowhere && only_arguments_above(caller.sp)) return {};
    if (state_.stack.empty()) return cut::no_copy;
    if (beyond_copy && state_.stack_truncated) return cut::too_deep;
    if (site_->frame_without_return != nullptr) return cut::lost_return;
    return caller.failure == Caller::Failure::none ? cut::not_a_return : cut::no_rule;
  }

  const WalkContext& context_;
  UnwoundStack& result_;
  std::vector<UnwoundFrame>& frames_;
  const UserState& state_;
  ThreadRegisters registers_;
  Trail& trail_;
  std::vector<Footprint>& walked_;  // the latest run of plain steps
  Site site_;
  bool interrupted_ = true;
  bool joined_ = false;
  bool last_step_guessed_ = false;
  size_t guessed_steps_ = 0;
};

}  // namespace

void walk_stack_copy(const WalkContext& context, const UserState& state, Trails& trails) {
  context.sites.expect(context.space, state.arch, state.pc());
  StackWalk(context, state, trails).run();
}

}  // namespace apdkit::importer
