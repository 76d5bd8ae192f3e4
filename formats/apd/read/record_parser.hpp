// Takes a payload apart: records of a kind, a length and a body. The bytes are untrusted.
#pragma once

#include <type_traits>

#include "formats/apd/records.hpp"

namespace apdkit::apd {

enum class Parsed : uint8_t {
  used,
  unknown,    // a later release may know its kind or its values; it is skipped and counted
  malformed,  // the rest of the chunk cannot be trusted
};

// Reads the fields that records.hpp lists. Text and bytes that the record only views stay in the payload.
class FieldParser {
 public:
  explicit FieldParser(ByteReader& in) : in_(in) {}
  Parsed result() const { return in_.failed() ? Parsed::malformed : unknown_ ? Parsed::unknown : Parsed::used; }

  void operator()(auto&&... values) { (field(values), ...); }

 private:
  static constexpr uint64_t max_list_items = 4096;

  void field(Kind&) {}
  void field(double& value) { value = in_.fixed<double>(); }
  void field(ByteSpan& bytes) { bytes = in_.bytes(in_.uleb()); }
  void field(std::string_view& text) { text = as_text(in_.bytes(in_.uleb())); }
  void field(std::string& text) { text = as_text(in_.bytes(in_.uleb())); }
  template <class Value>
  void field(Bounded<Value>& bounded) {
    field(bounded.value);
    unknown_ |= bounded.value < bounded.least || bounded.value > bounded.most;
  }
  template <class Value>
  void field(std::optional<Value>& optional) {
    if (in_.uleb() != 0) field(optional.emplace());
  }
  template <class Value>
  void field(std::vector<Value>& list) {
    const uint64_t items = in_.uleb();
    if (items > max_list_items || items > in_.remaining()) return in_.fail();
    list.resize(items);
    for (Value& value : list) field(value);
  }
  template <class Value>
  void field(Value& value) {
    if constexpr (std::is_class_v<Value>) {
      fields(*this, value);
    } else if constexpr (std::is_signed_v<Value>) {
      value = static_cast<Value>(in_.sleb());
    } else {
      value = static_cast<Value>(in_.uleb());
    }
  }

  ByteReader& in_;
  bool unknown_ = false;
};

// Reads a body as a Record and, if it is sound, gives it to `use`.
template <class Record>
Parsed parse_record(ByteReader& body, auto&& use) {
  Record record;
  FieldParser parser(body);
  fields(parser, record);
  if (parser.result() == Parsed::used) use(record);
  return parser.result();
}

struct RawRecord {
  Kind kind{};
  ByteSpan body;
};

inline RawRecord next_record(ByteReader& payload) { return {payload.fixed<Kind>(), payload.bytes(payload.uleb())}; }

// Calls `parse(kind, body)` for each record, and counts the unknown ones. False if the payload is malformed.
bool parse_records(ByteSpan payload, uint64_t& unknown_records, auto&& parse) {
  for (ByteReader in(payload); !in.at_end();) {
    const RawRecord record = next_record(in);
    ByteReader body(record.body);
    const Parsed parsed = in.failed() ? Parsed::malformed : parse(record.kind, body);
    if (parsed == Parsed::malformed) return false;
    unknown_records += parsed == Parsed::unknown;
  }
  return true;
}

}  // namespace apdkit::apd
