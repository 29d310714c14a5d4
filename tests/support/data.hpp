#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

/// Starts a test that needs the real maps. Without them ctest reports it as skipped.
#define SKIP_WITHOUT_DATA()                                                                        \
    if (std::getenv("WITS_DATA_DIR") == nullptr) {                                                 \
        MESSAGE("test skipped: WITS_DATA_DIR is not set");                                         \
        return;                                                                                    \
    }

namespace test {

/// The contents of a file under WITS_DATA_DIR, such as "navmesh/aurora.obj".
inline std::string readData(const std::string& name) {
    const char* folder = std::getenv("WITS_DATA_DIR");
    const std::ifstream file(std::string(folder != nullptr ? folder : ".") + "/" + name,
                             std::ios::binary);
    REQUIRE_MESSAGE(file.good(), "cannot read ", name, " under WITS_DATA_DIR");
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

} // namespace test
