#include "importer/symbols/elf/dwarf_file.hpp"

#include <elfutils/libdw.h>

namespace apdkit::importer {

DwarfFile::DwarfFile(const ElfFile& file) : stand_in_(elf_clone(file.handle(), ELF_C_EMPTY), elf_end) {
  GElf_Ehdr header;
  if (gelf_getehdr(file.handle(), &header) == nullptr) return;
  if (gelf_newehdr(stand_in_.get(), header.e_ident[EI_CLASS]) == nullptr) return;

  for (const std::string_view name : {".debug_info", ".debug_abbrev", ".debug_addr", ".debug_line", ".debug_line_str",
                                      ".debug_ranges", ".debug_rnglists", ".debug_str", ".debug_str_offsets"}) {
    const Section* section = file.debug_section(name);
    if (section == nullptr) continue;
    const ByteSpan contents = contents_.emplace_back(file.contents(*section)).bytes;
    add_section(section_names_.size(), SHT_PROGBITS, contents);
    section_names_.append(name).push_back('\0');
  }
  add_section(0, SHT_STRTAB, as_bytes(section_names_));

  header.e_shstrndx = static_cast<GElf_Half>(contents_.size() + 1);
  if (gelf_update_ehdr(stand_in_.get(), &header) == 0) return;
  dwarf_ = {dwarf_begin_elf(stand_in_.get(), DWARF_C_READ, nullptr), dwarf_end};
}

void DwarfFile::add_section(size_t name_offset, uint32_t type, ByteSpan contents) {
  Elf_Scn* const section = elf_newscn(stand_in_.get());
  Elf_Data* const data = elf_newdata(section);
  if (data == nullptr) throw std::bad_alloc();
  data->d_buf = const_cast<uint8_t*>(contents.data());  // libdw only reads it
  data->d_size = contents.size();
  GElf_Shdr header{.sh_name = static_cast<GElf_Word>(name_offset), .sh_type = type, .sh_size = contents.size()};
  gelf_update_shdr(section, &header);
}

}  // namespace apdkit::importer
