// The recorder's last stage: records in, an .apd on the card out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/stream/sink.hpp"

namespace apdkit::recorder {

struct OutputOptions {
  // The folder to make, or "-" for standard output. "@N" in its last part stands for the next free number, of three
  // digits; a name without it gets a number only when it is taken. ".apd" is added if it is missing.
  std::string name = "capture_@N.apd";
  bool store_images = true;
  std::optional<uint64_t> image_budget_bytes;
  std::vector<std::string> extra_images;  // session.xml's <image> paths: stored even if never sampled
  std::optional<uint64_t> max_size_bytes;
  std::optional<TimeNs> keep_last_ns;
  std::optional<uint64_t> keep_last_bytes;
  std::optional<uint64_t> memory_buffer_bytes;  // a one-shot buffer mode: hold this much, and write at the end
  std::optional<TimeNs> sync_interval_ns;       // unset: as often as losing under a second needs
  std::string system_root;                      // put before /proc, /sys and the like; for tests
};

// A readable file of the capture, such as the session as it was used.
struct Document {
  std::string name;
  std::string text;
};

struct OutputProgress {
  uint64_t samples = 0;
  uint64_t lost_samples = 0;  // by any cause, the sources' own included
  uint64_t bytes = 0;
};

// Called from one thread; nothing but begin() and finish() waits for storage. SIGPIPE and SIGXFSZ must be ignored.
// Samples may bring whole stack copies: only their pointers are kept. Sampled binaries, kernel symbols and JIT maps
// are found and stored here. Destroyed before begin(), it leaves nothing behind.
class CaptureOutput : public RecordSink {
 public:
  virtual const std::string& path() const = 0;

  // What the user should hear and has not yet: a taken name, a place in RAM, a binary left out. They are stored too.
  virtual std::vector<Notice> take_notices() = 0;

  // Writes and syncs captured.xml and the documents. Stands for add() of the description and these counters.
  virtual void begin(const Description& description, const std::vector<CounterInfo>& counters,
                     const std::vector<Document>& documents) = 0;

  // To be called at every tick, after the sources. Gives the reason when recording must stop, as on a full card.
  virtual std::optional<std::string> tick(TimeNs now_ns) = 0;

  virtual OutputProgress progress() const = 0;

  // Stands for add() of the ending. Returns when all is on the card; throws Error if it is not.
  virtual void finish(const Ending& ending) = 0;
};

// Claims the name. Throws Error for a place that is read-only or nearly full.
std::unique_ptr<CaptureOutput> open_output(const OutputOptions& options);

}  // namespace apdkit::recorder
