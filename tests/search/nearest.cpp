#include <wits/search/nearest.hpp>

#include <doctest/doctest.h>

#include <vector>

namespace test::nearest {
using namespace wits;

static_assert(TargetSource<std::vector<Target>> && !TargetSource<std::vector<int>>);
static_assert(TargetPredicate<AnyTarget> && !TargetPredicate<int>);

TEST_CASE("the current target is kept until a rival is clearly nearer or it fails the filter") {
    const auto choice = [](float rivalAt, float range) {
        const Target targets[] = {{1, {10, 0, 0}}, {2, {rivalAt, 0, 0}}};
        return chooseTarget(targets, glm::vec3(0), 1, 0.8f, {.range = range})->id;
    };
    CHECK(choice(8.1f, 20) == 1);
    CHECK(choice(7.9f, 20) == 2);
    CHECK(choice(9, 9.5f) == 2);
}

} // namespace test::nearest
