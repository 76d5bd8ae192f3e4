// Everything that a walk needs to know about one address in a binary, worked out once.
#pragma once

#include <set>

#include "importer/symbols/binary.hpp"
#include "importer/symbols/code/call_site.hpp"
#include "importer/unwind/thread_registers.hpp"

namespace apdkit::importer {

// One way to find a frame's caller.
struct Method {
  enum class Basis : uint8_t {
    table,          // DWARF, which is believed
    inference,      // EXIDX or the code itself: believed if the result follows a call that can lead here
    convention,     // a guess that lr or the top of the stack holds the return address
    frame_pointer,  // a guess that the function keeps one
  };
  const FrameRule* rule = nullptr;
  Basis basis = Basis::table;
};

// How well a return address fits the frame that is to return there.
enum class Fit : uint8_t {
  no_call,
  other_callee,
  unknown,    // the code there is not at hand
  plausible,  // an indirect call, or one through a stub
  exact,
};

// A call that a function makes.
struct InnerCall {
  uint64_t return_address = 0;  // in the binary
  int64_t slot = 0;             // how far above sp the function's own return address lies during it
  bool direct = false;
};

// The functions in which a direct call can end up, through tail calls.
struct Reach {
  std::vector<AddressRange> functions;
  bool anywhere = false;
  std::optional<std::vector<InnerCall>> calls;
};

struct Site {
  std::array<Method, 2> methods;                    // in order of preference
  const FrameRule* frame_without_return = nullptr;  // instead, where the function has not saved its return address
  SignalFrame signal_frame = SignalFrame::none;
  bool outermost = false;
  bool near_entry = false;      // in a program's first instructions, which no table need describe
  bool may_be_kernels = false;  // in a mapping as small as the vDSO or [sigpage], of which there is no copy
  CallSite call;                // before a return address
  Binary* binary = nullptr;
  uint64_t address = 0;          // in the binary, and for a return address within the call
  std::unique_ptr<Reach> reach;  // of `call`, once it is needed

  Fit fit_of(const Site& callee);
  std::span<const InnerCall> calls_of_callee();
};

class SiteBuilder {
 public:
  // `address` is the binary's; a return address has its Thumb bit.
  Site in_binary(Binary& binary, uint64_t address, bool interrupted);
  Site without_binary(Arch arch, bool interrupted, bool in_helper_page);

 private:
  void add(Site& site, const std::optional<FrameRule>& rule, Method::Basis basis);
  void add_arm_methods(Site& site, const std::optional<FrameDescription>& description, bool interrupted);
  void note_lost_return(Site& site, bool interrupted);
  void add_x86_methods(Site& site);
  void add_guesses(Site& site, Arch arch, bool interrupted);

  std::set<FrameRule> rules_;  // few are distinct
};

}  // namespace apdkit::importer
