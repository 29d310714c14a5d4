#include <support/coward.hpp>
#include <support/fight.hpp>

#include <fstream>
#include <sstream>

namespace test::coward {
using namespace wits;

std::string textOf(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(std::string(WITS_SOURCE_DIR) + "/" + path).rdbuf();
    return text.str();
}

TEST_CASE("the coward that is tested is the manual's") {
    const std::string code = textOf("tests/support/coward.hpp");
    const std::size_t start = code.find("/// Keeps away");
    const std::string policy = code.substr(start, code.find("} // namespace") - start);
    CHECK(textOf("docs/architecture.md").find(policy) != std::string::npos);
}

TEST_CASE("the manual's first policy flees without dithering, in the open or in a room") {
    const NavMesh room = meshOfRamps({{{-8, 0, -8}, {8, 0, 12}}});
    Random random{1};
    atEveryRate([&](int hz) {
        for (const bool isWalled : {false, true}) {
            Fight<Coward> fight{{hz}, Coward{{.id = 1}}, isWalled ? Scene{room} : Scene{}};
            Target& player = fight.addPlayer({random.between(-3, 3), 0, 10});
            int reversals = 0;
            float nearest = 1e9f;
            for (glm::vec3 last{0.f}; fight.clock.time < 20; last = fight.agent.body.velocity) {
                const glm::vec3 offset = fight.agent.body.position - player.position;
                player.velocity = withLength(offset, fight.clock.time < 7 ? 1.4f : 0.f);
                fight.tick();
                reversals += dot(last, fight.agent.body.velocity) < 0;
                nearest = lesser(nearest, length(offset));
            }
            CHECK(fight.states == "Flee ");
            CHECK(reversals == 0);
            CHECK(nearest > 5.5f);
            CHECK(fight.agent.body.velocity == glm::vec3(0));
            fight.targets.clear();
            fight.runUntil("wait", 30);
        }
    });
}

TEST_CASE("a coward between two enemies does not turn from one to the other on every step") {
    atEveryRate([](int hz) {
        Fight<Coward> fight{{hz}, Coward{{.id = 1}}};
        fight.targets = {{.id = 2, .position = {0, 0, 4}}, {.id = 3, .position = {0, 0, -4}}};
        int spotted = 0;
        fight.run(12, [&](const TargetSpotted&) { ++spotted; });
        CHECK(spotted >= 2);
        CHECK(spotted <= 10);
    });
}

} // namespace test::coward
