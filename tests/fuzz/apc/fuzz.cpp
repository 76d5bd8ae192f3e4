// The reader of Arm's captures. An input is captured.xml, a NUL, events.xml, a NUL, and the data file.
#include <fcntl.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "base/files.hpp"
#include "importer/read/apc/reader.hpp"
#include "tests/fuzz/checking_sink.hpp"

namespace {

using namespace apdkit;

class CaptureFolder {
 public:
  CaptureFolder() {
    if (::mkdtemp(path_.data()) == nullptr) std::abort();
  }
  CaptureFolder(const CaptureFolder&) = delete;
  ~CaptureFolder() {
    for (const char* name : names) ::unlink((path_ + name).c_str());
    ::rmdir(path_.c_str());
  }

  const std::string& fill(ByteReader input) {
    const std::array contents{as_bytes(input.c_string()), as_bytes(input.c_string()), input.rest()};
    for (size_t index = 0; index < names.size(); ++index) {
      const std::string path = path_ + names[index];
      ::unlink(path.c_str());
      if (contents[index].empty()) continue;
      const UniqueFd file(::open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
      if (!write_all(file.get(), contents[index])) std::abort();
    }
    return path_;
  }

 private:
  static constexpr std::array names{"/captured.xml", "/events.xml", "/0000000000"};
  std::string path_ = "/tmp/apdkit-fuzz-XXXXXX";
};

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  static CaptureFolder folder;
  test::CheckingSink sink;
  try {
    importer::apc::read(folder.fill(ByteReader({data, size})), sink, {});
  } catch (const Error&) {
    return 0;
  }
  return 0;
}
