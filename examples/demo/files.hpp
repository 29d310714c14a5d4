#pragma once

#include <wits/core/result.hpp>

#include <string>
#include <string_view>

namespace demo {

/// Refuses more than `mostBytes`, since a pipe may never end.
wits::Result<std::string> readFile(const std::string& path,
                                   std::size_t mostBytes = std::size_t{1} << 30U);
wits::Result<> writeFile(const std::string& path, std::string_view content);

} // namespace demo
