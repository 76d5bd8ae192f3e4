// Writing files, so that none that a person wrote or edited is ever lost.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "formats/xml/configuration.hpp"

namespace apdkit::configgen {

struct OutputFile {
  std::string name;  // within the output folder
  std::string content;
  bool executable = false;
  std::function<bool(std::string_view existing)> may_replace;
};

// Text with a remark that holds its checksum, by which a later run knows that nobody has edited it.
OutputFile stamped_xml(std::string name, std::string_view text, xml::Remarks remarks = xml::Remarks::as_comments);
OutputFile stamped_script(std::string name, std::string_view text);

// Changes no file unless all can be written. Another's file in the way throws Error or, with `force`, is moved
// aside. Returns a sentence for each that was moved. With `sync`, all is on the medium when it returns.
std::vector<std::string> write_files(const std::string& folder, const std::vector<OutputFile>& files, bool force,
                                     bool sync);

}  // namespace apdkit::configgen
