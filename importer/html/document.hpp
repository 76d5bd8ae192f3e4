// The HTML file. Its summary and hottest functions are plain markup, which the script then brings to life.
#pragma once

#include "importer/html/parts.hpp"
#include "importer/html/whole_weights.hpp"
#include "importer/query/quality.hpp"

namespace apdkit::importer::html {

struct HotFunction {
  std::string name;
  std::string image;
  double self = 0;
  double total = 0;
};

struct Hottest {
  const Measure* measure = nullptr;
  double total = 0;
  std::vector<HotFunction> functions;
};

Hottest hottest_functions(const CallTree& tree, const Weighed& weighed);

struct Document {
  std::string capture_name;
  std::vector<QualityLine> quality;
  std::vector<MeasureData> measures;
  std::vector<MetricData> metrics;
  Hottest hottest;
  std::string timeline_data;  // these three are packed parts
  std::string lanes_data;
  std::string stacks_data;
};

std::string write_document(const Selection& selection, const Document& document);

}  // namespace apdkit::importer::html
