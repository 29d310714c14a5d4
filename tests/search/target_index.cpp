#include <wits/search/target_index.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/point_clouds.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

namespace test::target_index {
using namespace wits;

using Ids = std::vector<std::uint64_t>;

bool isWanted(const Target& target) { return target.id % 5 != 0; }

bool isOnTheMap(const glm::vec3& point) {
    return isFinite(point) && length(glm::dvec3(point)) <= 1e18;
}

/// Filters and sorts everything. Cones are left to the test that compares with a list.
Ids bruteForce(const std::vector<Target>& targets, const glm::vec3& from,
               const TargetFilter& filter) {
    std::vector<std::pair<float, std::uint64_t>> ranked;
    for (const Target& target : targets) {
        if (!isOnTheMap(target.position) || !isOnTheMap(from)) continue;
        const float square = lengthSquared(target.position - from);
        const float height = heightOf(target.position);
        const auto refused =
            target.team == filter.team ? Allegiance::hostile : Allegiance::friendly;
        if (square <= filter.range * filter.range && filter.allegiance != refused &&
            height >= filter.minHeight && height <= filter.maxHeight && filter.ownId != target.id &&
            isWanted(target)) {
            ranked.emplace_back(square, target.id);
        }
    }
    std::sort(ranked.begin(), ranked.end());
    Ids ids;
    for (const auto& entry : ranked) ids.push_back(entry.second);
    return ids;
}

Ids nearestIds(const auto& source, const glm::vec3& from, const TargetFilter& filter,
               std::size_t count) {
    std::vector<const Target*> room(count);
    Ids ids;
    for (const Target* found : nearestTargets(source, from, room, filter, &isWanted)) {
        ids.push_back(found->id);
    }
    return ids;
}

bool agrees(const auto& source, const glm::vec3& from, const TargetFilter& filter, Ids expected) {
    const Target* nearest = nearestTarget(source, from, filter, &isWanted);
    if (expected.empty() ? nearest != nullptr : nearest == nullptr || nearest->id != expected[0]) {
        return false;
    }
    const Ids several = nearestIds(source, from, filter, 9);
    if (several.size() != lesser(expected.size(), 9)) return false;
    if (!std::equal(several.begin(), several.end(), expected.begin())) return false;

    Ids visited;
    forEachTarget(source, from, filter, [&](const Target& target) {
        if (isWanted(target)) visited.push_back(target.id);
    });
    std::sort(visited.begin(), visited.end());
    std::sort(expected.begin(), expected.end());
    return visited == expected;
}

TargetFilter randomFilter(Random& random) {
    TargetFilter filter;
    if (random.chance(0.8f)) filter.range = 100.f * static_cast<float>(random.below(4));
    if (random.chance(0.2f)) filter.minHeight = random.between(-500, 500);
    if (random.chance(0.2f)) filter.maxHeight = random.between(-500, 500);
    filter.allegiance = static_cast<Allegiance>(random.below(3));
    filter.team = random.below(3);
    return filter;
}

int disagreements(const std::vector<Target>& targets, const TargetIndex& index, Random& random) {
    int count = 0;
    for (int query = 0; query < 48; ++query) {
        TargetFilter filter = randomFilter(random);
        glm::vec3 from = pointInCube(random, query % 8 == 1 ? 5e4f : 600.f);
        if (query % 2 == 0 && !targets.empty()) {
            const Target& self = targets[random.below(static_cast<std::uint32_t>(targets.size()))];
            from = self.position;
            filter.ownId = self.id;
        }
        const Ids expected = bruteForce(targets, from, filter);
        count += !agrees(index, from, filter, expected) || !agrees(targets, from, filter, expected);

        filter.cone = random.between(0, 6);
        filter.facing = pointInCube(random, 2);
        count += nearestIds(index, from, filter, 3) != nearestIds(targets, from, filter, 3);
    }
    return count;
}

TEST_CASE("an index and a list both agree with brute force however the targets are spread") {
    Random random{1};
    TargetIndex index;
    for (const Spread spread : spreads) {
        for (const std::size_t count : {0U, 1U, 7U, 60U, 400U, 4000U}) {
            std::vector<Target> targets = spreadTargets(spread, count, random);
            for (Target& target : targets) target.team = random.chance(0.6f) ? 1 : random.below(3);
            index.rebuild(targets);
            CAPTURE(static_cast<int>(spread));
            CAPTURE(count);
            CHECK(disagreements(targets, index, random) == 0);
        }
    }
}

TEST_CASE("an index agrees with brute force in squashed clouds far from the origin") {
    Random random{6};
    TargetIndex index;
    for (int round = 0; round < 24; ++round) {
        const glm::vec3 logScale = pointInCube(random, 5);
        const glm::vec3 scale{exponential(logScale.x), exponential(logScale.y),
                              exponential(logScale.z)};
        const glm::vec3 offset = pointInCube(random, 2e4f);
        const Spread spread = round % 2 == 0 ? Spread::even : Spread::clusters;
        std::vector<Target> targets = spreadTargets(spread, 2500, random);
        for (Target& target : targets) target.position = target.position * scale * 0.02f + offset;
        index.rebuild(targets);
        CAPTURE(round);
        CHECK(disagreements(targets, index, random) == 0);
    }
}

TEST_CASE("a cone takes what is within half its opening of the facing") {
    const std::vector<Target> targets{{.id = 1, .position = yawed(forwardAxis(), fromDegrees(61))},
                                      {.id = 2, .position = yawed(forwardAxis(), -1.f) * 2.f},
                                      {.id = 3, .position = forwardAxis() * -0.5f}};
    const auto within = [&](float degrees) {
        const TargetFilter filter{.cone = fromDegrees(degrees), .facing = forwardAxis() * 7.f};
        const Target* found = nearestTarget(targets, glm::vec3(0), filter);
        return found != nullptr ? found->id : 0;
    };
    CHECK(within(110) == 0);
    CHECK(within(120) == 2);
    CHECK(within(350) == 1);
    CHECK(within(360) == 3);
}

TEST_CASE("an index finds a target by id and keeps its own copy") {
    Random random{2};
    TargetIndex index;
    CHECK(findTarget(index, 1) == nullptr);
    CHECK(index.nearest(glm::vec3(0)) == nullptr);

    index.rebuild(spreadTargets(Spread::withNaN, 500, random));
    const TargetIndex copy = index;
    index.rebuild({});
    REQUIRE(copy.all().size() == 500);
    for (const Target& target : copy.all()) {
        CHECK(findTarget(copy, target.id) == (isFinite(target.position) ? &target : nullptr));
        CHECK(findTarget(copy.all(), target.id) == findTarget(copy, target.id));
        CHECK(findTarget(index, target.id) == nullptr);
    }
}

TEST_CASE("a search from nowhere or with a senseless range finds nothing") {
    constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();
    constexpr float endless = std::numeric_limits<float>::infinity();
    Random random{3};
    TargetIndex index;
    index.rebuild(spreadTargets(Spread::even, 500, random));
    CHECK(index.nearest({notANumber, 0, 0}) == nullptr);
    CHECK(index.nearest({0, endless, 0}) == nullptr);
    CHECK(index.nearest({0, 0, 3e38f}) == nullptr);
    CHECK(index.nearest(glm::vec3(0), {.range = notANumber}) == nullptr);
    CHECK(index.nearest(glm::vec3(0), {.range = -1000}) == nullptr);
    CHECK(index.nearest(glm::vec3(0), {.range = endless}) == index.nearest(glm::vec3(0)));
    CHECK(nearestTargets(index, glm::vec3(0), {}).empty());
}

TEST_CASE("a costly predicate is asked about few targets however they are spread") {
    Random random{4};
    TargetIndex index;
    for (const Spread spread : spreads) {
        index.rebuild(spreadTargets(spread, 5000, random));
        int asked = 0;
        for (const Target& self : index.all()) {
            index.nearest(self.position, {.ownId = self.id},
                          [&](const Target&) { return ++asked > 0; });
        }
        CAPTURE(static_cast<int>(spread));
        // At every scale, a third of the points are so close that their squared distances all tie.
        CHECK(asked < 5000 * (spread == Spread::everyScale ? 16 : 4));
    }
}

TEST_CASE("a warm index allocates nothing whatever becomes of its targets") {
    Random random{5};
    TargetIndex index;
    index.reserve(2000);
    for (const Spread spread : spreads) {
        std::vector<Target> targets = spreadTargets(spread, 2000, random);
        const std::uint32_t teams = 1 + random.below(3);
        for (Target& target : targets) target.team = random.below(teams);
        const std::size_t before = allocationCount();
        index.rebuild(targets);
        CHECK(index.nearest(glm::vec3(0)) != nullptr);
        CHECK(allocationCount() == before);
    }
}

} // namespace test::target_index
