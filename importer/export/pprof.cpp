// A gzipped perftools.profiles.Profile, with a sample type for each counter.
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <protozero/pbf_writer.hpp>
#include <unordered_map>

#include "base/text.hpp"
#include "importer/export/exports.hpp"
#include "importer/export/owned_stacks.hpp"

namespace apdkit::importer {
namespace {

using protozero::pbf_writer;

// Field numbers, by message.
namespace pprof {
// clang-format off
namespace profile {
enum { sample_type = 1, sample, mapping, location, function, string_table, duration_nanos = 10, comment = 13,
       default_sample_type };
}
namespace value_type { enum { type = 1, unit }; }
namespace sample { enum { location_id = 1, value, label }; }
namespace label { enum { key = 1, str, num }; }
namespace mapping { enum { id = 1, filename = 5, build_id, has_functions, has_filenames, has_line_numbers, has_inline_frames }; }
namespace location { enum { id = 1, mapping_id, address, line }; }
namespace line { enum { function_id = 1, line }; }
namespace function { enum { id = 1, name, system_name, filename }; }
// clang-format on
}  // namespace pprof

constexpr std::string_view gzip_comment = "apdkit";
constexpr size_t gzip_header_bytes = 10;

class GzipOutput {
 public:
  explicit GzipOutput(Output& out) : out_(out) {
    constexpr int gzip_window_bits = 15 + 16;
    if (deflateInit2(&stream_, Z_BEST_SPEED, Z_DEFLATED, gzip_window_bits, 8, Z_DEFAULT_STRATEGY) != Z_OK)
      throw std::bad_alloc();
    header_.comment = reinterpret_cast<Bytef*>(comment_.data());
    deflateSetHeader(&stream_, &header_);
  }
  GzipOutput(const GzipOutput&) = delete;
  GzipOutput& operator=(const GzipOutput&) = delete;
  ~GzipOutput() { deflateEnd(&stream_); }

  void write(std::string_view bytes, bool is_last) {
    stream_.next_in = as_bytes(bytes).data();
    stream_.avail_in = bytes.size();
    do {
      uint8_t packed[64 * kib];
      stream_.next_out = packed;
      stream_.avail_out = sizeof packed;
      deflate(&stream_, is_last ? Z_FINISH : Z_NO_FLUSH);
      out_ << as_text({packed, stream_.next_out});
    } while (stream_.avail_out == 0);
  }

 private:
  Output& out_;
  z_stream stream_{};
  gz_header header_{};
  std::string comment_{gzip_comment};
};

// A message's fields may come in any order, so strings, functions and locations are written when first used.
class PprofWriter {
 public:
  PprofWriter(Analysis& analysis, Output& out)
      : selection_(analysis.selection),
        stacks_(analysis.profile.stacks),
        inlines_(analysis.options.inlines),
        gzip_(out),
        has_location_(stacks_.frames.size() + 1),
        has_mapping_(stacks_.images.size()) {}

  void write(const std::vector<QualityLine>& quality) {
    string_id("");
    std::vector<const Measure*> measures = stack_counters(selection_);
    measures.insert(measures.begin(), &selection_.samples());
    if (std::ranges::count(measures, &stack_weight(selection_)) == 0) measures.push_back(&selection_.weight());
    for (const Measure* const measure : measures) add_sample_type(*measure);
    top_.add_int64(pprof::profile::default_sample_type, string_id(selection_.weight().name));
    top_.add_int64(pprof::profile::duration_nanos, selected_ns(selection_));
    for (const QualityLine& line : quality) {
      if (line.severity != Severity::fine) top_.add_int64(pprof::profile::comment, string_id(line.text));
    }
    add_samples(measures);
    gzip_.write(bytes_, true);
  }

 private:
  // pprof's values are whole numbers.
  static std::pair<std::string, double> unit_and_factor(const Measure& measure) {
    if (measure.unit == "s") return {"nanoseconds", second_ns};
    if (measure.unit == "B") return {"bytes", 1};
    const std::string unit = measure.unit.empty() ? "count" : measure.unit;
    return measure.step < 1 ? std::pair("micro" + unit, 1e6) : std::pair(unit, 1.0);
  }

  int64_t string_id(const std::string& text) {
    const auto [entry, added] = strings_.try_emplace(text, strings_.size());
    if (added) top_.add_string(pprof::profile::string_table, text);
    return entry->second;
  }

  void add_sample_type(const Measure& measure) {
    const int64_t type = string_id(measure.name);
    const int64_t unit = string_id(unit_and_factor(measure).first);
    pbf_writer message(top_, pprof::profile::sample_type);
    message.add_int64(pprof::value_type::type, type);
    message.add_int64(pprof::value_type::unit, unit);
  }

  uint64_t mapping_id(ImageIndex index) {
    if (std::exchange(has_mapping_[index], 1)) return index + 1;
    const ImageInfo& image = stacks_.images[index];
    const int64_t filename = string_id(image.path.empty() ? image.name : image.path);
    const int64_t build_id = string_id(image.build_id);
    pbf_writer message(top_, pprof::profile::mapping);
    message.add_uint64(pprof::mapping::id, index + 1);
    message.add_int64(pprof::mapping::filename, filename);
    message.add_int64(pprof::mapping::build_id, build_id);
    // These keep pprof from looking for names in the host's files.
    for (int flag = pprof::mapping::has_functions; flag <= pprof::mapping::has_inline_frames; ++flag)
      message.add_bool(flag, true);
    return index + 1;
  }

