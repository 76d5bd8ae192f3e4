// Writes records down as text, so that what went into a capture can be compared with what comes out.
#pragma once

#include <map>

#include "formats/stream/address_space.hpp"
#include "tests/support/ledger.hpp"

namespace apdkit::test {

class Transcript : public Ledger {
 public:
  using Ledger::add;
  void add(const Description& record) override { description = record; }
  void add(const ThreadName& record) override;
  void add(const Fork& record) override;
  void add(const Exit& record) override;
  void add(const Mapping& record) override;
  void add(const MappingsLost& record) override;
  void add(const StoredImage& record) override { images.push_back(record); }
  void add(const KernelImage& record) override;
  void add(const KernelSymbol& record) override;
  void add(const JitMap& record) override { jit_maps[record.pid] += record.text; }
  void add(const Sample& record) override;
  void add(const Counts& record) override;
  void add(const StateChange& record) override;
  void add(const CpuState& record) override;
  void add(const ClockPair& record) override;
  void add(const Annotation& record) override;
  void add(const Notice& record) override { notices += record.text + '\n', shortfall |= record.shortfall; }
  void add(const Ending& record) override { ending = record; }

  struct NamedSample {
    std::string text;
    std::string thread;
    std::string place;  // of the ip, as FILE+OFFSET; empty if it is in no mapping
  };

  Description description;
  std::vector<std::string> lines;         // of the timed records
  std::map<TimeNs, NamedSample> samples;  // tests give each sample its own time
  std::map<CounterId, int64_t> totals;    // a sample's period counts for its event
  std::vector<std::string> annotations;   // "KIND TEXT"
  std::vector<StoredImage> images;
  std::vector<FileKey> mapped_files;
  std::vector<std::string> kernel;  // images and symbols
  std::map<Pid, std::string> jit_maps;
  std::string notices;
  bool shortfall = false;
  unsigned mappings_lost = 0;
  Ending ending;

 private:
  std::string tally(std::span<const Count> counts);

  AddressSpaces spaces_;
  std::map<Pid, std::string> names_;
};

Transcript read_capture(const std::string& path);

}  // namespace apdkit::test
