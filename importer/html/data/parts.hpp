// The data of the page, in three parts that are made and packed side by side. web/data/parts.ts mirrors it.
//
// Time is cut into bins, which the timeline draws, and into steps of a whole number of bins, to which a selection
// snaps. Threads are gathered into lanes. The page only adds up steps and lanes, so its figures are exact.
#pragma once

#include <string>
#include <vector>

#include "importer/html/data/numbers.hpp"
#include "importer/query/stacks/code.hpp"

namespace apdkit::importer::html {

struct MeasureData {
  std::string name;
  std::string title;
  std::string description;
  std::string unit;
  std::string missing;  // why it has no figures, with the remedy; empty if it has
  std::string note;
  bool collected = true;  // if it is missing all the same, the filter cannot apply to it
  bool level = false;
  bool time = false;     // seconds from the scheduler's records
  bool sampled = false;  // known only from the samples that it triggered
  bool estimated = false;
  bool shares_estimated = false;
  double total = no_data;  // this and the rest are for the whole report
  double minimum = no_data;
  double maximum = no_data;
  double integral = no_data;
  Numbers by_bin;
  Numbers known_ns;              // as in Series
  std::vector<Numbers> by_core;  // as TimelinePart::cores
};

struct MetricData {
  std::string name;
  std::string title;
  std::string description;
  std::string unit;
  std::string formula;
  std::vector<std::string> events;  // the names in the formula
  std::vector<size_t> inputs;       // the measure for each
  int32_t cluster = no_cluster;     // the one whose formula it is, if it does not hold for all
  double total = no_data;
};

struct LaneData {
  std::string name;
  std::string detail;
  size_t threads = 0;
  Numbers load;  // for each bin, how many cores it kept busy
};

struct CoreData {
  std::string name;
  std::string kind;
  int32_t cluster = no_cluster;
  Numbers load;
  Numbers lane;  // the one that used it most
};

struct NoteRow {
  std::string kind;  // "marker", "region", "loss" and so on
  std::string name;
  std::string detail;
  // For each block, in order of time. One stands for several notes where there are too many to draw.
  Numbers gap_ns;  // from the beginning of the one before, or of the report
  Numbers length_ns;
  Numbers text;
  Numbers rgb;    // -1 for none
  Numbers notes;  // how many it stands for
  Numbers image;  // -1 for none, -2 if it did not fit into the page
};

struct ImageData {
  size_t offset = 0;
  size_t size = 0;
};

struct TimelinePart {
  NumberStore store;
  TimeNs begin_ns = 0;
  TimeNs end_ns = 0;
  TimeNs bin_ns = 0;
  size_t bins = 0;

  size_t load = 0;  // the measure that loads come from: time on a CPU, or else samples
  std::vector<MeasureData> measures;
  std::vector<MetricData> metrics;
  std::vector<LaneData> lanes;
  std::vector<CoreData> cores;
  Numbers lost;  // for each bin, whether samples or data were lost in it
  std::vector<NoteRow> note_rows;
  size_t rows_left_out = 0;
  std::vector<std::string> texts;
  std::vector<ImageData> images;
};

struct LanesPart {
  NumberStore store;
  std::vector<Numbers> amounts;  // for each measure, lane by lane and within a lane step by step
};

// Weights for each step, lane and node that has any, in that order.
struct CellTable {
  std::vector<size_t> measures;
  Numbers group;                // a step and a lane, as step * lanes + lane, less that of the group before
  Numbers group_size;           // its cells
  Numbers node;                 // less that of the group's cell before
  std::vector<Numbers> weight;  // for each of `measures`
};

struct Listing {
  size_t measure = 0;
  CodeListing code;  // with the page's number for its function; rows that were left out leave gaps
  std::vector<bool> gap_before_instruction;
};

struct StacksPart {
  NumberStore store;
  size_t bins_a_step = 1;
  size_t weight = 0;  // the measure that the page opens with
  std::vector<std::string> images;
  std::vector<std::string> functions;
  std::vector<std::string> bare_names;  // of the functions, for where there is little room; empty if no shorter
  Numbers function_image;
  Numbers function_kind;  // a FunctionKind
  // Where the tree was folded: which functions' totals it falls short of, and their whole totals by `weight`.
  Numbers function_partial;
  Numbers function_totals;
  Numbers node_depth;  // nodes are in depth-first order, heaviest first
  Numbers node_function;
  Numbers node_outermost;
  std::vector<CellTable> cells;
  std::vector<Listing> listings;
};

enum class FunctionKind : uint8_t { program, library, kernel, marker };

}  // namespace apdkit::importer::html
