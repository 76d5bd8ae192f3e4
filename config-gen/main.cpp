#include <algorithm>

#include "base/error.hpp"
#include "config-gen/check.hpp"
#include "config-gen/generate.hpp"
#include "config-gen/listings.hpp"

namespace apdkit::configgen {
namespace {

ExitStatus run_job(const Options& options) {
  cpudb::Database database = open_database(options);
  if (options.job == Job::check) return check_files(database, options);
  const Target target = find_target(database, options);
  if (options.job == Job::generate) {
    generate(database, target, options);
    return ExitStatus::done;
  }
  const std::vector<Table> tables = listing(database, target, options);
  (options.json ? print_json : print_text)(tables);
  if (std::ranges::all_of(tables, [](const Table& table) { return table.rows.empty(); }))
    say("config-gen", "nothing matches");
  for (const std::string& pitfall : target.pitfalls) say("config-gen", "note: " + pitfall);
  return ExitStatus::done;
}

}  // namespace
}  // namespace apdkit::configgen

int main(int argc, char** argv) {
  using namespace apdkit;
  return run_program("config-gen", [&] {
    const std::optional<configgen::Options> options = configgen::parse_options(argc, argv);
    return options ? configgen::run_job(*options) : ExitStatus::done;
  });
}
