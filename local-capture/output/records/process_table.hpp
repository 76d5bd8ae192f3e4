// The live threads and mappings. It writes their changes, and restates them for a reader that misses earlier chunks.
#pragma once

#include <unordered_map>
#include <unordered_set>

#include "formats/apd/data_encoder.hpp"
#include "local-capture/output/records/file_table.hpp"

namespace apdkit::recorder {

class ProcessTable {
 public:
  ProcessTable(FileTable& files, apd::DataEncoder& encoder) : files_(files), encoder_(encoder) {}

  void start_chunk(uint32_t segment, uint32_t sequence);

  void add(const ThreadName& name);
  void add(const Fork& fork);
  void add(const Exit& exit);
  void add(const Mapping& mapping);
  void add(const MappingsLost& lost);

  bool has_threads(Pid pid) const;

  // Before any other record of this thread.
  void introduce(Task task);

  // Before a sample of this thread. The space is valid until the next call of any kind.
  const AddressSpace& introduce_with_mappings(Task task);

 private:
  static constexpr uint32_t never = UINT32_MAX;

  // The numbers are those of data chunks.
  struct Thread {
    Pid pid = no_pid;
    std::string name;
    uint32_t introduced_in = never;
  };
  struct Process {
    std::unordered_set<Pid> tids;
    uint32_t changed_in = never;
    uint32_t introduced_in = never;
    uint32_t stated_segment = 0;
    uint32_t restate_in = never;
    uint32_t not_before = 0;
    uint32_t interval = 1;
  };

  Process& process_of(Pid pid);
  Process& introduce_process(Pid pid);
  void start_afresh(Pid pid);
  void restate_soon(Process& process) const;
  void restate(Pid pid, Process& process);
  void name_thread(Task task, std::string_view name);
  void sweep_files();

  FileTable& files_;
  apd::DataEncoder& encoder_;
  AddressSpaces spaces_;
  std::unordered_map<Pid, Process> processes_;
  std::unordered_map<Pid, Thread> threads_;
  uint32_t segment_ = 0;
  uint32_t sequence_ = 0;
  Task last_sampled_;
  const AddressSpace* last_space_ = nullptr;  // of last_sampled_, while nothing has changed
};

}  // namespace apdkit::recorder
