#include <support/sentry.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>

#include <algorithm>

namespace test::brains {
using namespace wits;
using Kind = TreeNode::Kind;
using Log = std::vector<std::string>;

enum class Sign { sit, salute };

TreeNode over(Kind kind, std::vector<TreeNode> children, const char* name = "") {
    return {.kind = kind, .name = name, .children = std::move(children)};
}

TreeNode act(const char* policy) { return {Kind::action, policy}; }
TreeNode fight() { return over(Kind::reactiveFallback, {act("Melee"), act("Hunt")}); }
TreeNode sit() { return {.kind = Kind::use, .subject = "bench", .holding = "sit"}; }
TreeNode salute() { return {Kind::gesture, "salute"}; }

struct Yard : SentryYard {
    explicit Yard(const TreeNode& root, std::vector<TreeVariable> variables = {}) {
        setTree(BehaviourTree::build({root, {}, std::move(variables)}, vocabulary()));
    }

    std::ptrdiff_t count(const char* line) const {
        return std::count(log.begin(), log.end(), line);
    }
};

TEST_CASE("a tree in the list's own order, or none, changes no bit of a Biter's fight") {
    for (const bool hasTree : {true, false}) {
        Yard yard{fight()};
        if (!hasTree) yard.brain().config.tree = 7;
        Scene scene{Yard::mesh()};
        example::Biter plain = example::makeBiter({.id = 1, .body = {{5, 0, 5}}});
        yard.others = {{.id = 9, .position = {12, 0, 14}}};
        for (int tick = 0; tick < 400; ++tick) {
            if (tick == 200) yard.others.clear();
            scene.update(yard.others, 0.05f);
            plain.tick(scene, 0.05f);
            yard.run(0.05f);
            REQUIRE(yard.sentry.body.position == plain.body.position);
            REQUIRE(yard.sentry.stateName() == plain.stateName());
        }
        CHECK(yard.bites >= 3);
        CHECK(yard.count("fault ") == (hasTree ? 0 : 4));
    }
}

TEST_CASE("a policy that the tree leaves out does nothing, but force overrules the tree") {
    Yard yard{over(Kind::sequence, {act("Hunt")}, "stalk")};
    yard.others = {{.id = 9, .position = {5, 0, 12}}};
    yard.run(4);
    CHECK(yard.distanceTo({5, 0, 12}) < 3);
    yard.run(6);
    CHECK(yard.bites == 0);
    CHECK(yard.log == Log{"stalk: its tree has started"});
    yard.sentry.send(Hit{9, {5, 0, 12}});
    yard.run(0.1f);
    CHECK(yard.sentry.stateName() == "hit");
    yard.run(3);
    CHECK(yard.sentry.stateName() == "stalk");
    yard.sentry.send(Kill{});
    yard.run(1);
    CHECK(yard.sentry.stateName() == "dead");
}

TEST_CASE("a policy as a leaf fails with nothing to propose or no way, and succeeds on arrival") {
    const TreeNode there =
        over(Kind::reactiveSequence, {act("Summons"), {Kind::gesture, "wave", "there"}});
    Yard yard{over(Kind::reactiveFallback, {there, {Kind::gesture, "salute", "failed"}})};
    yard.run(1);
    CHECK(yard.sentry.intent().action == Sign::salute);
    yard.sentry.get<Summons>().spot = {11, 0, 5};
    yard.run(10);
    CHECK(yard.sentry.intent().gesture == Gesture::wave);
    yard.sentry.get<Summons>().spot = {28, 0, 5};
    yard.run(10);
    CHECK(yard.log == Log{"failed: its tree has started", "Summons: Summons comes first",
                          "there: Summons is done", "Summons: Summons comes first",
                          "failed: Summons failed"});
}

TEST_CASE("conditions read what policies publish and what the host sets") {
    const auto when = [](TreeNode check, const TreeNode& then, const char* name) {
        return over(Kind::reactiveSequence, {std::move(check), then}, name);
    };
    Yard yard{
        over(Kind::reactiveFallback,
             {when({.kind = Kind::check, .subject = "Health.left", .below = 3}, salute(), "hurt"),
              when({Kind::check, "alarm"}, {Kind::goTo, "post"}, "muster"),
              {Kind::face, "Summons.spot", "watch"}}),
        {{"alarm"}}};
    yard.sentry.get<Summons>().spot = {0, 0, 5};
    yard.run(2);
    CHECK(forwardOf(yard.sentry.body.rotation).x < -0.99f);
    CHECK(yard.brain().setPoint("post", glm::vec3(9, 0, 5)));
    CHECK(yard.brain().setVariable("alarm", 1));
    yard.run(5);
    CHECK(yard.distanceTo({9, 0, 5}) < 1.01f);
    CHECK(yard.log.back() == "muster: alarm");
    yard.sentry.send(Hit{9, {5, 0, 12}});
    yard.run(3);
    CHECK(yard.sentry.stateName() == "hurt");

    CHECK(!yard.brain().setVariable("alarm", std::numeric_limits<float>::infinity()));
    CHECK((yard.brain().variable("alarm") == 1 && yard.count("fault ") == 0));
    yard.brain().setVariable("alram", 1);
    yard.run(1);
    CHECK(yard.count("fault ") == 1);
}

TEST_CASE("a name that this agent lacks is reported, and its leaf fails") {
    Yard yard{salute()};
    yard.setTree(BehaviourTree::build({over(Kind::fallback, {act("Dogfight"), salute()})},
                                      {.actions = {"Dogfight"}, .gestures = {"salute"}}));
    yard.run(1);
    CHECK(yard.log == Log{"fault Dogfight", "gesture: its tree has started"});
}

TEST_CASE("a task waits for its own answer, and is halted by force or a new tree") {
    Yard yard{over(Kind::fallback, {{Kind::task, "shout"}, salute()})};
    yard.run(5);
    const std::uint32_t first = yard.ticket;
    yard.sentry.send(Hit{9, {5, 0, 12}});
    yard.run(3);
    CHECK((yard.count("halt") == 1 && yard.count("start shout") == 2));
    yard.sentry.send(TaskDone{first});
    yard.run(1);
    CHECK(yard.count("start shout") == 2);
    yard.sentry.send(TaskDone{yard.ticket});
    yard.run(1);
    CHECK(yard.count("start shout") == 3);
    yard.sentry.send(TaskDone{yard.ticket, false});
    yard.run(1);
    CHECK(yard.log.back() == "gesture: task shout failed");

    yard.setTree(BehaviourTree::build({{Kind::task, "shout"}}, Yard::vocabulary()));
    yard.run(1);
    yard.setTree(BehaviourTree::build({salute()}, Yard::vocabulary()));
    yard.run(1);
    CHECK(yard.count("halt") == 2);
}

TEST_CASE("it uses the nearest place that it can reach, follows the level, and frees it in death") {
    Yard yard{over(Kind::reactiveFallback, {sit(), salute()})};
    yard.sentry.body.position = {24, 0, 5};
    yard.scene.setAmenities(
        {{"bench", {27, 0, 5}}, {"bed", {23, 0, 5}}, {"bench", {18, 0, 5}, {0, 0, -1}}});
    yard.run(6);
    CHECK((yard.distanceTo({18, 0, 5}) < 0.16f && yard.sentry.intent().holdsPlace));
    CHECK(forwardOf(yard.sentry.body.rotation).z < -0.99f);
    yard.scene.setAmenities({{"bench", {18, 0, 5}}, {"bench", {18, 0, 9}}});
    yard.run(0.05f);
    CHECK(yard.sentry.intent().action == Sign::sit);
    yard.scene.setAmenities({{"bench", {27, 0, 5}}});
    yard.run(1);
    CHECK(yard.sentry.intent().action == Sign::salute);
    yard.scene.setAmenities({{"bench", {18, 0, 9}}});
    yard.run(9);
    CHECK((yard.sentry.intent().action == Sign::sit && yard.scene.state().claims.size() == 1));
    yard.sentry.send(Kill{});
    yard.run(0.2f);
    CHECK((yard.scene.state().claims.size() == 0 && yard.count("gave up") == 0));
}

TEST_CASE("leaves side by side share the body, and a goal out of reach is given up aloud") {
    Yard yard{over(Kind::fallback,
                   {over(Kind::parallel, {{Kind::goTo, "post"}, salute()}), {Kind::goTo, "home"}})};
    yard.brain().setPoint("post", glm::vec3(28, 0, 5));
    yard.run(5);
    CHECK((yard.sentry.intent().action == Sign::salute && yard.sentry.body.velocity.x > 1));
    yard.run(12);
    CHECK((yard.count("gave up") == 1 && yard.sentry.body.velocity.x < -1));
}

TEST_CASE("a Brain's needs and timers agree from 10 to 240 Hz") {
    for (const float hz : {10.f, 240.f}) {
        Yard yard{over(Kind::sequence,
                       {{.kind = Kind::gesture, .subject = "wave", .seconds = 29.9f}, salute()}),
                  {{.name = "thirst", .perSecond = 0.001f}}};
        yard.run(29.8f, hz);
        CHECK(yard.sentry.intent().gesture == Gesture::wave);
        yard.run(0.2f, hz);
        CHECK(yard.sentry.intent().action == Sign::salute);
        CHECK(yard.brain().variable("thirst").value_or(0) == doctest::Approx(0.03).epsilon(1e-5));
    }
}

TEST_CASE("a save made with a tree that has since changed loads, and restarts that tree") {
    const auto greetFor = [](float seconds) {
        return over(Kind::sequence,
                    {{.kind = Kind::gesture, .subject = "wave", .seconds = seconds}, salute()});
    };
    Yard first{greetFor(1), {{"mood"}}}, same{greetFor(1), {{"mood"}}},
        changed{greetFor(2), {{"new"}, {"mood"}}};
    first.brain().setVariable("mood", 3);
    first.run(2);
    for (Yard* yard : {&same, &changed}) {
        REQUIRE(load(*save(first.sentry), yard->sentry));
        yard->run(0.5f);
    }
    CHECK(same.sentry.intent().action == Sign::salute);
    CHECK(changed.sentry.intent().gesture == Gesture::wave);
    CHECK((changed.brain().variable("mood") == 3 && changed.count("fault ") == 0));
}

TEST_CASE("a branch's name in an event outlasts the agent") {
    Yard yard{{Kind::gesture, "wave", "a name of exactly thirty-one by"}};
    auto sentry = std::make_unique<Sentry>();
    std::string name;
    sentry->tick(yard.scene, 0.1f, [&](const StateChanged& change) {
        *sentry = Sentry{};
        name = change.to;
    });
    CHECK(name == "a name of exactly thirty-one by");
}

} // namespace test::brains
