#include <wits/host/event_log.hpp>
#include <wits/host/lockstep.hpp>

#include <doctest/doctest.h>
#include <support/allocations.hpp>
#include <support/town.hpp>

#include <atomic>
#include <string>
#include <thread>
#include <tuple>

namespace test::threads {
using namespace wits;

constexpr float deltaTime = 1.f / 30;
constexpr std::size_t perKind = 40;
constexpr std::size_t perJob = 4;

using Log = EventLog<StateChanged, Fired, DoorUsed, BiteLanded>;

/// Every example agent in one scene, with a search budget, and a third of them thinking seldom.
struct Game {
    template <class... Agents>
    using Kinds = std::tuple<std::vector<Agents>...>;

    Town town{100};
    Scene scene = town.makeScene();
    Kinds<example::Fighter, example::Turret, example::Guard, example::Biter, example::Villager,
          example::Ace>
        kinds;
    std::vector<Target> targets;
    float time = 0.f;
    bool spreadsUpdate = false;

    Game() {
        std::uint64_t firstId = 0;
        forEachKind([&]<class Agent>(std::vector<Agent>& agents) {
            agents = town.populate<Agent>(perKind, firstId += perKind);
            for (Agent& agent : agents) agent.setThinkInterval(agent.id() % 3 == 0 ? 0.15f : 0.f);
        });
        scene.state().searchBudget.searchesPerFrame = 2;
    }

    void forEachKind(auto&& visit) {
        std::apply([&](auto&... agents) { (visit(agents), ...); }, kinds);
    }

    /// Its update runs each job on a thread of its own if `spreadsUpdate` is set.
    void beginFrame() {
        time += deltaTime;
        targets.clear();
        town.addFoes<example::Guard>(targets, time);
        town.addFoes<example::Fighter>(targets, time);
        town.addFoes<example::Ace>(targets, time);
        forEachKind([&](const auto& agents) { addAsTargets(agents, targets); });
        if (!spreadsUpdate) return scene.update(targets, deltaTime);
        scene.update(targets, deltaTime, [](std::size_t count, const auto& job) {
            std::vector<std::thread> threads;
            while (count-- > 0) threads.emplace_back(job, count);
            for (std::thread& thread : threads) thread.join();
        });
    }

    void runJob(std::size_t job, std::size_t thread, Log& log) {
        forEachKind([&](auto& agents) {
            tickRange(std::span(agents).subspan(job * perJob, perJob), scene.forThread(thread),
                      deltaTime, log.forThread(thread));
        });
    }

    std::uint64_t hash() {
        std::uint64_t sum = stateHash(scene.state());
        forEachKind([&](const auto& agents) { sum = stateHash(agents, sum); });
        return sum;
    }
};

struct Outcome {
    std::uint64_t state = 0;
    std::vector<std::string> events;
    std::size_t mostWaiting = 0;
    std::size_t allocations = 0; ///< after the first frame

    bool matches(const Outcome& other) const {
        return state == other.state && events == other.events;
    }

    bool mentions(const std::string& word) const {
        return std::any_of(events.begin(), events.end(),
                           [&](const std::string& event) { return event.ends_with(word); });
    }

