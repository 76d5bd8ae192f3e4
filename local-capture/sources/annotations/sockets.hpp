// Abstract Unix stream sockets that never block. A failure gives no descriptor and leaves its cause in errno.
#pragma once

#include "base/files.hpp"

namespace apdkit::recorder {

UniqueFd listen_on(std::string_view name);
UniqueFd connect_to(std::string_view name);
UniqueFd accept_from(const UniqueFd& listener);

}  // namespace apdkit::recorder
