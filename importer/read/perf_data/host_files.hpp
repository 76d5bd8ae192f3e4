// The names that a perf.data lacks and that perf looks up on the host: the kernel's symbols, JIT runtimes' maps,
// and the binaries of a recording that has no build ids.
#pragma once

#include <future>
#include <set>

#include "importer/read/kernel/translator.hpp"
#include "importer/read/perf_data/header.hpp"
#include "importer/read/perf_data/reader.hpp"

namespace apdkit::importer::perf_data {

class HostFiles final : public Translator::Owner {
 public:
  HostFiles(const Header& header, const Request& request, RecordSink& sink)
      : header_(header), request_(request), sink_(sink) {}

  void complete(Mapping& mapping, uint64_t inode_generation) override;
  void take_kernel_mapping(const Mapping& mapping) override;

  // Reading /proc/kallsyms takes as long as reading 100,000 samples, so it goes on beside them.
  void start_loading_kernel_symbols();
  void deliver_kernel_symbols(const KernelAddresses& addresses);

 private:
  struct Kernel {
    std::string build_id;
    std::string anchor;
    uint64_t start = 0;
    uint64_t end = 0;
    bool may_be_running = false;  // on this host

    std::optional<KernelSymbols> find_symbols(const Request& request) const;
    bool lies_as_in(const KernelSymbols& symbols, bool supplied) const;
  };

  std::string build_id_of(const FileKey& file) const;
  bool recorded_here() const;
  bool is_unchanged(const FileKey& file, uint64_t inode_generation) const;
  void deliver_jit_map(Pid pid);

  const Header& header_;
  const Request& request_;
  RecordSink& sink_;
  Kernel kernel_;
  std::map<std::string, uint64_t, std::less<>> module_starts_;
  std::future<std::optional<KernelSymbols>> kernel_symbols_;
  std::set<Pid> jit_pids_;
  std::set<FileKey> looked_for_;
};

}  // namespace apdkit::importer::perf_data
