#pragma once

#include <agents/soldier.hpp>
#include <wits/host/scene.hpp>

#include <string>
#include <vector>

namespace test {

/// A tile map as a host would have it: `.` is floor, `o` a crate that hides one who crouches, and
/// anything else a wall. Its rays go by the tiles, and owe nothing to the mesh.
class Battlefield : public wits::Scene {
public:
    static constexpr float crateHeight = 1.1f;

    explicit Battlefield(const std::vector<std::string>& rows) : Battlefield(rows, meshOf(rows)) {}

    Battlefield(std::vector<std::string> rows, const wits::NavMesh& mesh)
        : Scene(mesh), rows_(std::move(rows)) {}

    static wits::NavMesh meshOf(const std::vector<std::string>& rows) {
        const auto isFree = [&](int x, int z) {
            return rows[std::size_t(z)][std::size_t(x)] == '.';
        };
        return *wits::NavMesh::fromGrid(rows[0].size(), rows.size(), isFree, {.agentRadius = 0.3f});
    }

    /// The share of a line that lies before the first wall or crate.
    float clearShare(const glm::vec3& from, const glm::vec3& to) const {
        const glm::vec3 way = to - from;
        int x = int(std::floor(from.x));
        int z = int(std::floor(from.z));
        for (float entry = 0.f; entry < 1.f;) {
            const float nextX =
                way.x == 0 ? 2.f : (float(x + (way.x > 0 ? 1 : 0)) - from.x) / way.x;
            const float nextZ =
                way.z == 0 ? 2.f : (float(z + (way.z > 0 ? 1 : 0)) - from.z) / way.z;
            const float exit = std::min({nextX, nextZ, 1.f});
            if (from.y + way.y * (way.y < 0 ? exit : entry) < heightAt(x, z)) return entry;
            if (nextX < nextZ) x += way.x > 0 ? 1 : -1;
            else z += way.z > 0 ? 1 : -1;
            entry = exit;
        }
        return 1.f;
    }

    bool lineOfSight(const glm::vec3& from, const glm::vec3& to) const {
        return clearShare(from, to) == 1.f;
    }

    /// One thread's way in, with the same rays.
    struct View : wits::SceneView {
        const Battlefield& field;

        bool lineOfSight(const glm::vec3& from, const glm::vec3& to) const {
            return field.lineOfSight(from, to);
        }
    };

    View forThread(std::size_t thread) { return {Scene::forThread(thread), *this}; }

private:
    float heightAt(int x, int z) const {
        const bool isInside =
            z >= 0 && std::size_t(z) < rows_.size() && x >= 0 && std::size_t(x) < rows_[0].size();
        const char tile = isInside ? rows_[std::size_t(z)][std::size_t(x)] : '#';
        return tile == '.' ? 0.f : tile == 'o' ? crateHeight : 1e9f;
    }

    std::vector<std::string> rows_;
};

/// Flies the shots of a fight, and tells everybody what they do.
struct Gunfire {
    struct Shot {
        wits::Target shooter;
        wits::Fired fired;
    };

    std::vector<Shot> pending{};
    int shots = 0;
    int hits = 0;
    int friendlyHits = 0;

    auto from(const auto& agent) {
        return [this, &agent](const wits::Fired& fired) {
            pending.push_back({agent.asTarget(), fired});
        };
    }

    /// Call after the ticks. `forEachAgent(visit)` visits all who take part.
    void resolve(const Battlefield& field, auto&& forEachAgent) {
        for (const Shot& shot : pending) {
            constexpr float range = 40.f;
            const glm::vec3 full = wits::withLength(shot.fired.velocity, range);
            float reach = range * field.clearShare(shot.fired.origin, shot.fired.origin + full);
            std::optional<wits::Target> victim;
            forEachAgent([&](const auto& agent) {
                const std::optional<float> at = meeting(shot, agent.asTarget());
                if (!at || *at > reach) return;
                reach = *at;
                victim = agent.asTarget();
            });
            tell(shot, shot.fired.origin + full * (reach / range), victim, forEachAgent);
        }
        pending.clear();
    }

private:
    /// How far a shot flies before it passes through an upright cylinder that keeps its velocity.
    static std::optional<float> meeting(const Shot& shot, const wits::Target& body) {
        if (body.isDead || body.id == shot.shooter.id) return std::nullopt;
        const glm::vec3 closing = wits::flattened(shot.fired.velocity - body.velocity);
        const glm::vec3 offset = wits::flattened(body.position - shot.fired.origin);
        const float time = wits::dot(offset, closing) / wits::lengthSquared(closing);
        const float height = shot.fired.origin.y + shot.fired.velocity.y * time - body.position.y;
        const bool isHit = time > 0 && wits::length(offset - closing * time) < body.radius &&
                           height > 0 && height < (body.isCrouching ? 1.f : 1.8f);
        return isHit ? std::optional{time * wits::length(shot.fired.velocity)} : std::nullopt;
    }

    void tell(const Shot& shot, const glm::vec3& end, const std::optional<wits::Target>& victim,
              auto&& forEachAgent) {
        const wits::Target& shooter = shot.shooter;
        ++shots;
        if (victim) ++(victim->team == shooter.team ? friendlyHits : hits);
        forEachAgent([&](auto& agent) {
            constexpr float earshot = 15.f;
            agent.send(wits::Gunshot{{shooter.position, earshot, shooter.id, shooter.team}, end});
            if (victim && victim->id == agent.id())
                agent.send(wits::Hit{.attackerId = shooter.id,
                                     .attackerPosition = shooter.position,
                                     .attackerTeam = shooter.team});
        });
    }
};

} // namespace test
