// Walkers on iron-harvest beside DetourCrowd: all after one moving target, and each to its own
// goal. Both start from the same points and take turns frame by frame. Usage: bench_crowd [COUNT
// SECONDS]

#include "detour_tile.hpp"
#include "stopwatch.hpp"

#include <wits/host/obj.hpp>
#include <wits/nav/path_finder.hpp>
#include <wits/steering/polyline.hpp>

#include <DetourCrowd.h>
#include <policies/steer/throng.hpp>

#include <cstdio>
#include <fstream>
#include <memory>

namespace {
using namespace wits;

constexpr int hz = 30;
constexpr float deltaTime = 1.f / hz;
constexpr float radius = 0.3f;
constexpr float chaseSpeed = 3.5f;
constexpr float quarrySpeed = 3.f;

/// Like Detour's agents, it is told its goal by the host.
struct Chase {
    Destination goal{};

    void decide(const auto& /*context*/, const Percept& /*percept*/, Intent& intent) const {
        intent.destination = goal;
    }
};

/// One for each walker, or one for all, which moves.
using Goals = std::vector<glm::vec3>;

class OurCrowd {
public:
    OurCrowd(const NavMesh& mesh, const std::vector<glm::vec3>& starts) : scene_(mesh) {
        for (const glm::vec3& start : starts) {
            chasers_.emplace_back(Spawn{.id = chasers_.size(), .body = {start}});
        }
    }

    void tick(const Goals& goals) {
        targets_.clear();
        const auto sharedId = goals.size() == 1 ? std::optional{chasers_.size()} : std::nullopt;
        for (Chaser& each : chasers_) {
            each.get<Chase>().goal = {goals[sharedId ? 0 : each.id()], chaseSpeed, radius,
                                      sharedId};
            targets_.push_back(each.asTarget());
        }
        scene_.update(targets_, deltaTime);
        for (Chaser& each : chasers_) each.tick(scene_, deltaTime);
    }

    glm::vec3 position(std::size_t i) const { return chasers_[i].body.position; }

    bool hasRoute(std::size_t i) const {
        return !chasers_[i].get<FollowPath>().publish().corners.empty();
    }

private:
    using Chaser = Agent<Chase, FollowPath, AvoidCrowd, Walk>;

    Scene scene_;
    std::vector<Chaser> chasers_;
    std::vector<Target> targets_;
};

/// With the agent settings of Recast's demo, separation on, and the avoidance settings that `init`
/// gives.
class DetoursCrowd {
public:
    DetoursCrowd(dtNavMesh* mesh, const std::vector<glm::vec3>& starts) {
        if (!crowd_->init(int(starts.size()), radius, mesh)) std::abort();
        dtCrowdAgentParams params{};
        params.radius = radius;
        params.height = 2;
        params.maxAcceleration = MotorLimits{}.acceleration;
        params.maxSpeed = chaseSpeed;
        params.collisionQueryRange = 12 * radius;
        params.pathOptimizationRange = 30 * radius;
        params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                             DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO | DT_CROWD_SEPARATION;
        params.separationWeight = 2;
        for (const glm::vec3& start : starts) crowd_->addAgent(&start.x, &params);
    }

    /// Each agent is told a fixed goal once, and a moving one twice a second, in turns.
    void tick(const Goals& goals) {
        const int stride = frame_ == 0 ? 1 : hz / 2;
        dtPolyRef polygon = 0;
        float goal[3]{};
        for (int i = frame_ % stride;
             i < crowd_->getAgentCount() && (frame_ == 0 || goals.size() == 1); i += stride) {
            if (polygon == 0 || goals.size() > 1)
                crowd_->getNavMeshQuery()->findNearestPoly(&goals[std::size_t(i) % goals.size()].x,
                                                           crowd_->getQueryHalfExtents(),
                                                           crowd_->getFilter(0), &polygon, goal);
            crowd_->requestMoveTarget(i, polygon, goal);
        }
        ++frame_;
        crowd_->update(deltaTime, nullptr);
    }

    glm::vec3 position(std::size_t i) const {
        const float* at = crowd_->getAgent(int(i))->npos;
        return {at[0], at[1], at[2]};
    }

    bool hasRoute(std::size_t i) const { return crowd_->getAgent(int(i))->ncorners > 0; }

private:
    std::unique_ptr<dtCrowd> crowd_ = std::make_unique<dtCrowd>();
    int frame_ = 0;
};

/// What is measured of either crowd.
struct Tally {
    double routed = 0;   ///< agent-ticks with a corner to walk to
    double overlaps = 0; ///< pair-ticks overlapping by more than 10%
    std::vector<glm::vec3> positions;
    std::vector<double> frames{}; ///< ms

