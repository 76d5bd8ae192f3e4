// The parts of a demangled C++ or Rust name.
#pragma once

#include <string>
#include <string_view>

namespace apdkit::importer {

// Without what a compiler adds for a clone, which changes from build to build.
std::string_view stable_name(std::string_view name);

std::string_view without_parameters(std::string_view name);

// Without a template's return type, and without tags such as "[abi:cxx11]".
std::string undecorated(std::string_view name);

// With "…" for what lies within more than `kept_depth` brackets.
std::string without_brackets(std::string_view name, int kept_depth);

// As people say it: "std::vector::push_back".
std::string bare_name(std::string_view name);

}  // namespace apdkit::importer
