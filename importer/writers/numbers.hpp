// Numbers as text, the same in every locale. Both are empty for no data.
#pragma once

#include "importer/writers/report.hpp"

namespace apdkit::importer {

std::string plain_number(const Number& number);     // "1234567.5": no exponent, separator or unit
std::string readable_number(const Number& number);  // "1,234,568", "~1.23 ms", "12.5 %"

}  // namespace apdkit::importer
