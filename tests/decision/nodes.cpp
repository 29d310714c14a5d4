#include "letters.hpp"

#include <support/allocations.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>

#include <algorithm>

namespace test::tree_nodes {
using namespace wits;
using Kind = TreeNode::Kind;

TreeNode over(Kind kind, std::vector<TreeNode> children, float seconds = 0.f) {
    return {.kind = kind, .seconds = seconds, .children = std::move(children)};
}

TreeNode waitFor(float seconds) { return {.kind = Kind::wait, .seconds = seconds}; }

TEST_CASE("a plain composite resumes, and a reactive one starts over and halts") {
    Ticker plain{over(Kind::sequence, {leaf("a"), leaf("b")})};
    CHECK(plain("SR") == "R ab -");
    CHECK(plain("FS") == "S b -");
    Ticker reactive{over(Kind::reactiveFallback, {leaf("a"), leaf("b")})};
    CHECK(reactive("FR") == "R ab -");
    CHECK(reactive("RR") == "R a b");
    CHECK(reactive.trace.reason == "a comes first");
    reactive.tree.halt(reactive.state, reactive.random, reactive.leaves);
    CHECK(reactive.leaves.halted == "ba");
}

TEST_CASE("a parallel waits for all and a race for one, and both halt the rest") {
    Ticker all{over(Kind::parallel, {leaf("a"), leaf("b"), leaf("c")})};
    CHECK(all("SRR") == "R abc -");
    CHECK(all("FSR") == "R bc -");
    CHECK(all("FFS") == "S c -");
    CHECK(all("RRR") == "R abc -");
    CHECK(all("RFR") == "F ab ac");
    Ticker first{over(Kind::race, {leaf("a"), leaf("b"), leaf("c")})};
    CHECK(first("RRR") == "R abc -");
    CHECK(first("RSR") == "S ab ac");
}

TEST_CASE("repeat and retry count their runs, and an endless one still ends its tick") {
    Ticker thrice{{.kind = Kind::repeat, .times = 3, .children = {leaf("a")}}};
    CHECK(thrice("R") == "R a -");
    CHECK(thrice("S") == "R aa -");
    CHECK(thrice("S") == "S a -");
    CHECK(thrice("F") == "F a -");
    Ticker twice{{.kind = Kind::retry, .times = 2, .children = {leaf("a")}}};
    CHECK(twice("F") == "R a -");
    CHECK(twice("F") == "F a -");

    TreeNode nest = leaf("a");
    for (int i = 0; i < 19; ++i) nest = over(Kind::repeat, {nest});
    Ticker endless{nest};
    CHECK(endless("S") == "R a -");
}

TEST_CASE("a check tests its bounds, wraps round midnight, and fails on NaN") {
    const auto holds = [](std::optional<float> atLeast, std::optional<float> below, float x) {
        Ticker tick{{.kind = Kind::check, .subject = "x", .atLeast = atLeast, .below = below}};
        tick.leaves.signals[0] = x;
        return tick("") == "S - -";
    };
    CHECK((holds({}, {}, -2) && !holds({}, {}, 0)));
    CHECK((holds(8, 12, 8) && !holds(8, 12, 12) && !holds(8, 12, 7)));
    CHECK((holds(22, 6, 23) && holds(22, 6, 0) && !holds(22, 6, 6)));
    CHECK(!holds({}, {}, std::numeric_limits<float>::quiet_NaN()));
}

/// How often the leaf "a" is ticked in 600.05 s.
int ticksOfLeaf(const TreeNode& root, int hz) {
    Ticker tick{root};
    tick.leaves.answers = "SR";
    const float step = 1.f / static_cast<float>(hz);
    for (int i = 0; i < 600 * hz + hz / 20; ++i) {
        tick.tree.tick(tick.state, step, tick.random, tick.leaves);
    }
    return static_cast<int>(std::count(tick.leaves.ticked.begin(), tick.leaves.ticked.end(), 'a'));
}

TEST_CASE("timers keep the same pace from 10 to 240 Hz") {
    const TreeNode pause = over(Kind::sequence, {waitFor(0.13f), waitFor(0.24f), leaf("a")});
    const TreeNode limit =
        over(Kind::fallback, {over(Kind::timeLimit, {leaf("b")}, 0.37f), leaf("a")});
    for (const int hz : {10, 24, 60, 240}) {
        INFO(hz, " Hz");
        CHECK(ticksOfLeaf(pause, hz) == 1621); // 600 / 0.37
        CHECK(ticksOfLeaf(over(Kind::repeat, {pause}), hz) == 1621);
        CHECK(ticksOfLeaf(limit, hz) == 1621);
        CHECK(ticksOfLeaf(over(Kind::cooldown, {leaf("a")}, 0.37f), hz) == 1622); // one at once
        CHECK(ticksOfLeaf(over(Kind::sequence, {waitFor(599.9f), leaf("a")}), hz) == 1);
        CHECK(ticksOfLeaf(over(Kind::sequence, {waitFor(600.2f), leaf("a")}), hz) == 0);
    }
}

TEST_CASE("a cooldown starts when its child is halted, but not when that fails at once") {
    Ticker tick{over(Kind::reactiveFallback, {leaf("a"), over(Kind::cooldown, {leaf("b")}, 1)})};
    CHECK(tick("FF") == "F ab -");
    CHECK(tick("FR") == "R ab -");
    CHECK(tick("SR") == "S a b");
    CHECK(tick("FR", 0.9f) == "F a -");
    CHECK(tick("FR", 0.2f) == "R ab -");
}

TEST_CASE("a branch that starts and fails in one tick leaves the running one's timer alone") {
    const TreeNode brief = over(Kind::parallel, {waitFor(50), leaf("a")});
    Ticker tick{over(Kind::reactiveFallback, {brief, waitFor(1)})};
    CHECK(tick("F", 0.6f) == "R a -");
    CHECK(tick("F", 0.6f) == "S a -");
}

TEST_CASE("a leaf's time runs only while it succeeds") {
    Ticker tick{{.kind = Kind::use, .subject = "bench", .seconds = 2}};
    CHECK(tick("R", 5) == "R a -");
    CHECK(tick("S", 5) == "R a -");
    CHECK(tick("S", 1.5f) == "R a -");
    CHECK(tick("R", 5) == "R a -");
    CHECK(tick("S", 0.6f) == "S a -");
}

TEST_CASE("a random choice follows the weights, stands while it runs, and falls back") {
    Ticker tick{over(Kind::random, {{.subject = "a", .weight = 3},
                                    {.subject = "b", .weight = 0},
                                    {.subject = "c", .weight = 1}})};
    int firsts = 0;
    for (int i = 0; i < 2000; ++i) firsts += static_cast<int>(tick("SSS") == "S a -");
    CHECK(firsts == doctest::Approx(1500).epsilon(0.04));
    const std::string chosen = tick("RRR");
    for (int i = 0; i < 20; ++i) CHECK(tick("RRR") == chosen);
    CHECK(tick("FSF") == (chosen == "R a -" ? "F ac -" : "F ca -"));
}

TreeNode eitherBySignal(float inertia) {
    return {.kind = Kind::utility,
            .inertia = inertia,
            .children = {{.subject = "a", .scores = {{"x"}}},
                         {.subject = "b", .weight = 0.5f, .scores = {{"y", {10, 0}}}}}};
}

TEST_CASE("utility takes the best score, and inertia keeps near equals from flipping") {
    const auto flips = [](float inertia) {
        Ticker tick{eitherBySignal(inertia)};
        int count = 0;
        for (int i = 0; i < 100; ++i) {
            tick.leaves.signals[0] = i % 2 == 0 ? 0.46f : 0.54f;
            count += static_cast<int>(tick("RR").back() != '-');
        }
        return count;
    };
    CHECK(flips(0) == 99);
    CHECK(flips(0.1f) == 0);

    Ticker tick{eitherBySignal(0.1f)};
    tick.leaves.signals = {0.3f, 2};
    CHECK(tick("RR") == "R b -");
    CHECK(tick.trace.scores[1].score == doctest::Approx(0.4));
    tick.leaves.signals[0] = 0.6f;
    CHECK(tick("FR") == "R ab -");
    CHECK(tick("RR") == "R a b");
    CHECK(tick.trace.reason == "a scored best");
    CHECK(tick("FR") == "R ab -");
    CHECK(tick("RR") == "R b -"); // one that ran and failed is not tried again
    tick.leaves.signals[1] = 10;
    CHECK(tick("RR") == "F - b");
}

TEST_CASE("response curves have their shapes") {
    using Shape = ResponseCurve::Shape;
    const auto at = [](Shape shape, float x) { return ResponseCurve{10, 14, shape}(x); };
    CHECK(at(Shape::linear, 11) == 0.25f);
    CHECK(at(Shape::slowStart, 11) == 0.0625f);
    CHECK(at(Shape::fastStart, 11) == 0.4375f);
    CHECK(at(Shape::smooth, 11) == 0.15625f);
    CHECK((at(Shape::peak, 12) == 1 && at(Shape::peak, 20) == 0));
    CHECK((at(Shape::linear, -5) == 0 && at(Shape::linear, 99) == 1));
    CHECK((ResponseCurve{3, 3}(2) == 0 && ResponseCurve{3, 3}(3) == 1));
}

TEST_CASE("a saved place in a tree carries on, and restarts if the tree has changed") {
    static_assert(sizeof(TreeState) <= 128 && std::is_trivially_copyable_v<TreeState>);
    const auto pauseOf = [](float upTo) {
        return over(Kind::sequence, {leaf("a"), {.kind = Kind::wait, .seconds = 1, .upTo = upTo}});
    };
    Ticker first{pauseOf(2)}, same{pauseOf(2)}, changed{pauseOf(3)};
    first("S");
    same.random = first.random;
    REQUIRE(load(*save(first.state), same.state));
    changed.state = same.state;
    CHECK(changed("S") == "R a -");
    for (int i = 0; i < 60; ++i) CHECK(same("S") == first("S"));
    CHECK(stateHash(same.state) == stateHash(first.state));

    const std::size_t before = allocationCount();
    for (int i = 0; i < 5; ++i) first.tree.tick(first.state, 1, first.random, first.leaves);
    CHECK(allocationCount() == before);
}

std::string faultOf(TreeDefinition definition) {
    return BehaviourTree::build(std::move(definition), Letters::vocabulary()).error().message;
}

TEST_CASE("a tree that cannot work is refused with the place and the cause") {
    const auto call = [](const char* name) { return TreeNode{Kind::subtree, name}; };
    CHECK(faultOf({over(Kind::sequence, {leaf("a"), {Kind::check, "z"}})}) ==
          "tree.sequence[1]: there is no signal 'z'; choose from x, y");
    CHECK(faultOf({over(Kind::invert, {})}) == "tree: invert takes exactly one child");
    CHECK(faultOf({waitFor(-1)}) == "tree: seconds is -1, but must be from 0 to 86400");
    CHECK(faultOf({leaf("a"), {{"p", call("q")}, {"q", over(Kind::fail, {call("p")})}}})
              .ends_with("in a circle: q > p > q"));
    CHECK(faultOf({.root = leaf("a"), .variables = {{"x"}}}).starts_with("variables.x: "));

    TreeDefinition doubling{call("0"), {{"20", leaf("a")}}};
    for (int i = 0; i < 20; ++i) {
        const TreeNode next = call(std::to_string(i + 1).c_str());
        doubling.subtrees.push_back({std::to_string(i), over(Kind::sequence, {next, next})});
    }
    CHECK(faultOf(doubling).find("than the limit of") != std::string::npos);
    CHECK(faultOf({over(Kind::sequence, std::vector(255, waitFor(1)))}).empty());
    CHECK(faultOf({over(Kind::sequence, std::vector(256, waitFor(1)))}).find("256 nodes") !=
          std::string::npos);
    CHECK(faultOf({over(Kind::parallel, std::vector(21, waitFor(1)))}).find("20 timers") !=
          std::string::npos);
}

} // namespace test::tree_nodes
