// The recorder's last stage: records in, an .apd on the card out.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "formats/stream/sink.hpp"
#include "local-capture/output/storage/output_options.hpp"

namespace apdkit::recorder {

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

  // Whether a stream's reader has taken nothing for a long while. Any thread may ask.
  virtual bool stuck() const = 0;

  // A document for finish() to store.
  virtual void attach(Document document) = 0;

  // Stands for add() of the ending. Returns when all is on the card; throws Error if it is not.
  virtual void finish(const Ending& ending) = 0;
};

// Claims the name. Throws Error for a place that is read-only or nearly full.
std::unique_ptr<CaptureOutput> open_output(OutputOptions options);

}  // namespace apdkit::recorder
