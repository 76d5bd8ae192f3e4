// What a session and a choice of counters record, in words.
#pragma once

#include "config-gen/choice.hpp"
#include "config-gen/table.hpp"

namespace apdkit::configgen {

std::string first_capture_name(const xml::Session& session);  // "capture_001.apd"
Texts session_sentences(const xml::Session& session);

// A row for each counter, collected or not.
Table counters_in_words(std::string heading, const Target& target, const Counters& counters);

// The notes of the events themselves, such as errata, each once.
Texts counter_notes(const Counters& counters);

}  // namespace apdkit::configgen
