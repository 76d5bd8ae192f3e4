// The last step of loading: keeps the promises about time that Profile makes to its readers.
#pragma once

#include "importer/profile/profile.hpp"

namespace apdkit::importer {

// Sorts the samples if a source delivered some late, and trims every span to the capture's.
void settle_times(Profile& profile);

}  // namespace apdkit::importer
