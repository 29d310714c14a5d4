#include <support/yard.hpp>

#include <wits/policies/act/walk.hpp>
#include <wits/policies/steer/follow_path.hpp>
#include <wits/policies/steer/use_links.hpp>

namespace test::use_links {
using namespace wits;

using Climber = Agent<Errand, FollowPath, UseLinks, Walk>;

const glm::vec3 below{1, 0, 2};
const glm::vec3 above{9, 3, 2};
const glm::vec3 foot{3.8f, 0, 2};
const glm::vec3 top{5.2f, 3, 2};

NavMesh ledge(const Link& link) {
    return meshOfSlabs({{0, 0, 4, 4, 0}, {5, 0, 10, 4, 3}}, {.links = {link}});
}

Climber climber(const glm::vec3& from, const glm::vec3& to) {
    Climber agent{{.body = {.position = from}}};
    agent.get<Errand>().destination.position = to;
    return agent;
}

/// Returns the seconds spent on the link.
double cross(int hz, const NavMesh& mesh, const glm::vec3& from, const glm::vec3& to) {
    Yard yard{hz, mesh};
    auto entered = yard.diary<LinkEntered>();
    auto left = yard.diary<LinkLeft>();
    auto placed = yard.diary<PlacedOnMesh>();
    Climber agent = climber(from, to);
    while (yard.runsUntil(8)) {
        const glm::vec3 before = agent.body.position;
        yard.tick(agent, entered, left, placed);
        const glm::vec3 now = agent.body.position;
        CHECK(distance(before, now) < 12.1f * yard.clock.deltaTime);
        CHECK((now.x < 5.01f || now.y > 2.9f)); // never inside the ledge
    }
    CHECK(distance(agent.body.position, to) < 0.01f);
    CHECK(placed.events.empty());
    REQUIRE(entered.events.size() == 1);
    REQUIRE(left.events.size() == 1);
    CHECK(left.events[0].crossed);
    return left.times[0] - entered.times[0];
}

TEST_CASE("ladders and jumps and drops are crossed in the same time at any frame rate") {
    const NavMesh ladder = ledge({foot, top, LinkKind::ladder});
    const NavMesh jump = ledge({foot, top, LinkKind::jump});
    const NavMesh drop = ledge({top, foot, LinkKind::drop, false});
    for (const int hz : frameRates) {
        CHECK(std::abs(cross(hz, ladder, below, above) - 4.4 / 1.5) < 0.11);
        CHECK(std::abs(cross(hz, ladder, above, below) - 4.4 / 1.5) < 0.11);
        CHECK(std::abs(cross(hz, jump, below, above) - distance(foot, top) / 4) < 0.11);
        CHECK(std::abs(cross(hz, drop, above, below) - distance(foot, top) / 4) < 0.11);
    }
}

TEST_CASE("a drop cannot be climbed and an agent without UseLinks takes no link") {
    Yard yard{30, ledge({top, foot, LinkKind::drop, false})};
    Climber agent = climber(below, above);
    CHECK(yard.runUntilProgress(Progress::unreachable, agent, 5));
    Agent<Errand, FollowPath, Walk> plain{{.body = {.position = above}}};
    plain.get<Errand>().destination.position = below;
    CHECK(yard.runUntilProgress(Progress::unreachable, plain, 5));
}

TEST_CASE("a link hands control to the host until it is finished") {
    Yard yard{60, ledge({foot, top, LinkKind::ladder})};
    auto entered = yard.diary<LinkEntered>();
    Climber agent = climber(below, above);
    agent.get<UseLinks>().config.byHost = true;
    agent.send(FinishLink{}); // means nothing yet
    yard.run(agent, 3, entered);
    REQUIRE(entered.events.size() == 1);
    CHECK(entered.events[0].kind == LinkKind::ladder);
    CHECK(distance(entered.events[0].to, top) < 0.01f);

    const glm::vec3 halfway{4.5f, 1.5f, 2};
    agent.body.position = halfway;
    CHECK_FALSE(yard.runUntilProgress(Progress::stuck, agent, 8));
    CHECK(agent.body.position == halfway);
    agent.body.position = top;
    agent.send(FinishLink{});
    CHECK(yard.runUntilProgress(Progress::arrived, agent, 2.5));
}

TEST_CASE("an agent finishes a ladder before it turns back but a teleport ends the climb") {
    Yard yard{60, ledge({foot, top, LinkKind::ladder})};
    auto left = yard.diary<LinkLeft>();
    Climber agent = climber(below, above);
    const auto isHalfway = [&] { return std::abs(agent.body.position.y - 1.5f) < 0.1f; };
    REQUIRE(yard.runUntil(isHalfway, agent, 4));
    agent.get<Errand>().destination.position = below;
    yard.run(agent, 2.5, left);
    REQUIRE(yard.runUntil(isHalfway, agent, 4, left));
    agent.body.position = {1, 0, 0.5f};
    yard.run(agent, 1.5, left);
    CHECK(agent.intent().progress == Progress::arrived);
    REQUIRE(left.events.size() == 2);
    CHECK(left.events[0].crossed);
    CHECK_FALSE(left.events[1].crossed);
}

} // namespace test::use_links
