// A rebuild and one nearest query per point, beside nanoflann. Every round has new points, so that
// the processor cannot learn either side's branches.

#include "stopwatch.hpp"

#include <wits/search/target_index.hpp>

#include <nanoflann.hpp>
#include <support/point_clouds.hpp>

#include <cstdio>
#include <cstdlib>

namespace {
using namespace wits;
using test::Spread;

struct Cloud {
    std::vector<std::array<float, 3>> points;

    std::size_t kdtree_get_point_count() const { return points.size(); }
    float kdtree_get_pt(std::size_t index, std::size_t axis) const { return points[index][axis]; }
    bool kdtree_get_bbox(auto& /*box*/) const { return false; }
};

using Tree =
    nanoflann::KDTreeSingleIndexAdaptor<nanoflann::L2_Simple_Adaptor<float, Cloud>, Cloud, 3>;

/// Queries come from new points of the same spread, or from each target, for its nearest other.
enum class Askers { strangers, targets };

struct Round {
    std::vector<Target> targets;
    std::vector<Target> askers;
    std::vector<float> squares; ///< to each answer
};

Round makeRound(Spread spread, std::size_t count, Askers askers, Random& random) {
    Round round{test::spreadTargets(spread, count, random), {}, std::vector<float>(count)};
    round.askers =
        askers == Askers::targets ? round.targets : test::spreadTargets(spread, count, random);
    for (auto i = static_cast<std::uint32_t>(count); i > 1; --i) {
        std::swap(round.askers[i - 1], round.askers[random.below(i)]);
    }
    return round;
}

/// As for nanoflann, the timed work ends with knowing which point is nearest.
double timeIndex(TargetIndex& index, Round& round) {
    std::vector<const Target*> answers(round.askers.size());
    const double spent = bench::nanoseconds([&] {
        index.rebuild(round.targets);
        auto answer = answers.begin();
        for (const Target& asker : round.askers) {
            *answer++ = index.nearest(asker.position, {.ownId = asker.id});
        }
    });
    for (std::size_t i = 0; i < answers.size(); ++i) {
        const glm::vec3& from = round.askers[i].position;
        round.squares[i] =
            answers[i] != nullptr ? lengthSquared(answers[i]->position - from) : -1.f;
    }
    return spent;
}

/// Kept from round to round, as the index is. nanoflann keeps its list of indices, but has no way
/// to keep its pool of nodes.
struct Peer {
    Cloud cloud;
    Tree tree{3, cloud, nanoflann::KDTreeSingleIndexAdaptorParams{10}};
};

double timeNanoflann(Peer& peer, Round& round, Askers askers) {
    auto& cloud = peer.cloud;
    Tree& tree = peer.tree;
    cloud.points.clear();
    for (const Target& target : round.targets) {
        cloud.points.push_back({target.position.x, target.position.y, target.position.z});
    }
    const std::size_t wanted = askers == Askers::targets ? 2 : 1;
    return bench::nanoseconds([&] {
        tree.buildIndex();
        float* square = round.squares.data();
        for (const Target& asker : round.askers) {
            const float from[] = {asker.position.x, asker.position.y, asker.position.z};
            std::uint32_t found[2]{};
            float squares[2]{};
            tree.knnSearch(from, wanted, found, squares);
            *square++ = squares[wanted - 1];
        }
    });
}

void require(bool holds, const char* complaint) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", complaint);
    std::exit(1);
}

void compareWithBruteForce(const TargetIndex& index, const Round& round) {
    for (const Target& asker : std::span(round.askers).first(100)) {
        const TargetFilter filter{.ownId = asker.id};
        require(index.nearest(asker.position, filter) ==
                    nearestTarget(index.all(), asker.position, filter),
                "the index disagrees with brute force");
    }
}

void compare(const char* name, Spread spread, Askers askers) {
    Random random{1};
    TargetIndex index;
    Peer peer;
    std::printf("| Index, %s, %s: times nanoflann at 1,000, 10,000 and 100,000 (at the 99th "
                "percentile, in the worst round) |",
                name,
                askers == Askers::targets ? "each point's nearest other" : "queries at new points");
    for (const std::size_t count : {1'000U, 10'000U, 100'000U}) {
        std::vector<double> ours;
        std::vector<double> theirs;
        for (std::size_t i = 0; i < 10 + 1'000'000 / count; ++i) {
            Round round = makeRound(spread, count, askers, random);
            ours.push_back(timeIndex(index, round) / static_cast<double>(count));
            const std::vector<float> answers = round.squares;
            theirs.push_back(timeNanoflann(peer, round, askers) / static_cast<double>(count));
            require(answers == round.squares, "the index disagrees with nanoflann");
            if (i == 0) compareWithBruteForce(index, round);
        }
        const auto ratioAt = [&](std::size_t percent) {
            return bench::percentile(theirs, percent) / bench::percentile(ours, percent);
        };
        std::printf("%s %.1f (%.1f, %.1f)", count == 1'000 ? "" : ",", ratioAt(50), ratioAt(99),
                    ratioAt(100));
    }
    std::printf(" |\n");
}

void reportGrowth(const char* name, Spread spread) {
    Random random{1};
    TargetIndex index;
    const auto cost = [&](std::size_t count) {
        std::vector<double> times;
        for (int i = 0; i < 3; ++i) {
            Round round = makeRound(spread, count, Askers::targets, random);
            times.push_back(timeIndex(index, round) / static_cast<double>(count));
        }
        return bench::undisturbed(times);
    };
    const double few = cost(1'000);
    std::printf("| Index, %s: ns a point at 1,000 and 100,000 | %.0f, %.0f |\n", name, few,
                cost(100'000));
}

/// Two armies a kilometre apart, in which every soldier looks for the nearest enemy.
void reportArmies() {
    Random random{1};
    TargetIndex index;
    const auto cost = [&](std::size_t count) {
        std::vector<Target> soldiers = test::spreadTargets(Spread::flat, count, random);
        for (Target& soldier : soldiers) {
            soldier.team = random.below(2);
            soldier.position.x += 2000.f * static_cast<float>(soldier.team);
        }
        index.rebuild(soldiers);
        return bench::nanoseconds([&] {
                   index.rebuild(soldiers);
                   for (const Target& soldier : soldiers) {
                       const TargetFilter enemies{.allegiance = Allegiance::hostile,
                                                  .team = soldier.team};
                       require(index.nearest(soldier.position, enemies) != nullptr,
                               "no enemy was found");
                   }
               }) /
               static_cast<double>(count);
    };
    const double few = cost(1'000);
    std::printf("| Index, two armies 1 km apart: ns a point at 1,000 and 100,000 | %.0f, %.0f |\n",
                few, cost(100'000));
}

void reportAll() {
    for (const Askers askers : {Askers::strangers, Askers::targets}) {
        compare("even in a cube", Spread::even, askers);
        compare("16 tight clusters", Spread::clusters, askers);
    }
    compare("flat", Spread::flat, Askers::targets);
    reportGrowth("all on one spot", Spread::oneSpot);
    reportGrowth("one a billion metres away", Spread::outlier);
    reportGrowth("a third NaN", Spread::withNaN);
    reportArmies();
}

} // namespace

int main() {
    try {
        reportAll();
    } catch (const std::exception& error) {
        require(false, error.what());
    }
}
