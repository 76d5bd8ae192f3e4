#include "formats/xml/document.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::xml {
namespace {

Error too_large(std::string_view name) {
  return Error(cat(name, ": larger than the limit of ", max_document_bytes / mib,
                   " MiB for an XML file; check that it is the file you meant"));
}

std::string_view syntax_problem(pugi::xml_parse_status status) {
  switch (status) {
    case pugi::status_bad_attribute:
      return "malformed attribute; attribute values need straight quotes, as in name=\"value\"";
    case pugi::status_bad_start_element: return "malformed tag; check its quotes, and that it ends with > or />";
    case pugi::status_bad_end_element:
    case pugi::status_end_element_mismatch:
      return "an element is not closed, or is closed under another name; end each with /> or </NAME>";
    case pugi::status_bad_comment: return "malformed comment; write it as <!-- text -->";
    case pugi::status_bad_pi: return "malformed declaration; write it as <?xml version=\"1.0\" encoding=\"UTF-8\"?>";
    case pugi::status_no_document_element:
      return "no XML in this file; check that it is the file you meant, and was copied whole";
    default: return "malformed XML; write a < that starts no tag as &lt;";
  }
}

void fold_name(auto node_or_attribute) {
  const std::string_view name = node_or_attribute.name();
  if (std::ranges::any_of(name, [](char letter) { return letter >= 'A' && letter <= 'Z'; })) {
    node_or_attribute.set_name(lower(name).c_str());  // in place, so that its offset is still known
  }
}

std::string letters_of(std::string_view name) {
  std::string letters(name);
  std::erase_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; });
  return letters;
}

// The same letters or, in a name long enough to tell, one too many, too few, wrong or swapped with the next.
bool is_slip_for(std::string_view typed_name, std::string_view right_name) {
  const std::string typed_letters = letters_of(typed_name);
  const std::string right_letters = letters_of(right_name);
  std::string_view typed = typed_letters;
  std::string_view right = right_letters;
  if (right.size() < 5) return typed == right;
  for (; !typed.empty() && right.starts_with(typed.front()); right.remove_prefix(1)) typed.remove_prefix(1);
  for (; !typed.empty() && right.ends_with(typed.back()); right.remove_suffix(1)) typed.remove_suffix(1);
  const bool swapped = typed.size() == 2 && right.size() == 2 && typed[0] == right[1] && typed[1] == right[0];
  return swapped || (typed.size() <= 1 && right.size() <= 1);
}

std::string fit_for_xml(std::string_view text) {
  std::string fit;
  for (size_t end; (end = text.find_first_of("\t\r\n")) != std::string_view::npos; text.remove_prefix(end + 1)) {
    fit += printable(text.substr(0, end)) + text[end];
  }
  return fit + printable(text);
}

struct StringWriter final : pugi::xml_writer {
  void write(const void* data, size_t size) override { text.append(static_cast<const char*>(data), size); }
  std::string text;
};

}  // namespace

std::string read_document(const std::string& path) {
  std::optional<std::string> bytes = try_read_file(path, max_document_bytes);
  if (!bytes) throw errno == EFBIG ? too_large(path) : errno_error("cannot read " + path);
  return std::move(*bytes);
}

Document::Document(std::string_view bytes, std::string name) : name_(std::move(name)) {
  if (bytes.size() > max_document_bytes) throw too_large(name_);
  const pugi::xml_parse_result result =
      tree_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_declaration);
  index_lines(bytes, result.encoding);
  if (!result) throw Error(cat(place_at(result.offset), ": ", syntax_problem(result.status)));
  declared_8_bit_ = trim(bytes).starts_with("<?xml");
  tidy_elements();
}

