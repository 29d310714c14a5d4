#include <wits/core/random.hpp>
#include <wits/tactics/position_search.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace test::position_search {
using namespace wits;

enum class Fault : std::uint8_t { none, wet, dark };
using Search = PositionSearch<Fault, 16>;

TEST_CASE("a position search finds what testing every point would, with fewer tests") {
    int tests = 0;
    for (std::uint64_t seed = 0; seed < 200; ++seed) {
        Random random{seed};
        Search search;
        search.begin({100, 0, 0}, 20);
        std::vector<Search::Verdict> verdicts;
        std::vector<float> scores;
        for (int i = 0; i < 16; ++i) {
            const float cheap = random.between(0, 1);
            const Fault fault = random.chance(0.3f) ? Fault::wet : Fault::none;
            verdicts.push_back({fault, random.between(0.5f, 1)});
            scores.push_back(fault == Fault::none ? cheap * verdicts.back().share : 0.f);
            search.offer({100 + i, 0, 0}, cheap);
        }
        const auto indexOf = [](const glm::vec3& position) {
            return std::size_t(position.x - 99.5f);
        };
        int inStep = 0;
        const auto test = [&](const glm::vec3& position) {
            ++tests;
            REQUIRE(++inStep <= 2);
            return verdicts[indexOf(position)];
        };
        while (!search.step(2, test)) inStep = 0;
        CHECK(scores[indexOf(*search.best())] >
              *std::max_element(scores.begin(), scores.end()) - 1e-3f);
    }
    CHECK(tests < 200 * 6);
}

TEST_CASE("a position search keeps the best of too many or too close, and why it rejected others") {
    PositionSearch<Fault, 3> search;
    search.begin({}, 10);
    search.reject({9, 0, 0}, Fault::dark);
    search.offer({1, 0, 0}, 0.2f, 1);
    search.offer({1.5f, 0, 0}, 0.4f, 1);
    search.offer({50, 0, 0}, 1.f);
    const auto listed = [&] {
        std::vector<std::pair<int, Fault>> points;
        search.forEach([&](const WeighedPosition<Fault>& point) {
            points.emplace_back(int(point.position.x + 0.25f), point.fault);
        });
        return points;
    };
    CHECK(listed() == std::vector{std::pair{9, Fault::dark}, {1, Fault::none}});
    for (const int x : {3, 5}) search.offer({x, 0, 0}, 0.5f);
    CHECK(search.step(3, [](const glm::vec3&) { return decltype(search)::Verdict{Fault::wet}; }));
    CHECK(listed() == std::vector{std::pair{5, Fault::wet}, {1, Fault::wet}, {3, Fault::wet}});
    CHECK_FALSE(search.best());
}

} // namespace test::position_search
