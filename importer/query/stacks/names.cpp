#include "importer/query/stacks/names.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t nowhere = std::string_view::npos;

// For each byte, how many round and angle brackets enclose it. A bracket does not enclose itself.
std::vector<int> bracket_depths(std::string_view name) {
  std::vector<int> depths(name.size());
  int depth = 0;
  for (size_t place = 0; place < name.size(); ++place) {
    const char letter = name[place];
    const std::string_view before = name.substr(0, place);
    const auto is_bracket = [&] {
      return !before.ends_with("operator") && !before.ends_with("operator<") && !before.ends_with("operator>") &&
             !before.ends_with("operator<=") && !before.ends_with('-');
    };
    if (depth > 0 && (letter == ')' || (letter == '>' && is_bracket()))) --depth;
    depths[place] = depth;
    if (letter == '(' || (letter == '<' && is_bracket())) ++depth;
  }
  return depths;
}

size_t last_outside_brackets(std::string_view name, char letter) {
  if (name.find(letter) == nowhere) return nowhere;
  const std::vector<int> depths = bracket_depths(name);
  size_t place = name.size();
  while (place-- > 0 && (name[place] != letter || depths[place] > 0)) continue;
  return place;
}

void erase_all(std::string& text, std::string_view part) {
  for (size_t place = 0; (place = text.find(part, place)) != nowhere;) text.erase(place, part.size());
}

}  // namespace

std::string_view stable_name(std::string_view name) {
  for (const std::string_view mark :
       {" [clone ", ".constprop.", ".isra.", ".part.", ".lto_priv.", ".llvm.", ".__uniq."}) {
    name = name.substr(0, name.find(mark));
  }
  constexpr size_t rust_hash_length = 19;  // "::h" and 16 digits
  const std::string_view tail = name.substr(name.size() - std::min(name.size(), rust_hash_length));
  if (tail.size() == rust_hash_length && tail.starts_with("::h") && parse_integer<uint64_t>(tail.substr(3), 16)) {
    name.remove_suffix(rust_hash_length);
  }
  return name;
}

std::string_view without_parameters(std::string_view name) {
  const size_t open = last_outside_brackets(name, '(');
  // Brackets that a scope follows, as in "(anonymous namespace)::step", hold no parameters of this function.
  const bool is_scope = open != nowhere && name.substr(name.rfind(')') + 1).starts_with("::");
  return is_scope || open == 0 ? name : name.substr(0, open);
}

std::string undecorated(std::string_view name) {
  const std::string_view head = without_parameters(name);
  if (head.size() < name.size() && head.ends_with('>')) {
    name.remove_prefix(last_outside_brackets(head.substr(0, head.rfind("operator")), ' ') + 1);
  }
  std::string text(name);
  for (size_t tag = 0; (tag = text.find("[abi:", tag)) != nowhere && text.find(']', tag) != nowhere;) {
    text.erase(tag, text.find(']', tag) + 1 - tag);
  }
  return text;
}

std::string without_brackets(std::string_view name, int kept_depth) {
  const std::vector<int> depths = bracket_depths(name);
  std::string text;
  for (size_t place = 0; place < name.size(); ++place) {
    if (depths[place] <= kept_depth) {
      text += name[place];
    } else if (depths[place - 1] <= kept_depth) {
      text += "…";
    }
  }
  return text;
}

std::string bare_name(std::string_view name) {
  std::string text = without_brackets(without_parameters(undecorated(stable_name(name))), 0);
  for (const std::string_view part : {" <…>", "<…>", "(…)::"}) erase_all(text, part);
  return name.ends_with(")@plt") ? text + "@plt" : text;
}

}  // namespace apdkit::importer
