#pragma once

#include <support/clock.hpp>

#include <wits/agent/agent.hpp>
#include <wits/host/scene.hpp>
#include <wits/nav/mesh_navigator.hpp>

#include <doctest/doctest.h>

#include <string>
#include <vector>

namespace test {

/// Floor that runs between two values of x, from the height and z of `a` to those of `b`.
struct Strip {
    float fromX = 0.f;
    float toX = 0.f;
    glm::vec3 a{0.f};
    glm::vec3 b{0.f};
};

inline wits::NavMesh meshOfStrips(const std::vector<Strip>& strips,
                                  const wits::MeshOptions& options = {}) {
    std::vector<glm::vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (const auto& [fromX, toX, a, b] : strips) {
        const auto first = static_cast<std::uint32_t>(vertices.size());
        vertices.insert(vertices.end(),
                        {{fromX, a.y, a.z}, {toX, a.y, a.z}, {toX, b.y, b.z}, {fromX, b.y, b.z}});
        indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
    }
    auto mesh = wits::NavMesh::fromTriangles(vertices, indices, options);
    REQUIRE_MESSAGE(static_cast<bool>(mesh), mesh.error().message);
    return *mesh;
}

/// A level rectangle of floor.
struct Slab {
    float fromX = 0.f;
    float fromZ = 0.f;
    float toX = 0.f;
    float toZ = 0.f;
    float height = 0.f;
};

inline wits::NavMesh meshOfSlabs(const std::vector<Slab>& slabs,
                                 const wits::MeshOptions& options = {}) {
    std::vector<Strip> strips;
    strips.reserve(slabs.size());
    for (const auto& [fromX, fromZ, toX, toZ, height] : slabs)
        strips.push_back({fromX, toX, {0, height, fromZ}, {0, height, toZ}});
    return meshOfStrips(strips, options);
}

/// Sends its agent to one place.
struct Errand {
    wits::Destination destination{.speed = 2.f};
    void decide(const auto& /*context*/, const wits::Percept&, wits::Intent& intent) const {
        intent.destination = destination;
    }
};

/// Every event of one type, with its time.
template <class Event>
struct Diary {
    const Clock* clock = nullptr;
    std::vector<Event> events{};
    std::vector<double> times{};

    void operator()(const Event& event) {
        events.push_back(event);
        times.push_back(clock->time);
    }
};

/// A host loop: `while (yard.runsUntil(5)) yard.tick(agent);`
struct Yard {
    Clock clock;
    wits::Scene scene;
    std::vector<wits::Target> targets;

    explicit Yard(int hz) : clock{hz} {}
    Yard(int hz, const wits::NavMesh& mesh) : clock{hz}, scene{mesh} {}

    bool runsUntil(double end) {
        if (!clock.runsUntil(end)) return false;
        for (wits::Target& target : targets) target.position += target.velocity * clock.deltaTime;
        scene.update(targets, clock.deltaTime);
        return true;
    }

    void tick(auto& agent, auto&... handlers) { agent.tick(scene, clock.deltaTime, handlers...); }

    void run(auto& agent, double seconds, auto&... handlers) {
        for (const double end = clock.time + seconds; runsUntil(end);) tick(agent, handlers...);
    }

    /// Runs until `isDone()` or for at most `seconds`, and says which.
    bool runUntil(auto&& isDone, auto& agent, double seconds, auto&... handlers) {
        for (const double end = clock.time + seconds; !isDone() && runsUntil(end);) {
            tick(agent, handlers...);
        }
        return isDone();
    }

    bool runUntilState(std::string_view state, auto& agent, double seconds, auto&... handlers) {
        return runUntil([&] { return agent.stateName() == state; }, agent, seconds, handlers...);
    }

    bool runUntilProgress(wits::Progress progress, auto& agent, double seconds, auto&... handlers) {
        const auto isDone = [&] { return agent.intent().progress == progress; };
        return runUntil(isDone, agent, seconds, handlers...);
    }

    template <class Event>
    Diary<Event> diary() const {
        return {&clock};
    }
};

/// Keeps the labels that an agent draws, and counts its lines.
struct Sketch {
    std::string labels{};
    std::array<int, 8> lines{};

    void line(const glm::vec3&, const glm::vec3&, wits::Mark mark) {
        ++lines.at(static_cast<std::size_t>(mark));
    }
    void label(const glm::vec3&, std::string_view text, wits::Mark) { labels += text; }
    int linesOf(wits::Mark mark) const { return lines.at(static_cast<std::size_t>(mark)); }
};

} // namespace test
