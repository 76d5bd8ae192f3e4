# Turns script.js and style.css of the working folder into assets.cpp. The script carries uPlot's licence.
file(READ node_modules/uplot/LICENSE licence)
file(READ script.js script)
file(READ style.css style)
set(script "/* Includes uPlot.\n${licence}*/\n${script}")
string(REPLACE "\r" "" script "${script}")  # a browser hashes the text without them
string(SHA256 script_hash "${script}")
string(SHA256 style_hash "${style}")
file(WRITE assets.cpp "#include \"importer/html/assets.hpp\"
namespace apdkit::importer::html {
const Asset script_asset{R\"asset(${script})asset\", \"${script_hash}\"};
const Asset style_asset{R\"asset(${style})asset\", \"${style_hash}\"};
}
")