  uint64_t function_id(const SourceFrame& source) {
    const int64_t name = string_id(printable(source.function));
    const int64_t filename = string_id(printable(source.file));
    const auto [entry, added] = functions_.emplace(name << 32 | filename, functions_.size() + 1);
    if (!added) return entry->second;
    pbf_writer message(top_, pprof::profile::function);
    message.add_uint64(pprof::function::id, entry->second);
    message.add_int64(pprof::function::name, name);
    message.add_int64(pprof::function::filename, filename);
    return entry->second;
  }

  std::vector<SourceFrame> sources_of(const Frame& frame) const {
    const Function& function = stacks_.functions[frame.function];
    Image* const image = function.marker ? nullptr : stacks_.images[function.image].image.get();
    std::vector<SourceFrame> sources = image != nullptr ? image->source_at(frame.address) : std::vector<SourceFrame>{};
    if (sources.empty()) sources.emplace_back();
    if (!inlines_) sources.erase(sources.begin(), sources.end() - 1);
    sources.back().function = function.name;
    return sources;
  }

  // The index after the last frame's stands for no sample.
  uint64_t location_id(FrameIndex index) {
    if (std::exchange(has_location_[index], 1)) return index + 1;
    const Frame* const frame = index < stacks_.frames.size() ? &stacks_.frames[index] : nullptr;
    const bool is_code = frame != nullptr && !stacks_.functions[frame->function].marker;
    const uint64_t mapping = is_code ? mapping_id(stacks_.functions[frame->function].image) : 0;
    std::vector<std::pair<uint64_t, uint32_t>> lines;
    for (const SourceFrame& source :
         frame != nullptr ? sources_of(*frame) : std::vector{SourceFrame{std::string(no_sample_name)}}) {
      lines.emplace_back(function_id(source), source.line);
    }
    pbf_writer message(top_, pprof::profile::location);
    message.add_uint64(pprof::location::id, index + 1);
    message.add_uint64(pprof::location::mapping_id, mapping);
    message.add_uint64(pprof::location::address, is_code ? raw(frame->address) : 0);
    for (const auto& [function, number] : lines) {
      pbf_writer line(message, pprof::location::line);
      line.add_uint64(pprof::line::function_id, function);
      line.add_int64(pprof::line::line, number);
    }
    return index + 1;
  }

  void add_samples(const std::vector<const Measure*>& measures) {
    std::vector<double> factors(measures.size());
    std::ranges::transform(measures, factors.begin(), [](const Measure* one) { return unit_and_factor(*one).second; });
    OwnedStacks samples(std::move(factors));
    for_each_stack_weights(selection_, measures, [&](ThreadIndex thread, StackIndex stack, auto weights) {
      samples.add(stack, thread, weights);
    });
    samples.for_each([&](StackIndex stack, ThreadIndex thread, const std::vector<int64_t>& values) {
      add_sample(stack, thread, values);
      if (bytes_.size() >= mib) gzip_.write(std::exchange(bytes_, {}), false);
    });
  }

  void add_sample(StackIndex stack, ThreadIndex thread_index, const std::vector<int64_t>& values) {
    path_.clear();
    if (stack == no_index) path_.push_back(location_id(stacks_.frames.size()));
    for (; stack != no_index; stack = stacks_.nodes[stack].parent)
      path_.push_back(location_id(stacks_.nodes[stack].frame));
    std::string sample = thread_index == no_index ? "" : labels_of(thread_index);
    pbf_writer message(sample);
    message.add_packed_uint64(pprof::sample::location_id, path_.begin(), path_.end());
    message.add_packed_int64(pprof::sample::value, values.begin(), values.end());
    top_.add_message(pprof::profile::sample, sample);
  }

  // As fields of a sample.
  const std::string& labels_of(ThreadIndex index) {
    std::string& bytes = labels_[index];
    if (!bytes.empty()) return bytes;
    const Thread& thread = selection_.profile.threads[index];
    const Process& process = selection_.profile.processes[thread.process];
    pbf_writer sample(bytes);
    const auto add = [&](const char* key, int field, int64_t value) {
      pbf_writer label(sample, pprof::sample::label);
      label.add_int64(pprof::label::key, string_id(key));
      label.add_int64(field, value);
    };
    add("process", pprof::label::str, string_id(process.name));
    add("thread", pprof::label::str, string_id(thread.name));
    add("pid", pprof::label::num, process.pid);
    add("tid", pprof::label::num, thread.tid);
    return bytes;
  }

  const Selection& selection_;
  const CallStacks& stacks_;
  bool inlines_;
  GzipOutput gzip_;
  std::string bytes_;
  pbf_writer top_{bytes_};
  std::unordered_map<std::string, int64_t> strings_;
  std::unordered_map<int64_t, uint64_t> functions_;
  std::unordered_map<ThreadIndex, std::string> labels_;
  std::vector<uint8_t> has_location_;
  std::vector<uint8_t> has_mapping_;
  std::vector<uint64_t> path_;
};

void write_pprof(Analysis& analysis, Output& out) { PprofWriter(analysis, out).write(analysis.quality()); }

bool is_pprof(std::string_view start) {
  return start.starts_with("\x1f\x8b") && start.find(gzip_comment) == gzip_header_bytes;
}

}  // namespace

const ExportFormat pprof_format{"pprof", write_pprof, is_pprof};

}  // namespace apdkit::importer
