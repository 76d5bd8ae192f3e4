// Words as sh would take them: in quotes where they need them.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace apdkit {

std::string shell_word(std::string_view word);
std::string shell_line(std::span<const std::string> words);

}  // namespace apdkit
