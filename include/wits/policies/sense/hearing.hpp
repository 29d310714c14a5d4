#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/core/fixed_vector.hpp>
#include <wits/policies/sense/tidings.hpp>

namespace wits::inline WITS_AXES {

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
        const float range = noise.range * config.sensitivity;
        if (!isFinite(range) || range <= 0) return;
        if (!isShorterThan(noise.position - view.body.position, range)) return;
        note(view, {noise.sourceId, noise.position, noise.team, true, true});
    }

    void receive(const auto& view, const Gunshot& shot) { receive(view, shot.noise); }

    void receive(const auto& view, const Alert& alert) {
        const Target& target = alert.target;
        if (!target.isDead) note(view, {target.id, target.position, target.team});
    }

    void receive(const auto& view, const Hit& hit) {
        note(view, {hit.attackerId, hit.attackerPosition, hit.attackerTeam.value_or(0),
                    hit.attackerTeam.has_value()});
    }

    void sense(const auto& context, Percept& percept) {
        if (!news_.empty()) weighNews(context);
        if (age_ < 0) return;
        const bool isForgiven = team_ && relationTo(context, *team_) != Relation::hostile;
        age_ = age_ > config.memory || isForgiven ? nothing : age_ + context.deltaTime;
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
        field("news", news_);
    }

private:
    static constexpr float nothing = -1.f;

    /// A message that waits for the next tick, since only the world can say who is hostile.
    struct Clue {
        std::uint64_t sourceId = 0;
        glm::vec3 position{0.f};
        Team team = 0;
        bool isTeamKnown = true;
        bool isNoise = false;

        void fields(auto&& field) {
            field("sourceId", sourceId);
            field("position", position, Unit::point);
            field("team", team);
            field("isTeamKnown", isTeamKnown);
            field("isNoise", isNoise);
        }
    };

    static bool isDrownedOut(const Clue& clue, const glm::vec3& by, const Body& listener) {
        return clue.isNoise &&
               isShorterThan(by - listener.position, distance(clue.position, listener.position));
    }

    /// It keeps one clue for each team, so that a friend's noise cannot drown out an enemy's. With
    /// too many teams, its own is dropped first, and then the oldest.
    void note(const auto& view, const Clue& clue) {
        if (!isFinite(clue.position)) return;
        const auto indexOf = [this](Team team, bool isKnown) {
            std::size_t i = 0;
            while (i < news_.size() && (news_[i].team != team || news_[i].isTeamKnown != isKnown))
                ++i;
            return i;
        };
        if (const std::size_t same = indexOf(clue.team, clue.isTeamKnown); same < news_.size()) {
            if (isDrownedOut(clue, news_[same].position, view.body)) return;
            news_.erase(same);
        } else if (news_.full()) {
            if (clue.isTeamKnown && clue.team == view.team) return;
            news_.erase(indexOf(view.team, true) % news_.size());
        }
        news_.push(clue);
    }

    /// An attacker that the world does not list is taken for an enemy.
    void weighNews(const auto& context) {
        for (const Clue& clue : news_) {
            std::optional<Team> team;
            if (clue.isTeamKnown) team = clue.team;
            else if (const Target* listed = detail::listedTarget(context.world, clue.sourceId))
                team = listed->team;
            if (team && relationTo(context, *team) != Relation::hostile) continue;
            if (age_ == 0 && isDrownedOut(clue, position_, context.body)) continue;
            team_ = team;
            sourceId_ = clue.sourceId;
            position_ = clue.position;
            age_ = 0.f;
        }
        news_.clear();
    }

    std::uint64_t sourceId_ = 0;
    glm::vec3 position_{0.f};
    float age_ = nothing;
    std::optional<Team> team_{};
    FixedVector<Clue, 2> news_{};
};

} // namespace wits::inline WITS_AXES
