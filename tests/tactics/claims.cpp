#include <wits/core/random.hpp>
#include <wits/tactics/claims.hpp>

#include <doctest/doctest.h>
#include <support/clock.hpp>

#include <limits>

namespace test::claims {
using namespace wits;

constexpr std::uint32_t seat = claimKind("seat");
constexpr std::uint32_t spot = claimKind("spot");

using Requests = std::vector<ClaimRequest>;

TEST_CASE("a claim goes to the lowest id, stays with its holder, and lapses without renewal") {
    for (const int hz : frameRates) {
        Claims claims;
        const ClaimRequest early{1, seat, 7};
        const ClaimRequest first{2, seat, 7};
        const ClaimRequest second{3, seat, 7};
        CHECK(claims.statusOf(first) == ClaimStatus::free);
        for (Clock clock{hz}; clock.runsUntil(2);) {
            claims.settle(clock.time < 1 ? Requests{first, second} : Requests{early, first, second},
                          clock.deltaTime);
            REQUIRE(claims.statusOf(first) == ClaimStatus::held);
            REQUIRE(claims.statusOf(second) == ClaimStatus::taken);
        }
        Clock clock{hz};
        while (clock.runsUntil(2) && claims.holderOf(second) == 2U)
            claims.settle(Requests{second}, clock.deltaTime);
        CHECK(claims.statusOf(second) == ClaimStatus::held);
        CHECK(clock.time > 0.49);
        CHECK(clock.time < 0.75);
    }
}

TEST_CASE("an agent holds one claim of a kind, and may let it go") {
    Claims claims;
    claims.settle(Requests{{1, seat, 7}, {1, spot, 7}}, 0.1f);
    claims.settle(Requests{{1, seat, 8}, {1, seat, 9}, {2, seat, 7}}, 0.1f);
    CHECK(claims.size() == 3);
    CHECK(claims.holderOf({0, seat, 7}) == 2U);
    CHECK(claims.holderOf({0, seat, 9}) == 1U);

    const glm::vec3 nowhere{std::numeric_limits<float>::quiet_NaN()};
    claims.settle(Requests{{.agentId = 1, .kind = seat, .letsGo = true}, {3, spot, 1, nowhere}},
                  0.1f);
    CHECK(claims.size() == 2);
    CHECK_FALSE(claims.holderOf({0, seat, 9}));
}

TEST_CASE("claimed spots keep apart, and none is refused that clashes with nobody's") {
    Random random{5};
    Claims claims;
    Requests requests(200);
    for (int frame = 0; frame < 20; ++frame) {
        for (std::uint64_t id = 0; id < requests.size(); ++id) {
            if (frame > 0 && random.chance(0.7f)) continue;
            const float x = random.between(0, 20);
            const glm::vec3 position{x, 0.f, random.between(0, 20)};
            requests[id] = {id, spot, id % 2, position, random.between(0, 2)};
        }
        claims.settle(requests, 0.1f);
        for (const ClaimRequest& one : requests) {
            const auto isRival = [&](const ClaimRequest& other) {
                return other.agentId != one.agentId && other.item == one.item &&
                       distance(*one.position, *other.position) <=
                           greater(one.radius, other.radius) &&
                       claims.statusOf(other) == ClaimStatus::held;
            };
            const bool hasRival = std::any_of(requests.begin(), requests.end(), isRival);
            REQUIRE(claims.statusOf(one) == (hasRival ? ClaimStatus::taken : ClaimStatus::held));
        }
    }
}

} // namespace test::claims
