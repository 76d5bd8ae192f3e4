// What every XML file of the project shares: parsing with limits, errors that give the place, and safe writing.
#pragma once

#include <initializer_list>
#include <optional>
#include <pugixml.hpp>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.hpp"
#include "base/units.hpp"

namespace apdkit::xml {

constexpr uint64_t max_document_bytes = 8 * mib;  // Arm's largest catalogue of events has 3 MB
constexpr int max_document_depth = 32;
constexpr size_t max_element_attributes = 100;

enum class FileKind { unknown, session, configuration, probe, events, cores, boards, metrics, aliases };

// The bytes of an XML file. Throws Error.
std::string read_document(const std::string& path);

// A parsed file, in UTF-8, UTF-16, UTF-32 or declared Latin-1. It may have several root elements, as Arm's events
// files do. Names of elements and attributes are folded to lower case.
// Whatever is wrong throws an Error that starts "NAME:LINE:COLUMN: ".
class Document {
 public:
  Document(std::string_view bytes, std::string name);

  pugi::xml_node top() const { return tree_; }  // the parent of the root elements

  std::string_view root_name() const { return tree_.document_element().name(); }  // of the first
  FileKind kind() const;                                                          // as that name tells

  // The only root element, which must have one of these names.
  pugi::xml_node root(std::initializer_list<std::string_view> names) const;

  bool is_declared_8_bit() const { return declared_8_bit_; }  // it starts with "<?xml", in no wide encoding

  std::string place(pugi::xml_node node) const;  // "NAME:LINE:COLUMN"
  std::string place_of(pugi::xml_node node, pugi::xml_attribute attribute) const;
  Error error(pugi::xml_node node, std::string_view message) const;
  // 'NAME:LINE:COLUMN: attribute="value" is not EXPECTED'
  Error bad_value(pugi::xml_node node, const char* attribute, std::string_view expected) const;

  // Each gives nothing for an attribute that is absent or empty.
  std::optional<bool> flag(pugi::xml_node node, const char* attribute) const;
  std::optional<uint64_t> number(pugi::xml_node node, const char* attribute, uint64_t most = UINT64_MAX) const;
  std::optional<uint64_t> hexadecimal(pugi::xml_node node, const char* attribute, uint64_t most = UINT64_MAX) const;
  std::optional<TimeNs> duration(pugi::xml_node node, const char* attribute) const;
  std::optional<uint64_t> size(pugi::xml_node node, const char* attribute) const;

  std::string required(pugi::xml_node node, const char* attribute) const;

  // Unknown attributes are ignored, so a slip in the name of one of these would silently give its default.
  void refuse_misspelt(pugi::xml_node node, std::span<const std::string_view> attributes) const;

 private:
  void index_lines(std::string_view bytes, pugi::xml_encoding encoding);
  void tidy_elements();
  void tidy(pugi::xml_node element) const;
  std::string place_at(size_t offset) const;

  template <class Parse>
  auto parsed(pugi::xml_node node, const char* attribute, std::string_view expected, Parse parse) const;

  std::string name_;
  std::vector<uint32_t> line_starts_;
  pugi::xml_document tree_;
  bool declared_8_bit_ = false;
};

// Without surrounding white space; empty for an absent attribute.
std::string text(pugi::xml_node node, const char* attribute);
std::vector<std::string> text_list(pugi::xml_node node, const char* attribute);  // split at white space

// "yes", "true", "on", "1", "y" and their opposites, in any letter case.
std::optional<bool> parse_flag(std::string_view text);

// Each adds an attribute. Text may hold any bytes: those that XML cannot carry become \xNN.
void set(pugi::xml_node node, const char* attribute, std::string_view value);
void set_unless_empty(pugi::xml_node node, const char* attribute, std::string_view value);
void set_number(pugi::xml_node node, const char* attribute, uint64_t value);
void set_flag(pugi::xml_node node, const char* attribute, bool value);
void add_comment(pugi::xml_node parent, std::string_view comment);

// Indented UTF-8, after the declaration that Arm's gatord insists on.
std::string to_text(const pugi::xml_document& document);

}  // namespace apdkit::xml
