// One order sends an army through a 4 m gate. See docs/squads.md for the method.

#include <support/army.hpp>

#include <cstdio>

namespace {

/// Prints the times, and says whether every march ended within `limit` seconds.
bool march(std::size_t count, float distance, std::uint64_t marches, float limit) {
    const wits::NavMesh mesh = test::gatedField();
    float total = 0.f;
    float longest = 0.f;
    std::uint64_t rested = 0;
    for (std::uint64_t seed = 1000; seed < 1000 + marches; ++seed) {
        wits::Random random{seed};
        const glm::vec3 gate{80.5f, 0, 40};
        const glm::vec3 half{distance / 2, 0, 0};
        test::Army army{wits::Scene{mesh}};
        army.muster(count, gate - half + glm::vec3(0, 0, random.between(-8, 8)), seed);
        (void)army.scene.state().squads.order(
            {}, {.position = gate + half + glm::vec3(0, 0, random.between(-8, 8))});
        const std::optional<float> time =
            army.timeToRest(limit, seed % 2 == 0 ? 1 / 20.f : 1 / 60.f);
        if (!time) std::fprintf(stderr, "seed %d: %zu at rest\n", int(seed), army.atRest());
        if (!time) continue;
        ++rested;
        total += *time;
        longest = std::max(longest, *time);
    }
    std::printf("| %zu units sent %.0f m through a 4 m gate | %d of %d marches at rest within %.0f "
                "s; mean %.0f s, longest %.0f s |\n",
                count, double(distance), int(rested), int(marches), double(limit),
                double(total) / double(std::max<std::uint64_t>(rested, 1)), double(longest));
    std::fflush(stdout);
    return rested == marches;
}

} // namespace

/// Takes the number of marches of 200, 40 by default. There are a tenth as many of 1,000.
int main(int argumentCount, char** arguments) {
    const std::uint64_t marches = argumentCount > 1 ? std::stoul(arguments[1]) : 40;
    const bool small = march(200, 40, marches, 90);
    return march(1000, 60, marches / 10, 400) && small ? 0 : 1;
}
