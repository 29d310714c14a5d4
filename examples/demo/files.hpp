#pragma once

#include <wits/core/result.hpp>

#include <string>
#include <string_view>

namespace demo {

wits::Result<std::string> readFile(const std::string& path);
wits::Result<> writeFile(const std::string& path, std::string_view content);

} // namespace demo
