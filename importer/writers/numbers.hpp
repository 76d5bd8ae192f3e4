// Numbers as text, the same in every locale. They are empty for no data.
#pragma once

#include "importer/writers/report.hpp"

namespace apdkit::importer {

// How many significant digits numbers have.
constexpr int text_digits = 3;
constexpr int ratio_digits = 6;  // in CSV and JSON, as is the next
constexpr int amount_digits = 14;

// With the decimals that `other` has when it is shown with so many digits.
double rounded_like(double value, double other, int digits);

std::string plain_number(const Number& number);     // "1234567.5": no exponent, separator or unit
std::string readable_number(const Number& number);  // "1,234,568", "~1.23 ms", "12.5 %"
std::string cell_text(const Cell& cell);            // readable

}  // namespace apdkit::importer
