// What each example agent costs in a small and a large town, on one thread and on two. A frame is
// the Scene's update and every tick. All agents but villagers are targets as well.

#include "stopwatch.hpp"

#include <wits/host/event_log.hpp>

#include <benchmark/benchmark.h>
#include <support/town.hpp>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdio>
#include <string_view>

namespace {
using namespace wits;

constexpr float frameTime = 1.f / 60;

template <class Agent>
class Game {
public:
    /// Starts two seconds in, when all have found something to do.
    explicit Game(std::size_t count)
        : town_(count), scene_(usesMesh ? town_.makeScene() : Scene{}),
          agents_(town_.populate<Agent>(count)), log_(2, count) {
        scene_.setThreadCount(2);
        for (int i = 0; i < 10; ++i) frame(2, 0.2f);
    }

    /// Plays a frame, and returns the nanoseconds for each agent.
    double frame(int threadCount, float deltaTime = frameTime) {
        time_ += deltaTime;
        targets_.clear();
        if constexpr (!std::is_same_v<Agent, example::Villager>) {
            town_.addFoes<Agent>(targets_, time_);
            test::addAsTargets(agents_, targets_);
        }
        const double spent = bench::nanoseconds([&] {
            scene_.update(targets_, deltaTime);
            if (threadCount == 1)
                tickRange(std::span(agents_), scene_.forThread(0), deltaTime, log_.forThread(0));
            else arena_.execute([&] { tickInParallel(deltaTime); });
            log_.deliver([&](std::uint64_t /*id*/, const StateChanged& /*event*/) { ++changes_; });
        });
        return spent / static_cast<double>(agents_.size());
    }

    /// Puts neighbours in the town side by side in memory, as spawning area by area does.
    void sortByPlace() {
        const float side = test::Town::blockSide * (std::is_same_v<Agent, example::Ace> ? 100 : 1);
        const auto key = [&](const Agent& agent) {
            const glm::vec2 ground = toGround(agent.body.position);
            return std::pair{std::floor(ground.y / side), ground.x};
        };
        std::sort(agents_.begin(), agents_.end(),
                  [&](auto& a, auto& b) { return key(a) < key(b); });
    }

    void setThinkInterval(float interval) {
        for (Agent& agent : agents_) agent.setThinkInterval(interval);
    }

private:
    static constexpr bool usesMesh =
        std::is_same_v<Agent, example::Guard> || std::is_same_v<Agent, example::Biter>;

    void tickInParallel(float deltaTime) {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, agents_.size(), 128), [&](auto range) {
            const auto thread =
                static_cast<std::size_t>(tbb::this_task_arena::current_thread_index());
            tickRange(std::span(agents_).subspan(range.begin(), range.size()),
                      scene_.forThread(thread), deltaTime, log_.forThread(thread));
        });
    }

    test::Town town_;
    Scene scene_;
    std::vector<Agent> agents_;
    EventLog<StateChanged> log_;
    std::vector<Target> targets_;
    tbb::task_arena arena_{2};
    std::size_t changes_ = 0;
    float time_ = 0.f;
};

struct Costs {
    double few = 0.0;
    double many = 0.0;
    double speedUp = 0.0; ///< of two threads over one, for the many
};

/// The mean of some frames in a row, after one that fills the cache and wakes the other thread.
double steadyCost(auto& game, int threadCount) {
    constexpr int frames = 3;
    game.frame(threadCount);
    double total = 0.0;
    for (int i = 0; i < frames; ++i) total += game.frame(threadCount);
    return total / frames;
}

Costs compare(auto& small, auto& large) {
    std::vector<double> few;
    std::vector<double> many;
    std::vector<double> speedUps;
    for (int round = 0; round < 5; ++round) {
        few.push_back((steadyCost(small, 1) + steadyCost(small, 1)) / 2);
        many.push_back(steadyCost(large, 1));
        speedUps.push_back(many.back() / steadyCost(large, 2));
    }
    return {bench::median(few), bench::median(many), bench::median(speedUps)};
}

template <class Agent>
void measure(std::string_view name, std::string_view only) {
    if (!only.empty() && only != name) return;
    Game<Agent> small{1'000};
    Game<Agent> large{100'000};
    const Costs shuffled = compare(small, large);
    small.sortByPlace();
    large.sortByPlace();
    const Costs sorted = compare(small, large);
    large.setThinkInterval(0.2f);
    const double seldom = steadyCost(large, 1);

    const char* agent = name.data();
    for (const auto& [order, costs] :
         {std::pair{"random order", shuffled}, {"order of place", sorted}}) {
        std::printf("| %s in %s: ns a tick at 1,000 and 100,000; two threads | %.0f, %.0f (%.2f "
                    "times); %.2f times one |\n",
                    agent, order, costs.few, costs.many, costs.many / costs.few, costs.speedUp);
    }
    std::printf("| %s: `sizeof`; ns a tick when thinking at 5 Hz | %zu bytes; %.0f |\n", agent,
                sizeof(Agent), seldom);
    std::fflush(stdout);
}

/// Two virtual processors may be halves of one core. This is what they give to plain arithmetic.
void measureMachine() {
    const auto work = [](int /*job*/) {
        glm::quat rotation = identityRotation();
        const glm::quat turn = rotationAbout(upAxis(), 0.01f);
        for (int i = 0; i < 10'000; ++i) rotation = normalized(composed(rotation, turn));
        benchmark::DoNotOptimize(rotation);
    };
    const auto timeOn = [&](int threadCount) {
        tbb::task_arena arena{threadCount};
        return bench::nanoseconds(
            [&] { arena.execute([&] { tbb::parallel_for(0, 1000, work); }); });
    };
    std::vector<double> speedUps(9);
    for (double& speedUp : speedUps) speedUp = timeOn(1) / timeOn(2);
    std::printf("| Plain arithmetic on two threads | %.2f times one |\n", bench::median(speedUps));
}

} // namespace

/// An argument, such as Guard, picks one agent.
int main(int argumentCount, char** arguments) {
    const std::string_view only = argumentCount > 1 ? arguments[1] : "";
    measure<example::Fighter>("Fighter", only);
    measure<example::Turret>("Turret", only);
    measure<example::Guard>("Guard", only);
    measure<example::Biter>("Biter", only);
    measure<example::Villager>("Villager", only);
    measure<example::Ace>("Ace", only);
    measureMachine();
}
