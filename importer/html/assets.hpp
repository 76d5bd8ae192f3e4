// The bundles of web/, which the build embeds.
#pragma once

#include <string_view>

namespace apdkit::importer::html {

struct Asset {
  const char* text;
  std::string_view sha256_hex;
};

extern const Asset script_asset;
extern const Asset style_asset;

}  // namespace apdkit::importer::html