    void step(auto& crowd, const Goals& goals) {
        frames.push_back(bench::nanoseconds([&] { crowd.tick(goals); }) / 1e6);
        for (std::size_t i = 0; i < positions.size(); ++i) {
            positions[i] = crowd.position(i);
            routed += crowd.hasRoute(i) ? 1 : 0;
        }
        test::forEachOverlap(positions, [&](float share) { overlaps += share > 0.1f ? 1 : 0; });
    }
};

double meanWayTo(const Goals& goals, const std::vector<glm::vec3>& points, const NavMesh& mesh) {
    PathFinder finder{mesh};
    double total = 0;
    for (std::size_t i = 0; i < points.size(); ++i)
        total += double(finder.find(points[i], goals[i % goals.size()]).length);
    return total / double(points.size());
}

/// Spread evenly over the ground that can be walked to from `origin`, with none touching.
std::vector<glm::vec3> scatter(const NavMesh& mesh, const glm::vec3& origin, std::size_t count) {
    MeshNavigator navigator{mesh};
    PathFinder finder{mesh};
    Random random{count};
    std::vector<glm::vec3> points;
    while (points.size() < count) {
        const glm::vec3 point{random.between(-100, 100), 0, random.between(-105, 105)};
        const auto touches = [&](const glm::vec3& other) {
            return isShorterThan(other - point, 3 * radius);
        };
        if (navigator.nearest({point}, 1e-4f) &&
            std::none_of(points.begin(), points.end(), touches) &&
            finder.find(origin, point).status == PathStatus::complete) {
            points.push_back(point);
        }
    }
    return points;
}

void report(const char* name, const Tally& ours, const Tally& theirs,
            const std::array<double, 3>& ways) {
    const auto ticks = double(ours.frames.size());
    const std::size_t count = ours.positions.size();
    std::printf("| Crowd of %zu %s: mean, 99th percentile and worst tick | %.2f, %.1f, %.1f ms: "
                "%.1f times as fast as DetourCrowd (%.2f, %.1f, %.1f) |\n",
                count, name, bench::mean(ours.frames), bench::percentile(ours.frames, 99),
                bench::percentile(ours.frames, 100),
                bench::mean(theirs.frames) / bench::mean(ours.frames), bench::mean(theirs.frames),
                bench::percentile(theirs.frames, 99), bench::percentile(theirs.frames, 100));
    std::printf("| The same: way left of %.1f m; ticks with a route; pairs overlapping by a tenth "
                "| %.1f m, %.0f%%, %.2f; DetourCrowd %.1f m, %.0f%%, %.0f |\n",
                ways[0], ways[1], 100 * ours.routed / ticks / double(count), ours.overlaps / ticks,
                ways[2], 100 * theirs.routed / ticks / double(count), theirs.overlaps / ticks);
}

bool compare(const NavMesh& mesh, dtNavMesh* detourMesh, std::size_t count, int seconds,
             bool sharesTarget) {
    const Path flight = PathFinder{mesh}.find({13.3f, 0, 77.3f}, {-58.4f, 0, -91.4f});
    if (flight.status != PathStatus::complete) return false;
    Mover quarry{.position = flight.corners[0], .speed = quarrySpeed, .radius = 0};
    std::size_t corner = 0;

    const std::vector<glm::vec3> starts = scatter(mesh, quarry.position, count);
    Goals goals = sharesTarget ? Goals{quarry.position} : Goals{starts.rbegin(), starts.rend()};
    const double wayAtFirst = meanWayTo(goals, starts, mesh);
    OurCrowd ourCrowd{mesh, starts};
    DetoursCrowd theirCrowd{detourMesh, starts};
    Tally ours{.positions = starts};
    Tally theirs = ours;
    for (int tick = 0; tick < seconds * hz; ++tick) {
        quarry.position += followPath(quarry, flight.corners, corner, deltaTime) * deltaTime;
        if (sharesTarget) goals[0] = quarry.position;
        ours.step(ourCrowd, goals);
        theirs.step(theirCrowd, goals);
    }
    report(sharesTarget ? "after one target" : "with their own goals", ours, theirs,
           {wayAtFirst, meanWayTo(goals, ours.positions, mesh),
            meanWayTo(goals, theirs.positions, mesh)});
    return true;
}

std::string readFile(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(path, std::ios::binary).rdbuf();
    return text.str();
}

} // namespace

int main(int argumentCount, char** arguments) {
    const char* folder = std::getenv("WITS_DATA_DIR");
    if (folder == nullptr) {
        std::puts("| Crowd beside DetourCrowd | skipped: WITS_DATA_DIR is not set |");
        return 0;
    }
    const std::string name = std::string(folder) + "/navmesh/iron-harvest";
    const auto obj = parseObj(readFile(name + ".obj"));
    if (!obj) return 1;
    const auto mesh = NavMesh::fromTriangles(obj->vertices, obj->indices);
    if (!mesh) return 1;
    const bench::DetourTile tile{readFile(name + ".merged.obj")};

    std::vector<std::size_t> counts{1000, 5000};
    if (argumentCount == 3) counts = {std::size_t(std::clamp(std::atoi(arguments[1]), 2, 10000))};
    const int seconds = argumentCount == 3 ? std::max(std::atoi(arguments[2]), 1) : 20;
    for (const bool sharesTarget : {true, false}) {
        for (const std::size_t count : counts) {
            if (!compare(*mesh, tile.mesh(), count, seconds, sharesTarget)) return 1;
        }
    }
}
