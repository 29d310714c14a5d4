#pragma once

// For benchmarks that build one program on today's headers and on those of release 1.0.0, which git
// must hold.

#include "../stopwatch.hpp"

#include <cstdlib>
#include <filesystem>
#include <string>

namespace bench {

inline std::string forShell(const std::filesystem::path& path) { return "'" + path.string() + "'"; }

/// Runs a command, and ends the benchmark if it fails.
inline double secondsFor(const std::string& command) {
    return 1e-9 * nanoseconds([&] {
               if (std::system(command.c_str()) != 0) std::exit(1);
           });
}

/// Three ways to call $CXX, or c++, at -O2. Making one moves into a work folder beside the program,
/// unpacks the release there, and compiles wits.cpp to `wits.o`.
struct Builds {
    std::filesystem::path root = std::filesystem::absolute(__FILE__).parent_path() / "../../..";
    std::string atRelease = compilerOn(".");
    std::string headerOnly = compilerOn(root);
    std::string compiled = headerOnly + "-DWITS_COMPILED ";
    double librarySeconds = 0.0;

    explicit Builds(const std::string& program) {
        std::filesystem::create_directories(program + "-files");
        std::filesystem::current_path(program + "-files");
        secondsFor("git -C " + forShell(root) + " archive 737500c include examples | tar -x");
        librarySeconds = secondsFor(compiled + "-c " + forShell(root / "include/wits/wits.cpp"));
    }

    static std::string compilerOn(const std::filesystem::path& tree) {
        return "${CXX:-c++} -std=c++20 -O2 -I" + forShell(tree / "include") + " -I" +
               forShell(tree / "examples") + " ";
    }
};

} // namespace bench
