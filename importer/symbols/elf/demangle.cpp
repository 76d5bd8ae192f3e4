#include "importer/symbols/elf/demangle.hpp"

#define HAVE_DECL_BASENAME 1  // or libiberty declares one that clashes with the C library's
#include <libiberty/demangle.h>

namespace apdkit::importer {
namespace {

// libiberty's own limit refuses real names of over 1,024 characters. This one still keeps it within the stack.
constexpr size_t max_mangled_size = 8192;
// Back-references let a short name stand for terabytes.
constexpr size_t max_demangled_size = 65536;

struct NameTooLong {};

void append_piece(const char* piece, size_t size, void* to) {
  auto& text = *static_cast<std::string*>(to);
  if (text.size() + size > max_demangled_size) throw NameTooLong();
  text.append(piece, size);
}

}  // namespace

std::string demangle(std::string_view symbol) {
  std::string name(symbol.substr(0, symbol.find('@', 1)));
  if (name.size() > max_mangled_size || !(name.starts_with("_Z") || name.starts_with("_R"))) return name;
  try {
    // Rust goes first, since its older names are valid C++ ones too.
    std::string text;
    if (rust_demangle_callback(name.c_str(), 0, append_piece, &text) != 0) return text;
    text.clear();
    constexpr int options = DMGL_PARAMS | DMGL_ANSI | DMGL_NO_RECURSE_LIMIT;
    return cplus_demangle_v3_callback(name.c_str(), options, append_piece, &text) != 0 ? text : name;
  } catch (const NameTooLong&) {
    return name;
  }
}

}  // namespace apdkit::importer
