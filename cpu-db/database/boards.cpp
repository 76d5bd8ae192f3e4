// The list of boards: reading it, and finding one.
#include <algorithm>

#include "base/text.hpp"
#include "cpu-db/database/builtin.hpp"
#include "cpu-db/database/contents.hpp"
#include "cpu-db/database/names.hpp"

namespace apdkit::cpudb {
namespace {

std::vector<BoardCluster> read_board_clusters(const xml::Document& document, pugi::xml_node node) {
  std::vector<BoardCluster> clusters;
  const std::string list = document.required(node, "cores");
  for (const std::string_view word : words(list)) {
    const std::vector<std::string_view> parts = split(word, ':');
    const std::optional<uint8_t> cpus = parts.size() == 1 ? 1 : parse_integer<uint8_t>(parts[1]);
    if (!cpus || clusters.size() == 16)
      throw document.bad_value(node, "cores", "a list such as cortex-a53:4 cortex-a72:2");
    clusters.push_back({std::string(parts[0]), *cpus});
  }
  return clusters;
}

Board read_board(const xml::Document& document, pugi::xml_node node,
                 const std::vector<pugi::xml_node>& shared_pitfalls) {
  Board board{.id = document.required(node, "id"),
              .name = xml::text(node, node.attribute("name") ? "name" : "id"),
              .soc = xml::text(node, "soc"),
              .compatible = xml::text(node, "compatible"),
              .aliases = xml::text_list(node, "aliases"),
              .clusters = read_board_clusters(document, node),
              .interrupts = document.flag(node, "interrupts").value_or(true)};
  for (const std::string& id : xml::text_list(node, "pitfalls")) {
    const auto pitfall =
        std::ranges::find_if(shared_pitfalls, [&](pugi::xml_node one) { return id == one.attribute("id").value(); });
    if (pitfall == shared_pitfalls.end() || board.pitfalls.size() == 16) {
      throw document.bad_value(node, "pitfalls", "a short list of the ids of <pitfall> elements in this file");
    }
    board.pitfalls.push_back(xml::text(*pitfall, "text").substr(0, 1000));
  }
  for (const pugi::xml_node own : node.children("pitfall")) board.pitfalls.push_back(xml::text(own, "text"));
  return board;
}

}  // namespace

void read_boards(const xml::Document& document, std::vector<Board>& boards) {
  const pugi::xml_node root = document.root({"boards"});
  const std::vector<pugi::xml_node> shared_pitfalls = entries(document, root, "pitfall");
  for (const pugi::xml_node node : entries(document, root, "board")) {
    Board board = read_board(document, node, shared_pitfalls);
    const auto old = std::ranges::find(boards, board.id, &Board::id);
    (old == boards.end() ? boards.emplace_back() : *old) = std::move(board);
  }
}

const std::vector<Board>& Database::boards() const {
  if (contents_->boards.empty()) read_boards(builtin_document("boards.xml"), contents_->boards);
  return contents_->boards;
}

const Board* Database::find_board(std::string_view board_or_soc) const {
  const std::string compact = compact_name(board_or_soc);
  const auto same = [&](std::string_view name) { return !compact.empty() && compact == compact_name(name); };
  for (const Board& board : boards()) {
    if (same(board.id) || same(board.name) || same(board.compatible) || std::ranges::any_of(board.aliases, same))
      return &board;
  }
  const auto board = std::ranges::find_if(boards(), same, &Board::soc);
  return board == boards().end() ? nullptr : &*board;
}

}  // namespace apdkit::cpudb
