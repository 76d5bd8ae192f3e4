#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

namespace apdkit::recorder {

struct Account {
  std::string name;
  uid_t uid = 0;
  gid_t gid = 0;
  std::vector<gid_t> groups;
  std::string home;
};

// By name or number, from the files in /etc: a static program cannot load the C library's name services.
// Throws Error.
Account find_account(const std::string& user);

}  // namespace apdkit::recorder
