// A whole frame of 10,000 mixed walkers, with blockers on the move and a search budget: its mean
// and its worst, on one thread and on two.

#include "stopwatch.hpp"

#include <support/streets.hpp>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <cstdio>

namespace {
using namespace wits;

constexpr float cityFrameTime = 1.f / 60;

class City {
public:
    City() {
        scene_.setThreadCount(2);
        scene_.state().searchBudget.searchesPerFrame = 100;
        for (std::uint64_t id = 0; id < crateCount; ++id) moveCrate(id);
    }

    /// Plays a frame on the threads of the arena that it is called in, and returns its
    /// milliseconds.
    double frame(float deltaTime) {
        targets_.clear();
        streets_.addFoes(targets_, time_ += deltaTime);
        const std::size_t foeCount = targets_.size();
        targets_.resize(foeCount + 10'000);
        return 1e-6 * bench::nanoseconds([&] {
                   forEachAgent([&](const auto& agent, std::size_t) {
                       targets_[foeCount + agent.id()] = agent.asTarget();
                   });
                   moveCrate(frames_++ % crateCount);
                   scene_.update(targets_, deltaTime, [](std::size_t count, const auto& job) {
                       tbb::parallel_for(std::size_t{0}, count, job);
                   });
                   forEachAgent([&](auto& agent, std::size_t thread) {
                       agent.tick(scene_.forThread(thread), deltaTime);
                   });
               });
    }

private:
    static constexpr std::uint64_t crateCount = 200;

    void moveCrate(std::uint64_t id) {
        (void)scene_.setBlocker(id, Blocker::box(streets_.drawPlace(random_), {0.5f, 1, 0.5f}));
    }

    void forEachAgent(const auto& visit) {
        const auto visitAll = [&](auto& agents) {
            tbb::parallel_for(
                tbb::blocked_range<std::size_t>(0, agents.size(), 64), [&](const auto& range) {
                    const auto thread = std::size_t(tbb::this_task_arena::current_thread_index());
                    for (std::size_t i = range.begin(); i < range.end(); ++i)
                        visit(agents[i], thread);
                });
        };
        visitAll(guards_);
        visitAll(biters_);
        visitAll(walkers_);
    }

    test::Streets streets_{22};
    Scene scene_{streets_.mesh()};
    std::vector<example::Guard> guards_ = streets_.populate<example::Guard>(4000);
    std::vector<example::Biter> biters_ = streets_.populate<example::Biter>(2000, 4000);
    std::vector<test::Pedestrian> walkers_ = streets_.populate<test::Pedestrian>(4000, 6000);
    std::vector<Target> targets_;
    Random random_;
    std::uint64_t frames_ = 0;
    float time_ = 0.f;
};

/// The same 180 frames three times over, each at its quickest, so that the worst is the library's
/// and not the machine's.
std::vector<double> framesOn(int threadCount, const City& start) {
    std::vector<double> quickest(180, 1e18);
    tbb::task_arena{threadCount}.execute([&] {
        for (int round = 0; round < 3; ++round) {
            City city = start;
            city.frame(cityFrameTime); // a copy makes its room anew
            for (double& cost : quickest) cost = std::min(cost, city.frame(cityFrameTime));
        }
    });
    return quickest;
}

} // namespace

int main() {
    City city;
    tbb::task_arena{2}.execute([&] {
        for (int frame = 0; frame < 200; ++frame) city.frame(0.05f);
    });
    const std::vector<double> one = framesOn(1, city);
    const std::vector<double> two = framesOn(2, city);
    for (const std::vector<double>* frames : {&one, &two}) {
        std::printf("| 10,000 mixed walkers with moving blockers, %s: mean, 99th percentile and "
                    "worst frame | %.1f, %.1f, %.1f ms; %.2f times one thread |\n",
                    frames == &one ? "one thread" : "two threads", bench::mean(*frames),
                    bench::percentile(*frames, 99), bench::percentile(*frames, 100),
                    bench::mean(one) / bench::mean(*frames));
    }
}
