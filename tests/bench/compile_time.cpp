// How long a file that includes one example agent takes to compile, beside one with only glm.

#include "stopwatch.hpp"

#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

/// Compiles `text` with $CXX, or c++, and discards the result.
double compileTime(const std::string& text) {
    const std::filesystem::path root = std::filesystem::path(__FILE__).parent_path() / "../..";
    const std::string command = "${CXX:-c++} -std=c++20 -O2 -I'" + (root / "include").string() +
                                "' -I'" + (root / "examples").string() +
                                "' -xc++ -c - -o /dev/null";
    return bench::nanoseconds([&] {
        std::FILE* compiler = popen(command.c_str(), "w");
        if (compiler == nullptr) std::exit(1);
        std::fputs(text.c_str(), compiler);
        if (pclose(compiler) != 0) std::exit(1);
    });
}

} // namespace

int main() {
    for (const std::string agent : {"fighter", "turret", "guard", "biter", "villager", "ace"}) {
        std::vector<double> ratios(5);
        for (double& ratio : ratios) {
            const double glm =
                compileTime("#include <glm/glm.hpp>\n#include <glm/gtc/quaternion.hpp>\n");
            ratio = compileTime("#include <agents/" + agent + ".hpp>\n") / glm;
        }
        std::printf("| Compiling a file that includes %s.hpp | %.1f times one with only glm |\n",
                    agent.c_str(), bench::median(ratios));
    }
}
