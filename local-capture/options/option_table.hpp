// gatord's options. Those with a letter are Arm's, and mean what they mean to Arm's gatord.
#pragma once

#include "local-capture/options/settings.hpp"

namespace apdkit::recorder {

struct Option {
  char letter;  // 0 for none
  const char* name;
  const char* value;  // what it takes, for the help; none for a switch
  const char* help;   // none for an option that is not listed
  // False if the value is not of the kind that it takes. May throw Error.
  bool (*apply)(Settings& settings, const std::string& value);
  const char* heading = nullptr;  // of the part of the help that it starts
};

std::span<const Option> option_table();
std::string help_text();

}  // namespace apdkit::recorder
