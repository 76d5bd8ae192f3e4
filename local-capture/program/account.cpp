#include "local-capture/program/account.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace apdkit::recorder {
namespace {

void add_groups(Account& account) {
  const std::string groups = try_read_file("/etc/group").value_or("");
  for (const std::string_view line : split(groups, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 4 || std::ranges::count(split(trim(fields[3]), ','), account.name) == 0) continue;
    if (const auto gid = parse_integer<gid_t>(fields[2])) account.groups.push_back(*gid);
  }
}

}  // namespace

Account find_account(const std::string& user) {
  const std::string accounts = try_read_file("/etc/passwd").value_or("");
  for (const std::string_view line : split(accounts, '\n')) {
    const std::vector<std::string_view> fields = split(line, ':');
    if (fields.size() < 6 || (fields[0] != user && fields[2] != user)) continue;
    const auto uid = parse_integer<uid_t>(fields[2]);
    const auto gid = parse_integer<gid_t>(fields[3]);
    if (!uid || !gid) continue;
    Account account{std::string(fields[0]), *uid, *gid, {*gid}, std::string(fields[5])};
    add_groups(account);
    return account;
  }
  throw Error(
      cat("there is no user '", user, "' in /etc/passwd to run the program as; correct --user or capture_user"));
}

}  // namespace apdkit::recorder
