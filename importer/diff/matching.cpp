#include "importer/diff/matching.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "importer/query/stacks/names.hpp"

namespace apdkit::importer {
namespace {

using Names = std::vector<std::string>;

// Code with no symbol is named by its offset, which means something else in another build.
Names comparable_names(const FunctionTable& own, const FunctionTable& other) {
  std::unordered_set<std::string_view> other_builds;
  for (const ImageInfo& image : other.stacks.images) other_builds.insert(image.build_id);
  other_builds.erase("");
  Names names;
  for (FunctionIndex index = 0; index < own.size(); ++index) {
    const Function& function = own[index];
    const ImageInfo& image = own.stacks.images[function.image];
    const bool keeps_name = function.named || function.marker || other_builds.contains(image.build_id);
    names.push_back(keeps_name ? std::string(stable_name(function.name)) : image.name + "+?");
  }
  return names;
}

// Where one function of a name went away and one came, its parameters have changed. It takes the new name.
void follow_new_parameters(BeforeAfter<Names>& names) {
  std::unordered_map<std::string_view, BeforeAfter<std::vector<std::string_view>>> unmatched;
  for (const size_t side : {0, 1}) {
    std::unordered_set<std::string_view> known(names[1 - side].begin(), names[1 - side].end());
    for (const std::string& name : names[side]) {
      if (known.insert(name).second) unmatched[without_parameters(name)][side].push_back(name);
    }
  }
  std::unordered_map<std::string, std::string> renamed;
  for (const auto& [head, found] : unmatched) {
    if (found[0].size() == 1 && found[1].size() == 1) renamed.emplace(found[0][0], found[1][0]);
  }
  for (std::string& name : names[0]) {
    if (const auto found = renamed.find(name); found != renamed.end()) name = found->second;
  }
}

// The kernel's memset is not the C library's. But a program may have another name in each build, so an image tells
// functions apart only if both sides have it, and only those whose name one side has in several images.
void tell_images_apart(BeforeAfter<Names>& keys, const BeforeAfter<const FunctionTable*>& sides) {
  std::unordered_set<std::string> in_several;
  BeforeAfter<std::unordered_set<std::string_view>> images;
  for (const size_t side : {0, 1}) {
    std::unordered_map<std::string_view, std::string_view> image_of;
    for (FunctionIndex function = 0; function < keys[side].size(); ++function) {
      const std::string& image = sides[side]->image_name(function);
      images[side].insert(image);
      const std::string& key = keys[side][function];
      if (image_of.try_emplace(key, image).first->second != image) in_several.insert(key);
    }
  }
  for (const size_t side : {0, 1}) {
    for (FunctionIndex function = 0; function < keys[side].size(); ++function) {
      const std::string& image = sides[side]->image_name(function);
      std::string& key = keys[side][function];
      if (in_several.contains(key) && images[1 - side].contains(image)) key += '\n' + image;
    }
  }
}

}  // namespace

MatchedFunctions match_functions(const BeforeAfter<const FunctionTable*>& sides) {
  BeforeAfter<Names> names{comparable_names(*sides[0], *sides[1]), comparable_names(*sides[1], *sides[0])};
  follow_new_parameters(names);
  BeforeAfter<Names> keys = names;
  tell_images_apart(keys, sides);
  MatchedFunctions matched;
  std::unordered_map<std::string_view, uint32_t> places;
  for (const size_t side : {0, 1}) {
    for (FunctionIndex function = 0; function < names[side].size(); ++function) {
      const auto [place, added] = places.try_emplace(keys[side][function], matched.all.size());
      if (added) matched.all.push_back({names[side][function]});
      matched.all[place->second].image = sides[side]->image_name(function);
      matched.keys[side].push_back(place->second);
    }
  }
  return matched;
}

}  // namespace apdkit::importer