// pugixml counts offsets in the UTF-8 that it has turned the file into, so lines are indexed in that too.
void Document::index_lines(std::string_view bytes, pugi::xml_encoding encoding) {
  const bool big_endian = encoding == pugi::encoding_utf16_be || encoding == pugi::encoding_utf32_be;
  const size_t width = encoding == pugi::encoding_utf16_le || encoding == pugi::encoding_utf16_be   ? 2
                       : encoding == pugi::encoding_utf32_le || encoding == pugi::encoding_utf32_be ? 4
                                                                                                    : 1;
  const bool marked = bytes.starts_with("\xef\xbb\xbf") || bytes.substr(0, width).contains('\xfe');
  line_starts_.push_back(marked ? 3 : 0);
  if (encoding == pugi::encoding_utf8) {
    const char line_end = bytes.find('\n') == std::string::npos ? '\r' : '\n';
    for (size_t at = 0; (at = bytes.find(line_end, at)) != std::string::npos;) line_starts_.push_back(++at);
    return;
  }
  uint32_t offset = 0;
  for (size_t at = 0; at + width <= bytes.size(); at += width) {
    uint32_t unit = 0;
    for (size_t i = 0; i < width; ++i) unit = unit << 8 | as_bytes(bytes)[at + (big_endian ? i : width - 1 - i)];
    const bool half_a_pair = unit >= 0xd800 && unit <= 0xdfff;
    offset += unit < 0x80 ? 1 : unit < 0x800 || half_a_pair ? 2 : unit < 0x10000 ? 3 : 4;
    if (unit == '\n') line_starts_.push_back(offset);
  }
}

void Document::tidy_elements() {
  int depth = 1;
  for (pugi::xml_node node = tree_.first_child(); node;) {
    if (node.type() == pugi::node_element) {
      if (depth > max_document_depth) throw error(node, cat("elements nest more than ", max_document_depth, " deep"));
      tidy(node);
    }
    if (node.first_child()) {
      node = node.first_child();
      ++depth;
      continue;
    }
    for (; node && !node.next_sibling(); --depth) node = node.parent();
    node = node.next_sibling();
  }
}

void Document::tidy(pugi::xml_node element) const {
  fold_name(element);
  size_t count = 0;
  for (const pugi::xml_attribute attribute : element.attributes()) {
    if (++count > max_element_attributes)
      throw error(element, cat("more than ", max_element_attributes, " attributes"));
    fold_name(attribute);
    if (element.attribute(attribute.name()) != attribute) {
      throw error(element, cat("the attribute ", attribute.name(), " is given twice; remove one"));
    }
  }
}

FileKind Document::kind() const {
  using enum FileKind;
  constexpr std::pair<std::string_view, FileKind> roots[] = {{"session", session},
                                                             {"configurations", configuration},
                                                             {"captured", configuration},
                                                             {"probe", probe},
                                                             {"events", events},
                                                             {"category", events},
                                                             {"counter_set", events},
                                                             {"event", events},
                                                             {"spe", events},
                                                             {"pmus", cores},
                                                             {"boards", boards},
                                                             {"metrics", metrics},
                                                             {"aliases", aliases}};
  for (const auto& [name, kind] : roots) {
    if (name == root_name()) return kind;
  }
  return unknown;
}

pugi::xml_node Document::root(std::initializer_list<std::string_view> names) const {
  const pugi::xml_node first = tree_.document_element();
  if (std::ranges::find(names, first.name()) == names.end()) {
    throw error(first, cat("this file holds <", first.name(), "> where <", *names.begin(),
                           "> is expected; check that it is the file you meant"));
  }
  for (pugi::xml_node other = first.next_sibling(); other; other = other.next_sibling()) {
    if (other.type() != pugi::node_element) continue;
    throw error(other,
                cat("<", other.name(), "> stands after the end of <", first.name(), ">; move it inside or remove it"));
  }
  return first;
}

std::string Document::place_at(size_t offset) const {
  offset = std::max<size_t>(offset, line_starts_.front());
  const auto after = std::ranges::upper_bound(line_starts_, offset);
  return cat(name_, ':', after - line_starts_.begin(), ':', offset - after[-1] + 1);
}

std::string Document::place(pugi::xml_node node) const {
  return place_at(std::max<ptrdiff_t>(node.offset_debug() - 1, 0));  // of the "<" before its name
}

// Names stay where they were in the parsed text, so their distance gives the attribute's own line.
std::string Document::place_of(pugi::xml_node node, pugi::xml_attribute attribute) const {
  return attribute ? place_at(node.offset_debug() + (attribute.name() - node.name())) : place(node);
}

Error Document::error(pugi::xml_node node, std::string_view message) const {
  return Error(cat(place(node), ": ", message));
}

Error Document::bad_value(pugi::xml_node node, const char* attribute, std::string_view expected) const {
  const pugi::xml_attribute found = node.attribute(attribute);
  return Error(cat(place_of(node, found), ": ", attribute, "=\"",
                   printable(std::string_view(found.value()).substr(0, 80)), "\" is not ", expected));
}

