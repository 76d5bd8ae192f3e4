#include "base/error.hpp"
#include "config-gen/commands/check.hpp"
#include "config-gen/commands/generate.hpp"
#include "config-gen/commands/listings.hpp"

namespace apdkit::configgen {
namespace {

ExitStatus run_job(const Options& options) {
  cpudb::Database database = open_database(options);
  if (options.job == Job::check) return check_files(database, options);
  const Target target = find_target(database, options);
  (options.job == Job::generate ? generate : look_up)(database, target, options);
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
