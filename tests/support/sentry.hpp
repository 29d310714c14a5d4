#pragma once

#include <agents/biter.hpp>
#include <wits/host/scene.hpp>
#include <wits/policies/decide/brain.hpp>

#include <doctest/doctest.h>

namespace test {

/// A user's policy, which knows nothing of trees: it makes for a spot, if it has one.
struct Summons {
    std::optional<glm::vec3> spot{};

    void decide(const auto& /*context*/, const wits::Percept&, wits::Intent& intent) const {
        if (spot) intent.destination = wits::Destination{*spot, 2.f, 0.3f};
    }

    Summons publish() const { return *this; }
    void fields(auto&& field) { field("spot", spot, wits::Unit::point); }
};

/// One compiled type, which trees make into all sorts of characters.
using Sentry = example::Biter::With<Summons, wits::Brain>;

/// A Sentry at (5, 0, 5) in a yard of 30 by 20 m. The strip beyond x = 26 is walled off.
struct SentryYard {
    static wits::NavMesh mesh() {
        return *wits::NavMesh::fromGrid(30, 20, [](int x, int /*z*/) { return x != 25; });
    }

    static wits::TreeVocabulary vocabulary() {
        return wits::Brain::vocabularyOf(Sentry{}, {.points = {"post"},
                                                    .places = {"bench"},
                                                    .gestures = {"sit", "salute"},
                                                    .tasks = {"shout"}});
    }

    wits::Scene scene{mesh()};
    Sentry sentry{example::makeBiter({.id = 1, .body = {{5, 0, 5}}})};
    std::vector<wits::Target> others{};
    std::vector<std::string> log{}; ///< each new state with its reason, and the Brain's events
    std::uint32_t ticket = 0;       ///< of the last task
    int bites = 0;

    wits::Brain& brain() { return sentry.get<wits::Brain>(); }
    float distanceTo(const glm::vec3& spot) const {
        return wits::distance(sentry.body.position, spot);
    }

    void setTree(const wits::Result<wits::BehaviourTree>& tree) {
        REQUIRE_MESSAGE(tree, tree.error().message);
        scene.setTree(0, *tree);
    }

    void run(float seconds, float hz = 20) {
        for (long tick = std::lround(seconds * hz); tick > 0; --tick) {
            scene.update(others, 1 / hz);
            sentry.tick(scene, 1 / hz, [this](const auto& event) { this->note(event); });
        }
    }

private:
    void note(const auto& /*event*/) {}
    void note(const wits::BiteLanded& /*bite*/) { ++bites; }
    void note(const wits::GaveUp& /*trip*/) { log.emplace_back("gave up"); }
    void note(const wits::TaskHalted& /*task*/) { log.emplace_back("halt"); }
    void note(const wits::BrainFault& fault) {
        log.push_back("fault " + std::string(fault.subject));
    }

    void note(const wits::StateChanged& change) {
        log.push_back(std::string(change.to) + ": " + std::string(change.reason));
    }

    void note(const wits::TaskStarted& task) {
        log.push_back("start " + std::string(task.task));
        ticket = task.ticket;
    }
};

} // namespace test
