#include "importer/html/data/numbers.hpp"

namespace apdkit::importer::html {

Numbers NumberStore::add(const NumberWriter& column) {
  return {add_bytes(column.bytes_), column.count_, column.quantum_};
}

Numbers NumberStore::add_amounts(std::span<const double> values, double quantum) {
  NumberWriter column(quantum);
  double rest = 0;
  for (const double value : values) column.add_carrying(value, rest);
  return add(column);
}

Numbers NumberStore::add_to_draw(std::span<const double> values, double levels) {
  double largest = 0;
  for (const double value : values) largest = std::max(largest, std::abs(value));
  const double quantum = largest > 0 ? std::exp2(std::ceil(std::log2(largest / levels))) : 1;
  NumberWriter column(quantum);
  // Something, however little, must not be drawn as nothing.
  for (const double value : values) column.add(value > 0 ? std::max(value, quantum) : value);
  return add(column);
}

size_t NumberStore::add_bytes(ByteSpan bytes) {
  bytes_.append_range(bytes);
  return bytes_.size() - bytes.size();
}

}  // namespace apdkit::importer::html
