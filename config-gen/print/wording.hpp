// What a session and a choice of counters record, in words.
#pragma once

#include "config-gen/choose/choice.hpp"
#include "config-gen/print/table.hpp"

namespace apdkit::configgen {

std::string first_capture_name(const xml::Session& session);  // "capture_001.apd"
Texts session_sentences(const xml::Session& session);

// What will not go as the session asks.
Texts session_notes(const cpudb::Database& database, const Target& target, const xml::Session& session);

std::string_view kind_name(cpudb::CounterSource source);

// A row for each counter, collected or not.
Table counters_in_words(std::string heading, const Target& target, const Counters& counters);

// The notes of the events themselves, such as errata, each once.
Texts counter_notes(const Counters& counters);

void say_notes(const Texts& notes);  // on standard error

}  // namespace apdkit::configgen
