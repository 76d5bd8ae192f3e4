#pragma once

#include "importer/html/data/parts.hpp"

namespace apdkit::importer::html {

// Lays out losses and annotations as rows of blocks. Where they are too many, neighbours become one block.
void add_note_rows(const Selection& selection, TimelinePart& part);

}  // namespace apdkit::importer::html
