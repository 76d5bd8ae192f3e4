// What a walk needs to know about an address. Few are distinct, so each is stored once.
#pragma once

#include <unordered_set>

#include "importer/profile/interner.hpp"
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
  Basis basis = Basis::table;
  const FrameRule* rule = nullptr;

  bool operator==(const Method&) const = default;
};

struct SiteTraits {
  std::optional<PlainRule> plain;  // the first method, if it has that shape and the frame is an ordinary one
  SignalFrame signal_frame = SignalFrame::none;
  bool outermost = false;
  bool near_entry = false;      // in a program's first instructions, which no table need describe
  bool may_be_kernels = false;  // in a mapping as small as the vDSO or [sigpage], of which there is no copy
  bool thumb = false;           // a return address with the Thumb bit
  CallSite::Kind call = CallSite::Kind::none;  // before a return address
  Binary* binary = nullptr;
  std::array<Method, 2> methods;                    // in order of preference
  const FrameRule* frame_without_return = nullptr;  // instead, where the function has not saved its return address
  uint64_t address_shift = 0;                       // from the offset in the file to the address in the binary

  bool follows_call() const { return call != CallSite::Kind::none; }
  bool may_be_signal() const { return signal_frame != SignalFrame::none || may_be_kernels; }
  bool operator==(const SiteTraits&) const = default;
};

// Code of which there is no copy.
enum class Unread : uint8_t { any, small_mapping, arm_helpers };

using TraitsIndex = uint32_t;  // never 0

class TraitsBuilder {
 public:
  TraitsBuilder() { traits_.append({}); }

  // `address` is the binary's; a return address has its Thumb bit.
  TraitsIndex in_binary(Binary& binary, uint64_t address, bool interrupted, uint64_t address_shift);
  TraitsIndex without_binary(Arch arch, bool interrupted, Unread what);

  const Column<SiteTraits>& traits() const { return traits_.values(); }

 private:
  struct Digest {
    size_t operator()(const FrameRule& rule) const;
    size_t operator()(const SiteTraits& site) const;
  };

  TraitsIndex keep(SiteTraits site, Arch arch);
  void add(SiteTraits& site, const std::optional<FrameRule>& rule, Method::Basis basis);
  void add_arm_methods(SiteTraits& site, uint64_t address, const std::optional<FrameDescription>& description,
                       bool interrupted);
  void note_lost_return(SiteTraits& site, uint64_t address, bool interrupted);
  void add_x86_methods(SiteTraits& site, uint64_t address);
  void add_guesses(SiteTraits& site, Arch arch, bool interrupted);

  std::unordered_set<FrameRule, Digest> rules_;
  Interner<SiteTraits, Digest> traits_;
};

}  // namespace apdkit::importer