template <class Parse>
auto Document::parsed(pugi::xml_node node, const char* attribute, std::string_view expected, Parse parse) const {
  const std::string_view written = trim(node.attribute(attribute).value());
  auto value = written.empty() ? std::nullopt : parse(written);
  if (!written.empty() && !value) throw bad_value(node, attribute, expected);
  return value;
}

std::optional<bool> Document::flag(pugi::xml_node node, const char* attribute) const {
  return parsed(node, attribute, "yes or no", parse_flag);
}

std::optional<uint64_t> Document::number(pugi::xml_node node, const char* attribute, uint64_t most) const {
  const auto value = parsed(node, attribute, "a whole number in plain digits",
                            [](std::string_view digits) { return parse_integer<uint64_t>(digits); });
  if (value > most) throw bad_value(node, attribute, cat("a number up to ", most));
  return value;
}

std::optional<uint64_t> Document::hexadecimal(pugi::xml_node node, const char* attribute, uint64_t most) const {
  const auto value = parsed(node, attribute, "a hexadecimal number, such as 0x17",
                            [](std::string_view digits) { return parse_integer<uint64_t>(digits, 16); });
  if (value > most) throw bad_value(node, attribute, "a number up to " + hex(most));
  return value;
}

std::optional<TimeNs> Document::duration(pugi::xml_node node, const char* attribute) const {
  return parsed(node, attribute, "a number of seconds, or a time such as 1.5s or 10min", parse_duration);
}

std::optional<uint64_t> Document::size(pugi::xml_node node, const char* attribute) const {
  return parsed(node, attribute, "a size, such as 64M", parse_size);
}

std::string Document::required(pugi::xml_node node, const char* attribute) const {
  std::string value = text(node, attribute);
  if (value.empty()) throw error(node, cat("<", node.name(), "> needs the attribute ", attribute, "=\"...\""));
  return value;
}

void Document::refuse_misspelt(pugi::xml_node node, std::span<const std::string_view> attributes) const {
  const auto is_known = [&](std::string_view name) { return std::ranges::count(attributes, name) > 0; };
  for (const pugi::xml_attribute given : node.attributes()) {
    if (is_known(given.name())) continue;
    for (const std::string_view right : attributes) {
      if (!is_slip_for(given.name(), right)) continue;
      throw Error(
          cat(place_of(node, given), ": <", node.name(), "> has no attribute '", given.name(), "'; write ", right));
    }
  }
  for (const pugi::xml_node child : node) {
    if (!is_known(child.name())) continue;
    throw error(child, cat("write ", child.name(), "=\"...\" inside the <", node.name(), "> tag, not as an element"));
  }
}

std::string text(pugi::xml_node node, const char* attribute) {
  return std::string(trim(node.attribute(attribute).value()));
}

std::vector<std::string> text_list(pugi::xml_node node, const char* attribute) {
  const std::vector<std::string_view> items = words(node.attribute(attribute).value());
  return {items.begin(), items.end()};
}

std::optional<bool> parse_flag(std::string_view text) {
  const std::string word = lower(trim(text));
  if (word == "yes" || word == "y" || word == "true" || word == "on" || word == "1") return true;
  if (word == "no" || word == "n" || word == "false" || word == "off" || word == "0") return false;
  return std::nullopt;
}

void set(pugi::xml_node node, const char* attribute, std::string_view value) {
  node.append_attribute(attribute).set_value(fit_for_xml(value).c_str());
}

void set_unless_empty(pugi::xml_node node, const char* attribute, std::string_view value) {
  if (!value.empty()) set(node, attribute, value);
}

void set_number(pugi::xml_node node, const char* attribute, uint64_t value) { set(node, attribute, cat(value)); }
void set_flag(pugi::xml_node node, const char* attribute, bool value) { set(node, attribute, value ? "yes" : "no"); }

void add_comment(pugi::xml_node parent, std::string_view comment) {
  parent.append_child(pugi::node_comment).set_value(cat(' ', printable(comment), ' ').c_str());
}

std::string to_text(const pugi::xml_document& document) {
  StringWriter writer;
  writer.text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  document.save(writer, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
  return std::move(writer.text);
}

}  // namespace apdkit::xml
