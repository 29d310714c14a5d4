#pragma once

#include "townsperson.hpp"

namespace example {

/// The tree of townsperson.json, for a game that reads no files: `scene.setTree(0, townDay())`.
inline wits::BehaviourTree townDay() {
    using Node = wits::TreeNode;
    using Kind = Node::Kind;
    const auto over = [](Kind kind, std::vector<Node> children) {
        return Node{.kind = kind, .children = std::move(children)};
    };
    const auto call = [](const char* subtree) { return Node{Kind::subtree, subtree}; };
    const auto use = [](const char* place, const char* name, const char* gesture) {
        return Node{.kind = Kind::use, .subject = place, .name = name, .holding = gesture};
    };
    const auto during = [&](float from, float to, const Node& plan) {
        const Node hours{.kind = Kind::check, .subject = "hour", .atLeast = from, .below = to};
        return over(Kind::reactiveSequence, {hours, plan});
    };
    const auto orHome = [&](const Node& plan) {
        return over(Kind::reactiveFallback, {plan, call("home")});
    };
    const auto unhurried = [&](const Node& plan) {
        return over(Kind::sequence, {call("dawdle"), plan});
    };
    const auto toMeet = [&](const char* need, Node visit) {
        visit.seconds = 10;
        visit.upTo = 20;
        return Node{.kind = Kind::sequence,
                    .scores = {{need, {.from = 0.2f}}},
                    .children = {visit, {Kind::set, need}}};
    };

    Node bed = use("bed", "bed", "sleep");
    Node work = use("workbench", "work", "work");
    Node tavern = use("stool", "tavern", "drink");
    bed.closestTo = work.closestTo = "home";
    tavern.weight = 0.3f;
    tavern.seconds = 20;
    tavern.upTo = 40;
    const Node leisure{.kind = Kind::utility,
                       .inertia = 1,
                       .children = {toMeet("hunger", use("stall", "market", "eat")),
                                    toMeet("tiredness", use("bench", "bench", "sit")), tavern}};
    const Node routine{Kind::action, "Routine"};
    const Node home = over(Kind::sequence, {over(Kind::succeed, {{Kind::goTo, "home", "goHome"}}),
                                            over(Kind::repeat, {over(Kind::succeed, {routine})})});
    const Node greet = over(Kind::reactiveSequence, {{Kind::check, "Routine.isGreeting"}, routine});

    const wits::TreeDefinition day{
        .root = over(Kind::reactiveFallback,
                     {Node{Kind::action, "RunAway"}, greet, during(22, 6, unhurried(orHome(bed))),
                      during(8, 12, call("work")), during(12, 14, call("leisure")),
                      during(14, 18, call("work")), during(18, 22, call("leisure")), call("home")}),
        .subtrees = {{"dawdle", {.kind = Kind::wait, .name = "dawdle", .upTo = 6}},
                     {"home", home},
                     {"work", unhurried(orHome(work))},
                     {"leisure", unhurried(over(Kind::repeat, {orHome(leisure)}))}},
        .variables = {{.name = "hunger", .spread = 0.6f, .perHour = 0.1f},
                      {.name = "tiredness", .spread = 0.6f, .perHour = 0.05f}}};
    return *wits::BehaviourTree::build(day, townVocabulary());
}

} // namespace example
