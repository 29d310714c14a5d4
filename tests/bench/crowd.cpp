// Chasers of one moving target on iron-harvest, beside DetourCrowd. Both start from the same points
// and take turns frame by frame. Usage: bench_crowd [CHASERS SECONDS]

#include "detour_tile.hpp"
#include "stopwatch.hpp"

#include <wits/host/obj.hpp>
#include <wits/nav/path_finder.hpp>
#include <wits/policies/sense/nearest_target.hpp>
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

struct Chase {
    void decide(const auto& /*context*/, const Percept& percept, Intent& intent) const {
        if (!percept.target) return;
        intent.destination =
            Destination{percept.target->position, chaseSpeed, radius, percept.target->id};
    }
};

class OurCrowd {
public:
    OurCrowd(const NavMesh& mesh, const std::vector<glm::vec3>& starts) : scene_(mesh) {
        for (const glm::vec3& start : starts) {
            Chaser& chaser = chasers_.emplace_back(Spawn{.id = chasers_.size(), .body = {start}});
            chaser.get<NearestTarget>().config.range = 1000;
        }
    }

    void tick(const glm::vec3& quarry) {
        targets_.clear();
        for (const Chaser& each : chasers_) {
            targets_.push_back({each.id(), each.body.position, each.body.velocity, each.team()});
        }
        targets_.push_back({.id = chasers_.size(), .position = quarry});
        scene_.update(targets_, deltaTime);
        for (Chaser& each : chasers_) each.tick(scene_, deltaTime);
    }

    glm::vec3 position(std::size_t i) const { return chasers_[i].body.position; }

    bool hasRoute(std::size_t i) const {
        const Progress progress = chasers_[i].intent().progress;
        return progress == Progress::underWay || progress == Progress::arrived ||
               progress == Progress::stuck || progress == Progress::settled ||
               progress == Progress::waiting; // in a queue; the Scene never withholds a route
    }

private:
    using Chaser = Agent<NearestTarget, Chase, FollowPath, AvoidCrowd, Walk>;

    Scene scene_;
    std::vector<Chaser> chasers_;
    std::vector<Target> targets_;
};

/// With the agent settings of Recast's demo, and the avoidance settings that `init` gives.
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
                             DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;
        for (const glm::vec3& start : starts) crowd_->addAgent(&start.x, &params);
    }

    /// Each agent is told the new goal twice a second, in turns.
    void tick(const glm::vec3& quarry) {
        dtPolyRef polygon = 0;
        float goal[3]{};
        crowd_->getNavMeshQuery()->findNearestPoly(&quarry.x, crowd_->getQueryHalfExtents(),
                                                   crowd_->getFilter(0), &polygon, goal);
        const int stride = frame_ == 0 ? 1 : hz / 2;
        for (int i = frame_++ % stride; i < crowd_->getAgentCount(); i += stride) {
            crowd_->requestMoveTarget(i, polygon, goal);
        }
        crowd_->update(deltaTime, nullptr);
    }

    glm::vec3 position(std::size_t i) const {
        const float* at = crowd_->getAgent(int(i))->npos;
        return {at[0], at[1], at[2]};
    }

    bool hasRoute(std::size_t i) const {
        return crowd_->getAgent(int(i))->targetState == DT_CROWDAGENT_TARGET_VALID;
    }

private:
    std::unique_ptr<dtCrowd> crowd_ = std::make_unique<dtCrowd>();
    int frame_ = 0;
};

/// What is measured of either crowd.
struct Tally {
    double nanoseconds = 0;
    double routed = 0;   ///< agent-ticks with a finished route
    double overlaps = 0; ///< pair-ticks overlapping by more than 10%
    float worstOverlap = 0;
    std::vector<glm::vec3> positions;

    void step(auto& crowd, const glm::vec3& quarry) {
        nanoseconds += bench::nanoseconds([&] { crowd.tick(quarry); });
        for (std::size_t i = 0; i < positions.size(); ++i) {
            positions[i] = crowd.position(i);
            routed += crowd.hasRoute(i) ? 1 : 0;
        }
        test::forEachOverlap(positions, [&](float share) {
            overlaps += share > 0.1f ? 1 : 0;
            worstOverlap = std::max(worstOverlap, share);
        });
    }
};

double meanWayTo(const glm::vec3& goal, const std::vector<glm::vec3>& points, const NavMesh& mesh) {
    PathFinder finder{mesh};
    double total = 0;
    for (const glm::vec3& point : points) total += double(finder.find(point, goal).length);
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

bool compare(const NavMesh& mesh, dtNavMesh* detourMesh, std::size_t count, int seconds) {
    const Path flight = PathFinder{mesh}.find({13.3f, 0, 77.3f}, {-58.4f, 0, -91.4f});
    if (flight.status != PathStatus::complete) return false;
    Mover quarry{.position = flight.corners[0], .speed = quarrySpeed, .radius = 0};
    std::size_t corner = 0;

    const std::vector<glm::vec3> starts = scatter(mesh, quarry.position, count);
    OurCrowd ourCrowd{mesh, starts};
    DetoursCrowd theirCrowd{detourMesh, starts};
    Tally ours{.positions = starts};
    Tally theirs = ours;
    const int ticks = seconds * hz;
    for (int tick = 0; tick < ticks; ++tick) {
        quarry.position += followPath(quarry, flight.corners, corner, deltaTime) * deltaTime;
        ours.step(ourCrowd, quarry.position);
        theirs.step(theirCrowd, quarry.position);
    }

    const double all = double(count) * ticks;
    std::printf("| Crowd of %zu chasers on iron-harvest: a tick | %.2f ms, %.1f times as fast as "
                "DetourCrowd (%.2f ms) |\n",
                count, ours.nanoseconds / ticks / 1e6, theirs.nanoseconds / ours.nanoseconds,
                theirs.nanoseconds / ticks / 1e6);
    std::printf("| Crowd of %zu: agent-ticks with a route | %.1f%%; DetourCrowd %.1f%% |\n", count,
                100 * ours.routed / all, 100 * theirs.routed / all);
    std::printf("| Crowd of %zu: pairs overlapping by over 10%% in a mean tick, and the worst "
                "overlap | %.2f and %.0f%%; DetourCrowd %.2f and %.0f%% |\n",
                count, ours.overlaps / ticks, 100 * double(ours.worstOverlap),
                theirs.overlaps / ticks, 100 * double(theirs.worstOverlap));
    std::printf("| Crowd of %zu: mean way left after %d s | %.1f m; DetourCrowd %.1f m |\n", count,
                seconds, meanWayTo(quarry.position, ours.positions, mesh),
                meanWayTo(quarry.position, theirs.positions, mesh));
    return ours.routed == all;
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

    if (argumentCount == 3) {
        const auto count = std::size_t(std::clamp(std::atoi(arguments[1]), 1, 10000));
        return compare(*mesh, tile.mesh(), count, std::max(std::atoi(arguments[2]), 1)) ? 0 : 1;
    }
    const bool few = compare(*mesh, tile.mesh(), 1000, 20);
    const bool many = compare(*mesh, tile.mesh(), 5000, 20);
    return few && many ? 0 : 1;
}
