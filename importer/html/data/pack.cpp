#include "importer/html/data/pack.hpp"

#include <zlib.h>

#include <nlohmann/json.hpp>

#include "base/error.hpp"
#include "base/text.hpp"
#include "importer/writers/encodings.hpp"

// As NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE, without the reading half.
#define APDKIT_TO_JSON(Type, ...)                                                     \
  static void to_json(nlohmann::json& nlohmann_json_j, const Type& nlohmann_json_t) { \
    NLOHMANN_JSON_EXPAND(NLOHMANN_JSON_PASTE(NLOHMANN_JSON_TO, __VA_ARGS__))          \
  }

namespace apdkit::importer::html {

APDKIT_TO_JSON(Numbers, offset, count, quantum)
APDKIT_TO_JSON(MeasureData, name, title, description, unit, missing, note, collected, level, time, sampled, estimated,
               shares_estimated, total, minimum, maximum, integral, by_bin, known_ns, by_core)
APDKIT_TO_JSON(MetricData, name, title, description, unit, formula, events, inputs, cluster, total)
APDKIT_TO_JSON(LaneData, name, detail, threads, load)
APDKIT_TO_JSON(CoreData, name, kind, cluster, load, lane)
APDKIT_TO_JSON(NoteRow, kind, name, detail, gap_ns, length_ns, text, rgb, notes, image)
APDKIT_TO_JSON(ImageData, offset, size)
APDKIT_TO_JSON(TimelinePart, begin_ns, end_ns, bin_ns, bins, load, measures, metrics, lanes, cores, lost, note_rows,
               rows_left_out, texts, images)
APDKIT_TO_JSON(LanesPart, amounts)
APDKIT_TO_JSON(CellTable, measures, group, group_size, node, weight)

// Rows are arrays, since there are thousands of them.
static void to_json(nlohmann::json& json, const Listing& listing) {
  json = {{"measure", listing.measure}, {"function", listing.code.function}, {"notes", listing.code.notes}};
  nlohmann::json& lines = json["lines"] = nlohmann::json::array();
  for (const CodeLine& line : listing.code.lines) {
    lines.push_back({base_name(line.file), line.line, line.text, line.self, line.total});
  }
  nlohmann::json& instructions = json["instructions"] = nlohmann::json::array();
  for (const CodeInstruction& at : listing.code.instructions) {
    const bool after_gap = listing.gap_before_instruction[instructions.size()];
    instructions.push_back(
        {base_name(at.file), at.line, at.text, at.self, at.total, hex(raw(at.address)), at.inlined, after_gap});
  }
}

APDKIT_TO_JSON(StacksPart, bins_a_step, weight, images, functions, bare_names, function_image, function_kind,
               function_partial, function_totals, node_depth, node_function, node_outermost, cells, listings)

namespace {

std::string pack_with_store(const nlohmann::json& json, const NumberStore& store) {
  std::string plain = "size" + json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
  put_fixed<uint32_t>(reinterpret_cast<uint8_t*>(plain.data()), plain.size() - sizeof(uint32_t));
  plain += as_text(store.bytes());
  uLongf size = compressBound(plain.size());
  std::vector<uint8_t> packed(size);
  if (compress2(packed.data(), &size, as_bytes(plain).data(), plain.size(), Z_BEST_SPEED) != Z_OK) {
    throw Error("there is not enough memory to compress the report");
  }
  return base64(ByteSpan(packed).first(size));
}

}  // namespace

std::string pack(const TimelinePart& part) { return pack_with_store(part, part.store); }
std::string pack(const LanesPart& part) { return pack_with_store(part, part.store); }
std::string pack(const StacksPart& part) { return pack_with_store(part, part.store); }

}  // namespace apdkit::importer::html
