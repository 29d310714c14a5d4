#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/world/targets.hpp>

namespace wits::inline WITS_AXES {

/// Message: a sound. The host may send it to everyone; each works out whether it hears it.
struct Noise {
    glm::vec3 position{0.f};    ///< m
    float range = 10.f;         ///< m that it carries; shorten it for those behind a wall
    std::uint64_t sourceId = 0; ///< who made it
    Team team = 1;              ///< the source's; nobody minds the noises of friends
};

/// Message: a friend says where a target is, however far away. Pass on a `TargetSpotted` event with
/// it.
struct Alert {
    Target target{}; ///< as the friend knows it
};

/// Remembers where the last Noise, Alert or Hit came from. It reports that as a target sensed a
/// moment ago, unless another sense knows something newer. A friend's stray blow is forgiven.
class Hearing {
public:
    struct Config {
        float sensitivity = 1.f; ///< multiplies the range of every noise
        float memory = 5.f;      ///< s

        void fields(auto&& field) {
            field("sensitivity", sensitivity, Unit::none, atLeast(0));
            field("memory", memory, Unit::seconds, atLeast(0));
        }
    } config;

    /// Of the noises of one frame, it minds the nearest.
    void receive(const auto& view, const Noise& noise) {
        const glm::vec3 offset = noise.position - view.body.position;
        const float range = noise.range * config.sensitivity;
        if (noise.team == view.team || !isFinite(range) || range <= 0) return;
        if (age_ == 0 && isShorterThan(position_ - view.body.position, length(offset))) return;
        if (isShorterThan(offset, range)) remember(noise.sourceId, noise.position, noise.team);
    }

    void receive(const auto& view, const Alert& alert) {
        const Target& target = alert.target;
        if (target.team == view.team || target.isDead) return;
        remember(target.id, target.position, target.team);
    }

    void receive(const auto& view, const Hit& hit) {
        if (hit.attackerTeam == view.team || !isFinite(hit.attackerPosition)) return;
        if (hit.attackerTeam) remember(hit.attackerId, hit.attackerPosition, hit.attackerTeam);
        else blow_ = Blow{hit.attackerId, hit.attackerPosition};
    }

    void sense(const auto& context, Percept& percept) {
        if (blow_) traceBlow(context);
        if (age_ < 0) return;
        age_ = age_ > config.memory ? nothing : age_ + context.deltaTime;
        if (age_ < 0 || (percept.target && percept.age <= age_)) return;
        const Team someOtherTeam = context.team ^ 1U;
        percept.target = Target{.id = sourceId_,
                                .position = position_,
                                .team = team_.value_or(someOtherTeam),
                                .radius = 0.f,
                                .velocityKnown = false};
        percept.age = age_;
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (age_ >= 0) canvas.label(position_, "heard", Mark::target);
    }

    void fields(auto&& field) {
        field("sourceId", sourceId_);
        field("position", position_, Unit::point);
        field("age", age_, Unit::seconds);
        field("team", team_);
        field("blow", blow_);
    }

private:
    static constexpr float nothing = -1.f;

    /// A Hit whose attacker is yet to be looked up, which only a tick can do.
    struct Blow {
        std::uint64_t attackerId = 0;
        glm::vec3 from{0.f};

        void fields(auto&& field) {
            field("attackerId", attackerId);
            field("from", from, Unit::point);
        }
    };

    /// An attacker that the world does not list is taken for an enemy.
    void traceBlow(const auto& context) {
        const Target* attacker = detail::listedTarget(context.world, blow_->attackerId);
        const auto team = attacker != nullptr ? std::optional{attacker->team} : std::nullopt;
        if (team != context.team) remember(blow_->attackerId, blow_->from, team);
        blow_.reset();
    }

    void remember(std::uint64_t sourceId, const glm::vec3& position, std::optional<Team> team) {
        if (!isFinite(position)) return;
        team_ = team;
        sourceId_ = sourceId;
        position_ = position;
        age_ = 0.f;
    }

    std::uint64_t sourceId_ = 0;
    glm::vec3 position_{0.f};
    float age_ = nothing;
    std::optional<Team> team_{};
    std::optional<Blow> blow_{};
};

} // namespace wits::inline WITS_AXES
