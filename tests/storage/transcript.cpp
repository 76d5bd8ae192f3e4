#include "tests/storage/transcript.hpp"

#include "base/text.hpp"
#include "formats/apd/chunk.hpp"
#include "formats/apd/read/reader.hpp"

namespace apdkit::test {
namespace {

std::string text_of(Task task) { return cat(task.pid, '/', task.tid); }

// Long lists are compared by their checksums.
std::string digest(ByteSpan bytes) { return cat(bytes.size(), '#', apd::crc32_of(bytes)); }
std::string digest(std::span<const uint64_t> words) {
  return digest(ByteSpan(reinterpret_cast<const uint8_t*>(words.data()), words.size_bytes()));
}

}  // namespace

Transcript read_capture(const std::string& path) {
  Transcript transcript;
  apd::read(path, transcript, {});
  return transcript;
}

std::string Transcript::tally(std::span<const Count> counts) {
  std::string text;
  for (const Count& count : counts) {
    totals[count.counter] += count.value;
    text += cat(' ', count.counter, '=', count.value, ':', count.enabled_ns, ':', count.running_ns);
  }
  return text;
}

void Transcript::add(const ThreadName& r) {
  note_order(r.time_ns);
  spaces_.apply(r);
  names_[r.task.tid] = r.name;
  lines.push_back(cat("name ", r.time_ns, ' ', text_of(r.task), ' ', r.name, ' ', r.exec));
}

void Transcript::add(const Fork& r) {
  note_order(r.time_ns);
  spaces_.apply(r);
  names_[r.task.tid] = names_[r.parent.tid];
  lines.push_back(cat("fork ", r.time_ns, ' ', text_of(r.task), ' ', text_of(r.parent)));
}

void Transcript::add(const Exit& r) {
  note_order(r.time_ns);
  spaces_.apply(r);
  lines.push_back(cat("exit ", r.time_ns, ' ', text_of(r.task)));
}

void Transcript::add(const Mapping& r) {
  note_order(r.time_ns);
  spaces_.map(r.pid, {r.start, r.start + r.length, r.file_offset, static_cast<uint32_t>(mapped_files.size())});
  mapped_files.push_back(r.file);
  lines.push_back(cat("map ", r.time_ns, ' ', r.pid, ' ', r.start, ' ', r.length, ' ', r.file_offset, ' ', r.file.path,
                      ' ', r.file.build_id, ' ', r.file.device, ' ', r.file.inode));
}

void Transcript::add(const MappingsLost& r) {
  note_order(r.time_ns);
  spaces_.forget(r.pid);
  ++mappings_lost;
  lines.push_back(cat("unmapped ", r.time_ns, ' ', r.pid));
}

void Transcript::add(const KernelImage& r) {
  kernel.push_back(cat("image ", r.name, ' ', r.build_id, ' ', hex(r.start), ' ', r.anchor_symbol));
}

void Transcript::add(const KernelSymbol& r) {
  kernel.push_back(cat(r.name, ' ', hex(r.address), ' ', hex(r.size), ' ', r.module));
}

void Transcript::add(const Sample& r) {
  note_order(r.time_ns);
  totals[r.event] += r.blocked ? 0 : r.period;
  std::string text = cat("sample ", r.time_ns, ' ', r.cpu, ' ', text_of(r.task), ' ', r.event, ' ', r.period, ' ',
                         r.in_kernel, r.blocked, ' ', r.ip, ' ', digest(r.kernel_chain), ' ', digest(r.user_chain), ' ',
                         r.counted_ns, tally(r.counts));
  if (r.user != nullptr) {
    text += cat(" user ", static_cast<int>(r.user->arch), r.user->stack_truncated, ' ', digest(r.user->registers), ' ',
                digest(r.user->stack));
  }
  const CodeRegion* const region = spaces_.of(r.task.pid).find(r.ip);
  samples[r.time_ns] = {
      text, names_[r.task.tid],
      region != nullptr ? cat(mapped_files[region->file].path, '+', region->file_offset_of(r.ip)) : ""};
  lines.push_back(text);
}

void Transcript::add(const Counts& r) {
  lines.push_back(cat("counts ", r.time_ns, ' ', r.counted_ns, ' ', r.cpu, ' ', text_of(r.task), tally(r.counts)));
}

void Transcript::add(const StateChange& r) {
  note_order(r.time_ns);
  lines.push_back(cat("state ", r.time_ns, ' ', r.cpu, ' ', text_of(r.task), ' ', static_cast<int>(r.state)));
}

void Transcript::add(const CpuState& r) {
  Ledger::add(r);
  lines.push_back(cat("cpu ", r.time_ns, ' ', r.cpu, ' ', r.online));
}

void Transcript::add(const ClockPair& r) {
  lines.push_back(cat("clocks ", r.time_ns, ' ', r.realtime_ns, ' ', r.boottime_ns));
}

void Transcript::add(const Annotation& r) {
  annotations.push_back(cat(static_cast<int>(r.kind), ' ', r.text));
  lines.push_back(cat("note ", r.time_ns, ' ', text_of(r.task), ' ', static_cast<int>(r.kind), ' ', r.view, ' ', r.id,
                      ' ', r.parent, ' ', r.rgb ? cat(*r.rgb) : "-", ' ', r.text, ' ', digest(r.data)));
}

}  // namespace apdkit::test
