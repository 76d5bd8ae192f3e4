// The CaptureOutput, over any medium. It connects the stages:
//
//   records/: process table -> stack filter -> encoder  --->  storage/: journal -> writer thread -> medium
//                                   \-> file table                        ^
//   naming/:                                 \-> collector thread -> findings
#pragma once

#include "local-capture/output/capture_output.hpp"
#include "local-capture/output/storage/medium.hpp"

namespace apdkit::recorder {

// `pool_bytes` bounds the memory that waits for the medium.
std::unique_ptr<CaptureOutput> make_output(const OutputOptions& options, std::unique_ptr<Medium> medium,
                                           uint32_t capture_id, uint64_t pool_bytes, std::vector<Notice> notices);

}  // namespace apdkit::recorder