    void takeEvents(Log& log) {
        const auto note = [&](std::uint64_t id, std::string_view what) {
            events.push_back(std::to_string(id).append(what));
        };
        log.deliver([&](std::uint64_t id, const StateChanged& change) { note(id, change.to); },
                    [&](std::uint64_t id, const Fired&) { note(id, "fired"); },
                    [&](std::uint64_t id, const DoorUsed&) { note(id, "door"); },
                    [&](std::uint64_t id, const BiteLanded&) { note(id, "bit"); });
    }
};

std::size_t allocationsOf(auto&& work) {
    const std::size_t before = allocationCount();
    work();
    return allocationCount() - before;
}

/// Threads take jobs as they come free, in an order that is shuffled unless the seed is 0.
Outcome play(Game& game, std::size_t threadCount, std::uint64_t seed, int frames = 240) {
    game.scene.setThreadCount(threadCount);
    Log log{threadCount};
    Random random{seed};
    std::vector<std::size_t> jobs;
    for (std::size_t job = 0; job < perKind / perJob; ++job) jobs.push_back(job);

    Outcome outcome;
    for (int frame = 0; frame < frames; ++frame) {
        for (auto i = static_cast<std::uint32_t>(jobs.size()); seed != 0 && i > 1; --i)
            std::swap(jobs[i - 1], jobs[random.below(i)]);
        std::atomic<std::size_t> allocations = allocationsOf([&] { game.beginFrame(); });
        std::atomic<std::size_t> next = 0;
        std::vector<std::thread> threads;
        for (std::size_t thread = 0; thread < threadCount; ++thread) {
            threads.emplace_back([&, thread] {
                // Relaxed, so that taking a job hides no race from ThreadSanitizer.
                for (std::size_t i = 0;
                     (i = next.fetch_add(1, std::memory_order_relaxed)) < jobs.size();) {
                    const std::size_t count =
                        allocationsOf([&] { game.runJob(jobs[i], thread, log); });
                    allocations.fetch_add(count, std::memory_order_relaxed);
                    std::this_thread::yield();
                }
            });
        }
        for (std::thread& thread : threads) thread.join();
        if (frame > 0) outcome.allocations += allocations;
        outcome.mostWaiting =
            greater(outcome.mostWaiting, game.scene.state().searchBudget.waiting());
        outcome.takeEvents(log);
    }
    outcome.state = game.hash();
    return outcome;
}

TEST_CASE("threads and tick order change no bit and no frame after the first allocates") {
    Game first;
    const Outcome expected = play(first, 1, 0);
    for (const char* word : {"fired", "door", "bit", "chase", "pursue", "move"}) {
        CHECK_MESSAGE(expected.mentions(word), std::string(word));
    }
    CHECK(expected.mostWaiting > 0);
    CHECK(expected.allocations == 0);

    for (const std::size_t threadCount : {1U, 2U, 8U}) {
        Game game;
        const Outcome outcome = play(game, threadCount, threadCount);
        CAPTURE(threadCount);
        CHECK(outcome.matches(expected));
        CHECK(outcome.allocations == 0);
    }
}

TEST_CASE("assigning the agents and the scene's state rolls a threaded game back") {
    Game game;
    play(game, 2, 1, 60);
    const auto agents = game.kinds;
    const SceneState state = game.scene.state();
    const float time = game.time;
    const Outcome expected = play(game, 2, 2, 60);

    game.kinds = agents;
    game.scene.state() = state;
    game.time = time;
    CHECK(play(game, 3, 3, 60).matches(expected));
}

TEST_CASE("an event log delivers by id and then as emitted and allocates nothing") {
    EventLog<int, char> log{2};
    std::string order;
    order.reserve(32);
    const std::size_t allocations = allocationsOf([&] {
        EventLog<int, char>::Writer& writer = log.forThread(0);
        writer.handlerFor(9)('c');
        log.forThread(1).handlerFor(4)('b');
        log.forThread(1).handlerFor(4)('a');
        log.forThread(0).handlerFor(2)('d');
        for (int round = 0; round < 2; ++round) {
            log.deliver(
                [&](std::uint64_t /*id*/, std::same_as<char> auto letter) { order += letter; });
        }
    });
    CHECK(order == "dbac");
    CHECK(allocations == 0);
}

TEST_CASE("an update that runs as jobs gives the same bits") {
    Game plain;
    Game spread;
    spread.spreadsUpdate = true;
    for (Game* game : {&plain, &spread})
        REQUIRE(static_cast<bool>(game->scene.setBlocker(1, Blocker::box({5, 0, 5}, {1, 1, 1}))));
    CHECK(play(spread, 1, 0, 90).matches(play(plain, 1, 0, 90)));
}

} // namespace test::threads
