// The check of a chain that the kernel made by following the frame pointer, whether or not the code keeps one.
#include "importer/unwind/walk.hpp"

namespace apdkit::importer {
namespace {

// What a function has done with the register that the kernel follows.
enum class FramePointer : uint8_t {
  kept,
  untouched,  // so the kernel's next address is not this frame's return address, but one further up
  unknown,
};

FramePointer frame_pointer_at(const SiteTraits& site) {
  const Method& method = site.methods[site.methods[1].rule != nullptr && site.methods[1].basis == Method::Basis::table];
  if (site.binary == nullptr || method.rule == nullptr || method.basis > Method::Basis::inference) {
    return FramePointer::unknown;
  }
  const FrameRule& rule = *method.rule;
  if (rule.frame[0].kind == Location::Kind::in_register) return FramePointer::untouched;
  // The kernel reads an APCS record on Arm: {fp, sp, lr}. Elsewhere it is {fp, return address}.
  const Arch arch = site.binary->file().arch();
  const bool has_record = rule.return_address.kind == Location::Kind::on_stack &&
                          rule.frame[0] == Location::stacked(rule.return_address.offset - (arch == Arch::x86 ? 4 : 8));
  const bool points_at_it = arch == Arch::aarch64 || (arch == Arch::arm ? rule.return_address.offset == -8
                                                                        : rule.cfa.reg == frame_registers(arch)[0]);
  return has_record && points_at_it ? FramePointer::kept : FramePointer::unknown;
}

class ChainWalk {
 public:
  explicit ChainWalk(const WalkContext& context) : context_(context), result_(context.result) {}

  void run(std::span<const uint64_t> chain, const UserState* state) {
    const uint64_t pc = without_thumb_bit(context_.arch, chain[0]);
    // In code without frame pointers most chains are rubbish from the start, and the leaf's rule is then not needed.
    if (state == nullptr && (chain.size() < 2 || context_.space.find(chain[1] & context_.address_mask) == nullptr)) {
      context_.frames.push_back({context_.sites.index_of_leaf(context_.space, context_.arch, pc)});
      result_.cut_because = cut::no_frame_pointer;
      return;
    }
    site_ = context_.site_at(pc, true);
    context_.frames.push_back({site_.index});
    if (!site_) {
      result_.cut_because = cut::unmapped;
      return;
    }
    if (state != nullptr) add_caller_of_leaf(*state);
    for (const uint64_t address : chain.subspan(1)) {
      if (site_->outermost || !add_caller(address & context_.address_mask)) break;
    }
    if (!site_->outermost && !site_->near_entry) result_.cut_because = cut::no_frame_pointer;
  }

 private:
  // The kernel cannot see the caller of a function that has not saved its return address.
  void add_caller_of_leaf(const UserState& state) {
    const Method method = site_->methods[0];
    if (method.rule == nullptr || method.basis > Method::Basis::inference ||
        method.rule->return_address.kind != Location::Kind::in_register) {
      return;
    }
    const uint64_t address = state.registers[method.rule->return_address.reg] & context_.address_mask;
    const Site caller = context_.site_at(address, false);
    if (caller && context_.sites.fit_of(caller, site_) >= Fit::unknown) push(address, caller);
  }

  bool add_caller(uint64_t address) {
    const Site caller = context_.site_at(address, false);
    if (!caller) return false;
    const FramePointer frame_pointer = frame_pointer_at(*site_);
    const bool follows_call = caller->binary == nullptr || caller->follows_call();
    if (frame_pointer != FramePointer::kept || !follows_call) {
      // Thumb code uses r11 for anything. What the kernel finds through it is chance, or stale.
      const Arch arch = site_->binary != nullptr ? site_->binary->file().arch() : context_.arch;
      const bool is_thumb = address % 2 != 0;
      if (arch == Arch::arm && (site_->binary != nullptr || is_thumb)) return false;
      const Fit fit = context_.sites.fit_of(caller, site_);
      if (fit == Fit::no_call) return false;
      result_.guessed = result_.guessed || fit != Fit::exact;
    }
    push(address, caller);
    return true;
  }

  void push(uint64_t return_address, const Site& site) {
    const bool is_trampoline = site->signal_frame != SignalFrame::none;
    context_.frames.push_back({is_trampoline ? context_.trampoline_at(return_address) : site.index});
    site_ = site;
  }

  const WalkContext& context_;
  UnwoundStack& result_;
  Site site_;
};

}  // namespace

void walk_kernel_chain(const WalkContext& context, std::span<const uint64_t> chain, const UserState* state) {
  ChainWalk(context).run(chain, state);
  std::ranges::reverse(context.frames);
  context.result.frames = context.frames;
}

}  // namespace apdkit::importer
