#include "importer/symbols/elf/elf_file.hpp"

#include <elfutils/libdwelf.h>
#include <endian.h>
#include <gelf.h>

#include <algorithm>
#include <map>

#include "base/files.hpp"
#include "base/mapped_pages.hpp"
#include "base/regular_file.hpp"
#include "base/text.hpp"
#include "importer/symbols/elf/unpack.hpp"

namespace apdkit::importer {
namespace {

constexpr size_t max_segments = 256;
constexpr uint32_t compressed_with_zstd = 2;

Arch arch_of_header(const GElf_Ehdr& header) {
  const bool wide = header.e_ident[EI_CLASS] == ELFCLASS64;
  if (header.e_ident[EI_DATA] != ELFDATA2LSB) return Arch::unknown;
  if (header.e_machine == (wide ? EM_AARCH64 : EM_ARM)) return wide ? Arch::aarch64 : Arch::arm;
  if (header.e_machine == (wide ? EM_X86_64 : EM_386)) return wide ? Arch::x86_64 : Arch::x86;
  return Arch::unknown;
}

uint64_t read_word(ByteReader& reader, Arch arch) {
  return word_bytes(arch) == 8 ? reader.fixed<uint64_t>() : reader.fixed<uint32_t>();
}

uint64_t start_of_section(const Section* section) { return section->range.start; }

const char* string_at(ByteSpan strings, uint64_t offset) {
  return offset < strings.size() ? reinterpret_cast<const char*>(&strings[offset]) : "";
}

std::string build_id_of(Elf* elf) {
  const void* id = nullptr;
  const ssize_t size = dwelf_elf_gnu_build_id(elf, &id);
  return size > 0 ? hex_bytes({static_cast<const uint8_t*>(id), static_cast<size_t>(size)}) : "";
}

// libelf's view of part of its file, as a table of one type.
Elf_Data* table_data(Elf* elf, ByteSpan file, ByteSpan part, Elf_Type type) {
  return part.empty() ? nullptr : elf_getdata_rawchunk(elf, part.data() - file.data(), part.size(), type);
}

}  // namespace

bool Section::is_code() const { return (flags & SHF_EXECINSTR) != 0 && (flags & SHF_ALLOC) != 0; }

std::shared_ptr<ElfFile> ElfFile::open(Blob blob) {
  if (!as_text(blob.bytes).starts_with(ELFMAG) || elf_version(EV_CURRENT) == EV_NONE) return nullptr;
  auto file = std::make_shared<ElfFile>();
  file->blob_ = std::move(blob);
  // libelf writes to the memory only when asked to decompress, which this class does itself.
  file->elf_ = {elf_memory(const_cast<char*>(as_text(file->bytes()).data()), file->bytes().size()), elf_end};
  GElf_Ehdr header;
  if (gelf_getehdr(file->elf_.get(), &header) == nullptr) return nullptr;
  file->arch_ = arch_of_header(header);
  if (file->arch_ == Arch::unknown) return nullptr;
  file->entry_ = header.e_entry;
  file->relocatable_ = header.e_type == ET_REL;
  file->read_segments();
  file->read_sections();
  if (file->sections_.empty()) file->infer_sections();
  if (file->relocatable_) file->lay_out_module();
  for (const Section& section : file->sections_) {
    if (section.is_code() && section.range.size() != 0) file->code_sections_.push_back(&section);
  }
  std::ranges::sort(file->code_sections_, {}, start_of_section);
  file->build_id_ = build_id_of(file->handle());
  file->release_pages();
  return file;
}

std::shared_ptr<ElfFile> ElfFile::open(const std::string& path) {
  std::optional<Blob> blob = map_file(path);
  return blob ? open(std::move(*blob)) : nullptr;
}

std::optional<std::string> ElfFile::build_id_at(const std::string& path) {
  uint64_t size = 0;
  const UniqueFd file = open_regular(path, size);
  if (!file || elf_version(EV_CURRENT) == EV_NONE) return std::nullopt;
  const std::unique_ptr<Elf, int (*)(Elf*)> elf(elf_begin(file.get(), ELF_C_READ, nullptr), elf_end);
  return elf_kind(elf.get()) == ELF_K_ELF ? std::optional(build_id_of(elf.get())) : std::nullopt;
}

void ElfFile::release_pages() const { apdkit::release_pages(blob_, bytes()); }

void ElfFile::release_code_pages() const {
  constexpr unsigned releases_until_hot = 8;
  if (++code_releases_ <= releases_until_hot) return release_pages();
  for (const Section* code : code_sections_) {
    if (code->bytes.size() > 64 * kib) apdkit::release_pages(blob_, code->bytes);
  }
}

ByteSpan ElfFile::slice(uint64_t offset, uint64_t size) const {
  if (offset > bytes().size()) return {};
  return bytes().subspan(offset, std::min(size, bytes().size() - offset));
}

void ElfFile::read_segments() {
  GElf_Phdr header;
  for (size_t i = 0; i < max_segments && gelf_getphdr(elf_.get(), static_cast<int>(i), &header) != nullptr; ++i) {
    const ByteSpan contents = slice(header.p_offset, header.p_filesz);
    if (!contents.empty()) segments_.push_back({header.p_type, (header.p_flags & PF_X) != 0, header.p_vaddr, contents});
  }
}

void ElfFile::read_sections() {
  size_t count = 0;
  size_t names = 0;
  if (elf_getshdrnum(elf_.get(), &count) != 0 || elf_getshdrstrndx(elf_.get(), &names) != 0) return;
  for (size_t i = 0; i < count; ++i) {
    GElf_Shdr header{};
    gelf_getshdr(elf_getscn(elf_.get(), i), &header);
    const char* name = elf_strptr(elf_.get(), names, header.sh_name);
    const ByteSpan contents = header.sh_type == SHT_NOBITS ? ByteSpan() : slice(header.sh_offset, header.sh_size);
    const uint64_t start = relocatable_ ? header.sh_addralign : header.sh_addr;  // see lay_out_module()
    const uint64_t size = header.sh_type == SHT_NOBITS ? header.sh_size : contents.size();
    const AddressRange range{start, std::max(start, start + size)};
    sections_.push_back(
        {name != nullptr ? name : "", header.sh_type, header.sh_link, header.sh_flags, range, contents});
  }
}

// A kernel module's sections have no addresses: each starts at its alignment until this places the code as the
// kernel's loader does, in order from 0, without that which runs only at loading. The loader decides the size of
// .plt, so what comes after that cannot be placed.
void ElfFile::lay_out_module() {
  uint64_t next = 0;
  bool past_plt = false;
  for (Section& section : sections_) {
    past_plt = past_plt || section.name == ".plt";
    if (past_plt || !section.is_code() || section.name.starts_with(".init")) {
      section.flags &= ~uint64_t{SHF_EXECINSTR};
      section.range = {};
      continue;
    }
    const uint64_t alignment = std::max<uint64_t>(section.range.start, 1);
    const uint64_t start = (next + alignment - 1) / alignment * alignment;
    next = start + section.range.size();
    section.range = {start, next};
    if (segments_.size() < max_segments) segments_.push_back({PT_LOAD, true, start, section.bytes});
  }
}

// Small systems strip the section headers too. The segments still tell where the tables are.
void ElfFile::infer_sections() {
  for (const Segment& segment : segments_) {
    const AddressRange range{segment.address, segment.address + segment.bytes.size()};
    if (segment.type == PT_LOAD && segment.executable) {
      sections_.push_back({".text", SHT_PROGBITS, 0, SHF_ALLOC | SHF_EXECINSTR, range, segment.bytes});
    } else if (segment.type == PT_GNU_EH_FRAME) {
      sections_.push_back({".eh_frame_hdr", SHT_PROGBITS, 0, SHF_ALLOC, range, segment.bytes});
    } else if (segment.type == PT_ARM_EXIDX) {
      sections_.push_back({".ARM.exidx", SHT_ARM_EXIDX, 0, SHF_ALLOC, range, segment.bytes});
    } else if (segment.type == PT_DYNAMIC) {
      infer_dynamic_symbols(segment.bytes);
    }
  }
}

void ElfFile::infer_dynamic_symbols(ByteSpan dynamic) {
  std::map<uint64_t, uint64_t> tags;
  for (ByteReader reader(dynamic); !reader.at_end() && !tags.contains(DT_NULL);) {
    const uint64_t tag = read_word(reader, arch_);
    tags[tag] = read_word(reader, arch_);
  }
  // No tag gives the table's size: it ends where the next table starts.
  AddressRange symbols{tags[DT_SYMTAB], ~uint64_t{0}};
  for (const uint64_t tag : {DT_STRTAB, DT_HASH, DT_GNU_HASH, DT_VERSYM, DT_VERDEF, DT_VERNEED, DT_REL, DT_RELA}) {
    symbols.cut(tags[tag], tags[DT_SYMTAB]);
  }
  const ByteSpan strings = ByteReader(bytes_at(tags[DT_STRTAB])).bytes(tags[DT_STRSZ]);
  const ByteSpan table = ByteReader(bytes_at(symbols.start)).bytes(symbols.size());
  sections_.push_back({".dynstr", SHT_STRTAB, 0, SHF_ALLOC, {}, strings});
  sections_.push_back({".dynsym", SHT_DYNSYM, static_cast<uint32_t>(sections_.size() - 1), SHF_ALLOC, {}, table});
}

const Section* ElfFile::section(std::string_view name) const {
  const auto found = std::ranges::find(sections_, name, &Section::name);
  return found != sections_.end() && !found->bytes.empty() ? &*found : nullptr;
}

const Section* ElfFile::debug_section(std::string_view name) const {
  const Section* plain = section(name);
  return plain != nullptr ? plain : section(cat(".z", name.substr(1)));
}

const Section* ElfFile::code_section_at(uint64_t address) const {
  const auto after = std::ranges::upper_bound(code_sections_, address, {}, start_of_section);
  return after != code_sections_.begin() && after[-1]->range.holds(address) ? after[-1] : nullptr;
}

bool ElfFile::has_code() const {
  return std::ranges::any_of(sections_,
                             [](const Section& section) { return section.is_code() && !section.bytes.empty(); });
}

std::optional<uint64_t> ElfFile::address_at(uint64_t file_offset) const {
  if (relocatable_) return file_offset;
  for (const Segment& segment : segments_) {
    const uint64_t within = file_offset - (segment.bytes.data() - bytes().data());
    if (segment.type == PT_LOAD && within < segment.bytes.size()) return segment.address + within;
  }
  return std::nullopt;
}

ByteSpan ElfFile::bytes_at(uint64_t address) const {
  for (const Segment& segment : segments_) {
    const uint64_t within = address - segment.address;
    if (segment.type == PT_LOAD && within < segment.bytes.size()) return segment.bytes.subspan(within);
  }
  return {};
}

ByteSpan ElfFile::glance_at(uint64_t address) const {
  constexpr size_t glance_bytes = 16;
  const ByteSpan rest = bytes_at(address);
  const ByteSpan mapped = rest.first(std::min(rest.size(), glance_bytes));
  const int fd = descriptor_of(blob_);
  if (fd < 0 || mapped.empty()) return mapped;

  const uint64_t offset = mapped.data() - bytes().data();
  const auto is_at_hand = [&] {
    return glanced_offsets_.holds(offset) && offset + mapped.size() <= glanced_offsets_.end;
  };
  if (!is_at_hand()) {
    const uint64_t first = offset - std::min<uint64_t>(offset, glance_bytes);  // the call before is wanted next
    glanced_offsets_ = {first, first + read_at(fd, first, glanced_)};
  }
  return is_at_hand() ? ByteSpan(glanced_).subspan(offset - glanced_offsets_.start, mapped.size()) : ByteSpan();
}

Blob ElfFile::contents(const Section& section) const {
  ByteReader reader(section.bytes);
  Packing packing = Packing::zlib;
  uint64_t size = 0;
  if ((section.flags & SHF_COMPRESSED) != 0) {
    if (static_cast<uint32_t>(read_word(reader, arch_)) == compressed_with_zstd) packing = Packing::zstd;
    size = read_word(reader, arch_);
    read_word(reader, arch_);  // the alignment
  } else if (section.name.starts_with(".zdebug") && as_text(reader.bytes(4)) == "ZLIB") {
    size = be64toh(reader.fixed<uint64_t>());
  } else {
    return {section.bytes, blob_.owner};
  }
  Blob plain = unpack(packing, reader.rest(), size);
  apdkit::release_pages(blob_, section.bytes);
  return plain;
}

// A symbol table's strings, up to the last NUL, so that every offset within them starts a terminated one.
ByteSpan ElfFile::strings_of(const Section& table) const {
  if (table.link >= sections_.size()) return {};
  const ByteSpan strings = sections_[table.link].bytes;
  return strings.first(as_text(strings).rfind('\0') + 1);
}

void ElfFile::for_each_symbol(const Section& table, const std::function<void(const ElfSymbol&)>& visit) const {
  Elf_Data* const data = table_data(elf_.get(), bytes(), table.bytes, ELF_T_SYM);
  const ByteSpan strings = strings_of(table);
  GElf_Sym symbol;
  for (int i = 0; gelf_getsym(data, i, &symbol) != nullptr; ++i) {
    bool defined = symbol.st_shndx != SHN_UNDEF && symbol.st_shndx < SHN_LORESERVE;
    if (relocatable_) {
      defined = symbol.st_shndx < sections_.size() && sections_[symbol.st_shndx].is_code();
      if (defined) symbol.st_value += sections_[symbol.st_shndx].range.start;
    }
    visit({string_at(strings, symbol.st_name), symbol.st_value, symbol.st_size,
           static_cast<uint8_t>(GELF_ST_TYPE(symbol.st_info)), static_cast<uint8_t>(GELF_ST_BIND(symbol.st_info)),
           defined});
  }
}

std::vector<Relocation> ElfFile::relocations(const Section& table,
                                             const std::function<bool(uint64_t)>& wants_address) const {
  const bool has_addends = table.type == SHT_RELA;
  Elf_Data* const data = table_data(elf_.get(), bytes(), table.bytes, has_addends ? ELF_T_RELA : ELF_T_REL);
  const Section symbol_table = table.link < sections_.size() ? sections_[table.link] : Section();
  Elf_Data* const symbols = table_data(elf_.get(), bytes(), symbol_table.bytes, ELF_T_SYM);
  const ByteSpan strings = strings_of(symbol_table);
  std::vector<Relocation> found;
  for (int i = 0;; ++i) {
    GElf_Rela entry{};
    if (GElf_Rel plain; !has_addends && gelf_getrel(data, i, &plain) != nullptr) {
      entry = {plain.r_offset, plain.r_info};
    } else if (!has_addends || gelf_getrela(data, i, &entry) == nullptr) {
      return found;
    }
    if (!wants_address(entry.r_offset)) continue;
    if (!has_addends) entry.r_addend = ByteReader(bytes_at(entry.r_offset)).fixed<uint32_t>();
    GElf_Sym symbol{};
    gelf_getsym(symbols, static_cast<int>(GELF_R_SYM(entry.r_info)), &symbol);
    found.push_back({entry.r_offset, string_at(strings, symbol.st_name), static_cast<uint64_t>(entry.r_addend)});
  }
}

std::optional<DebugLink> ElfFile::debug_link() const {
  const Section* link = section(".gnu_debuglink");
  if (link == nullptr || link->bytes.size() < sizeof(uint32_t)) return std::nullopt;
  return DebugLink{std::string(ByteReader(link->bytes).c_string()), load<uint32_t>(link->bytes.last(4).data()), {}};
}

std::optional<DebugLink> ElfFile::supplement_link() const {
  const Section* link = section(".gnu_debugaltlink");
  if (link == nullptr) return std::nullopt;
  ByteReader reader(link->bytes);
  return DebugLink{std::string(reader.c_string()), 0, hex_bytes(reader.rest())};
}

std::shared_ptr<ElfFile> ElfFile::embedded_debug_file() const {
  const Section* packed = section(".gnu_debugdata");
  return packed != nullptr ? open(unpack_xz(packed->bytes)) : nullptr;
}

}  // namespace apdkit::importer
