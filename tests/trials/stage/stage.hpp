#pragma once

#include "../cast/character.hpp"
#include "extra.hpp"
#include "survey.hpp"
#include "works.hpp"
#include "world.hpp"

#include <algorithm>
#include <deque>
#include <memory>

namespace trials {

/// All that is in a trial, as it truly is. Ids count from 1 for the cast, and from 101 for extras.
struct Stage {
    Stage(Level drawn, std::uint64_t seed)
        : level(std::move(drawn)), world(level), survey(level), random(seed) {}

    Level level;
    World world;
    Survey survey;
    wits::Random random; ///< for what happens during the trial
    std::vector<std::unique_ptr<Character>> cast{};
    std::vector<Extra> extras{};
    std::deque<Work> works{};           ///< still to be done, in order
    float groundChangedAt = -unlimited; ///< s
    float time = 0.f;                   ///< s
    float deltaTime = 0.f;              ///< s, of this frame

    static constexpr std::uint64_t firstExtraId = 101;

    Extra& addExtra(const glm::vec3& position, wits::Team team) {
        Extra& extra = extras.emplace_back();
        extra.target = {.id = firstExtraId + extras.size() - 1, .position = position, .team = team};
        return extra;
    }

    Extra* extraWith(std::uint64_t id) {
        return id - firstExtraId < extras.size() ? &extras[id - firstExtraId] : nullptr;
    }

    /// The living on the cast's team, but for the one with this id.
    std::vector<wits::Target> friendsOf(std::uint64_t id) const {
        std::vector<wits::Target> friends;
        for (const auto& other : cast) {
            if (other->id() != id && !other->isDead) friends.push_back(other->asTarget());
        }
        for (const Extra& extra : extras) {
            if (extra.target.team == castTeam) friends.push_back(extra.target);
        }
        return friends;
    }

    /// Those of them who make room for nobody, if only while they hold a place.
    std::vector<wits::Target> unyieldingFriendsOf(std::uint64_t id) const {
        std::vector<wits::Target> friends = friendsOf(id);
        std::erase_if(friends, [this](const wits::Target& other) {
            if (other.id >= firstExtraId) return false;
            return cast[other.id - 1]->yields() && !cast[other.id - 1]->intent().holdsPlace;
        });
        return friends;
    }

    bool isVacant(const glm::vec3& point, float gap) const {
        return std::ranges::none_of(friendsOf(0), [&](const wits::Target& other) {
            return wits::distance(other.position, point) < gap;
        });
    }
};

} // namespace trials
