// Follows the flow of control through Arm code and notes the frame at each instruction.
//
// Nothing in the code says where a call does not return, or where data lies. So code is traced in waves, each of which
// ends at calls, and a wave that does what no compiler emits is taken back: one that saves a spent lr, returns with
// the frame still up, or runs into a literal pool. That is what the bytes after a call to abort() look like.
#pragma once

#include <map>
#include <vector>

#include "importer/symbols/code/machine.hpp"

namespace apdkit::importer {

// What is known of each halfword.
struct Cell {
  enum : uint32_t { unseen, data, continuation, first_shape };
  uint32_t content = unseen;  // from first_shape up, an instruction starts here
  uint32_t function = 0;

  bool is_instruction() const { return content >= first_shape; }
};

// A jump made without a frame, which may be a tail call.
struct Jump {
  uint64_t from = 0;
  std::optional<uint64_t> to;  // none if it is computed
};

struct Path {
  uint64_t address = 0;
  Machine machine;
};

// What one wave found besides its cells.
struct Wave {
  std::vector<Path> after_calls;
  std::vector<Jump> jumps;
  std::vector<std::pair<uint64_t, Isa>> callees;
  std::vector<std::pair<uint64_t, Isa>> tail_callees;
  std::vector<uint64_t> joins;              // where it met code that was already traced
  std::vector<uint64_t> sp_conflicts;       // where paths meet with one frame pointer but different sp
  std::optional<Machine> at_computed_jump;  // one made with a frame up, as by a switch or a computed goto
  uint64_t end = 0;
};

class Tracer {
 public:
  enum class Trust {
    certain,  // a contradiction only ends its path
    trial,
    // A trial of code that no branch was seen to reach, in the frame of the function before it.
    stray,
    stray_with_computed_jumps,
  };

  explicit Tracer(const Code& code);

  // Nothing, and no change to the cells, if the wave contradicts itself.
  std::optional<Wave> trace(const Path& start, uint32_t function, Trust trust);

  bool exhausted() const { return steps_left_ <= 0; }
  const Cell& cell(uint64_t address) const { return cells_[(address - code_.address) / 2]; }
  const Shape& shape(const Cell& cell) const { return shapes_[cell.content - Cell::first_shape]; }
  const std::vector<Shape>& shapes() const { return shapes_; }
  std::map<uint64_t, Isa>& known_starts() { return known_starts_; }

 private:
  enum class Outcome { go_on, done, contradiction };
  struct Run;

  Outcome follow(Path path);
  Outcome arrive(const Run& run);
  Outcome step(Run& run);
  Outcome transfer_control(const Operation& op, Machine& machine, const Run& run);
  Outcome branch(uint64_t from, uint64_t to, const Machine& machine, bool conditional);
  Outcome computed_jump(const Operation& op, Value destination, const Machine& machine, const Run& run);
  Outcome follow_offset_table(const Operation& op, const Machine& machine, const Run& run);
  bool follow_word_table(uint64_t table, const Machine& machine);
  bool claim(uint64_t address, uint32_t size, const Shape& shape);
  bool mark_data(uint64_t address, uint32_t size);
  void set_cell(uint64_t address, uint32_t content);

  Code code_;
  std::vector<Cell> cells_;
  std::vector<Shape> shapes_;
  std::map<Shape, uint32_t> shape_numbers_;
  uint32_t last_shape_ = 0;
  std::map<uint64_t, Isa> known_starts_;
  int64_t steps_left_;  // keeps the time linear when trials fail again and again, as they do in data

  uint32_t function_ = 0;
  Trust trust_ = Trust::certain;
  Wave wave_;
  std::vector<Path> waiting_;
  std::vector<uint64_t> changed_;
};

}  // namespace apdkit::importer
