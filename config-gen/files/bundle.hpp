// What makes a folder a card that is ready for the board: the right gatord, and a script that runs it.
#pragma once

#include "config-gen/choose/target.hpp"
#include "config-gen/files/output.hpp"

namespace apdkit::configgen {

// The session, with a program that lies on the card named so that run.sh can run a copy of it.
xml::Session bundled_session(xml::Session session);

// Throws Error if that gatord was not built.
std::vector<OutputFile> bundle_files(const cpudb::Database& database, const Target& target, const Options& options,
                                     const std::vector<std::string>& session_files);

// What the card still lacks.
std::vector<std::string> bundle_notes(const cpudb::Database& database, const Target& target, const Options& options);

}  // namespace apdkit::configgen
