// The perf.data reader and the decoder of the kernel's records, from a mapped file and from a descriptor.
#include "base/error.hpp"
#include "importer/read/perf_data/header.hpp"
#include "importer/read/perf_data/reader.hpp"
#include "tests/fuzz/checking_sink.hpp"
#include "tests/fuzz/input_file.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace apdkit;
  namespace perf_data = importer::perf_data;
  const ByteSpan bytes{data, size};
  test::CheckingSink sink;
  try {
    if (perf_data::is_pipe_header(bytes)) {
      const UniqueFd file = open_to_read(test::input_file(bytes.subspan(perf_data::pipe_header_bytes)));
      perf_data::read_pipe(file.get(), {}, sink);
    } else {
      perf_data::read_files({{bytes}}, {}, sink);  // not a mapping, so that the sanitizer knows where it ends
    }
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
