// What a reader must know before trusting a figure. Every report starts with it.
#pragma once

#include <string>
#include <vector>

#include "importer/query/filter/selection.hpp"

namespace apdkit::importer {

enum class Severity : uint8_t {
  fine,
  caution,
  shortfall,  // something asked for is missing or damaged, which --strict does not accept
};

struct QualityLine {
  Severity severity = Severity::fine;
  std::string text;
  std::string remedy;
};

// The ending, samples and losses, stacks, names, counters, the recorder's notices, and what the filter cannot do.
std::vector<QualityLine> quality_lines(const Selection& selection);

uint64_t lost_count(const Profile& profile, LossKind kind);
std::string lost_amount(LossKind kind, uint64_t count);  // "3 samples", "Some records", "1.50 MiB of data"

struct UnnamedImage {
  ImageIndex image = 0;
  uint64_t samples = 0;  // in its code that has no name
};

// Most samples first.
std::vector<UnnamedImage> unnamed_images(const Profile& profile);

}  // namespace apdkit::importer
