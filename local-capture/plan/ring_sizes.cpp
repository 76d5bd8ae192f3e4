#include "local-capture/plan/ring_sizes.hpp"

#include <algorithm>
#include <bit>

namespace apdkit::recorder {
namespace {

constexpr uint64_t sample_fields_bytes = 1 * kib;  // registers, counters and a usual kernel chain
constexpr uint64_t wanted_backlog_ms = 60;         // how long the reader may be kept from its CPU
constexpr uint64_t least_backlog_ms = 12;          // below this, shorter stacks cost less than lost samples
constexpr uint64_t wanted_samples = 60;            // at any rate, since the reader's delays do not shrink with it
constexpr uint64_t least_samples = 8;
constexpr uint64_t shortest_stack_bytes = 1 * kib;
constexpr uint64_t largest_ring_bytes = 16 * mib;
constexpr uint64_t share_of_memory = 16;
// A virtual machine can take over 100 ms to wake the reader's CPU. Only one with memory to spare pays for that.
constexpr uint64_t roomy_bytes = 256 * mib;
constexpr uint64_t roomy_factor = 4;

}  // namespace

RingSizes size_rings(const Board& board, const Wishes& wishes, const Limits& limits, uint32_t samples_per_second,
                     uint32_t stack_bytes) {
  const uint64_t page = board.identity.page_bytes;
  const uint64_t memory_for_cpu = board.identity.memory_bytes / share_of_memory / board.cpus.size();
  const auto backlog = [&](uint64_t ms) { return std::max(samples_per_second * ms / 1000, least_samples); };

  // A machine with much memory is a fast one, which starts and switches threads faster.
  uint64_t side = std::clamp<uint64_t>(std::bit_floor(memory_for_cpu / 256), 64 * kib, 1 * mib);
  uint64_t samples =
      std::bit_ceil(std::max(backlog(wanted_backlog_ms), wanted_samples) * (stack_bytes + sample_fields_bytes));
  samples = std::min({std::max(samples, side), largest_ring_bytes, std::bit_floor(memory_for_cpu)});
  if (memory_for_cpu >= roomy_bytes) samples *= roomy_factor;
  if (wishes.ring_pages) {
    samples = *wishes.ring_pages * page;
    side = std::min(side, samples);
  }
  side = std::max(side, page);
  samples = std::max(samples, page);

  const uint64_t unlimited_samples = samples;
  while (samples + 2 * side > limits.ring_bytes && std::max(samples, side) > page) {
    (samples > 4 * side || side == page ? samples : side) /= 2;
  }

  RingSizes sizes{.bytes = {static_cast<size_t>(side), static_cast<size_t>(side), static_cast<size_t>(samples)},
                  .stack_bytes = stack_bytes};
  // A depth that the user chose gives way only to a ring that could not hold it.
  const uint64_t room = samples / (wishes.stack_bytes ? least_samples / 2 : backlog(least_backlog_ms));
  if (stack_bytes + sample_fields_bytes > room && stack_bytes > shortest_stack_bytes) {
    sizes.stack_bytes = (std::max(room, sample_fields_bytes + shortest_stack_bytes) - sample_fields_bytes) / 8 * 8;
    sizes.cramped = samples < unlimited_samples;
  }
  return sizes;
}

}  // namespace apdkit::recorder
