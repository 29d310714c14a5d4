#pragma once

#include <wits/core/fixed_vector.hpp>
#include <wits/nav/navigator.hpp>
#include <wits/search/target.hpp>

#include <algorithm>
#include <vector>

namespace wits::inline WITS_AXES {

/// A searcher's report that it is still looking for somebody, and where it has looked.
struct ManhuntRequest {
    std::uint64_t agentId = 0; ///< who searches
    Team team = 0; ///< the searcher's; all of a team who look for one target share a hunt
    std::uint64_t targetId = 0;  ///< whom they look for
    glm::vec3 clue{0.f};         ///< m, where this searcher last knew it to be
    glm::vec3 velocity{0.f};     ///< m/s, of the target then
    float clueAge = 0.f;         ///< s
    float radius = 20.f;         ///< m from the clue within which to search first
    std::uint32_t round = 0;     ///< the Manhunt's `round` that `seenEmpty` refers to
    std::uint64_t seenEmpty = 0; ///< bit n says that it has seen spot n

    void fields(auto&& field) {
        field("agentId", agentId);
        field("team", team);
        field("targetId", targetId);
        field("clue", clue, Unit::point);
        field("velocity", velocity, Unit::metresPerSecond);
        field("clueAge", clueAge, Unit::seconds);
        field("radius", radius, Unit::metres);
        field("round", round);
        field("seenEmpty", seenEmpty);
    }
};

/// The search for one lost enemy, as a sampled occupancy map: places that it could have walked to,
/// each with how likely it is to be there. Those that a searcher sees are struck off. When few are
/// left, a new round draws others from further afield.
struct Manhunt {
    /// One such place.
    struct Spot {
        glm::vec3 position{0.f}; ///< m
        float chance = 0.f;      ///< relative to the others; 0 once it has been seen empty

        void fields(auto&& field) {
            field("position", position, Unit::point);
            field("chance", chance);
        }
    };

    ManhuntRequest lead{};         ///< the request with the newest clue, kept up to date
    FixedVector<Spot, 64> spots{}; ///< drawn over the first second or so of a round
    std::uint32_t round = 0;       ///< changes whenever the spots are drawn anew
    float radius = 0.f;            ///< m from the clue within which this round draws spots
    float drawingTime = 0.f;       ///< s since the round began
    float silence = 0.f;           ///< s since anybody searched
    Random random{};               ///< for the spots

    void fields(auto&& field) {
        field("lead", lead);
        field("spots", spots);
        field("round", round);
        field("radius", radius, Unit::metres);
        field("drawingTime", drawingTime, Unit::seconds);
        field("silence", silence, Unit::seconds);
        field("random", random);
    }
};

/// The service that keeps a Manhunt for each team and lost enemy, for as long as anybody searches.
/// It knows only what searchers tell it, never where the enemy is.
class Manhunts {
public:
    /// What it takes.
    using Request = ManhuntRequest;

    /// Null until the frame after the first request.
    const Manhunt* find(Team team, std::uint64_t targetId) const {
        const auto at = hunts_.begin() + indexOf(team, targetId);
        return at != hunts_.end() && at->lead.team == team && at->lead.targetId == targetId
                   ? &*at
                   : nullptr;
    }

    /// Call once a frame, with the last frame's requests in order of id. The world has
    /// `navigator()` and `lineOfSight`.
    void settle(std::span<const ManhuntRequest> requests, float deltaTime, auto& world) {
        for (Manhunt& hunt : hunts_) {
            hunt.silence += deltaTime;
            hunt.lead.clueAge += deltaTime;
        }
        for (const ManhuntRequest& request : requests) {
            if (isFinite(request.clue + request.velocity) && isFinite(request.radius) &&
                request.radius > 0.f)
                hear(request);
        }
        std::erase_if(hunts_, [](const Manhunt& hunt) { return hunt.silence > lapseTime; });
        for (Manhunt& hunt : hunts_) advance(hunt, world, deltaTime);
    }

    /// Makes room for a few hunts.
    void reserve(std::size_t /*agentCount*/) { hunts_.reserve(16); }

    void fields(auto&& field) { field("hunts", hunts_); }

private:
    static constexpr float lapseTime = 2.f; // s
    static constexpr float drawsPerSecond = 120.f;
    static constexpr float longestDrawing = 2.f; // s

    std::ptrdiff_t indexOf(Team team, std::uint64_t targetId) const {
        const auto comesBefore = [&](const Manhunt& hunt) {
            return hunt.lead.team != team ? hunt.lead.team < team : hunt.lead.targetId < targetId;
        };
        return std::partition_point(hunts_.begin(), hunts_.end(), comesBefore) - hunts_.begin();
    }

    static void beginRound(Manhunt& hunt, float radius) {
        hunt.spots.clear();
        hunt.radius = radius;
        hunt.drawingTime = 0.f;
        ++hunt.round;
    }

    void hear(const ManhuntRequest& request) {
        auto hunt = hunts_.begin() + indexOf(request.team, request.targetId);
        const bool isNew = find(request.team, request.targetId) == nullptr;
        if (isNew)
            hunt = hunts_.insert(hunt, {.random = Random{request.agentId + request.targetId}});
        if (isNew || request.clueAge < hunt->lead.clueAge - 1.f) {
            hunt->lead = request;
            beginRound(*hunt, request.radius);
        }
        hunt->silence = 0.f;
        for (std::size_t i = 0; i < hunt->spots.size() && request.round == hunt->round; ++i) {
            if ((request.seenEmpty >> i & 1U) != 0) hunt->spots[i].chance = 0.f;
        }
    }

    static void advance(Manhunt& hunt, auto& world, float deltaTime) {
        const auto drawsBy = [](float time) {
            return static_cast<int>(lesser(time, longestDrawing) * drawsPerSecond);
        };
        const int due = drawsBy(hunt.drawingTime + deltaTime) - drawsBy(hunt.drawingTime);
        hunt.drawingTime += deltaTime;
        for (int i = 0; i < due && !hunt.spots.full(); ++i) drawSpot(hunt, world);
        const auto left =
            std::count_if(hunt.spots.begin(), hunt.spots.end(),
                          [](const Manhunt::Spot& spot) { return spot.chance > 0.f; });
        if (hunt.drawingTime > longestDrawing &&
            static_cast<std::size_t>(left) <= hunt.spots.size() / 16) {
            beginRound(hunt, lesser(1.3f * hunt.radius, 3 * hunt.lead.radius));
        }
    }

    /// A spot is likelier for being a short walk from the clue, out of sight of it, and the way
    /// that the enemy was going.
    static void drawSpot(Manhunt& hunt, auto& world) {
        auto&& ground = world.navigator();
        const std::optional<SurfacePoint> clue = ground.nearest({hunt.lead.clue}, hunt.radius);
        if (!clue) return;
        const std::optional<SurfacePoint> spot =
            ground.randomPoint(*clue, hunt.radius, hunt.random, {});
        const auto crowdsIt = [&](const Manhunt::Spot& other) {
            return isShorterThan(other.position - spot->position, hunt.radius / 12);
        };
        if (!spot || std::any_of(hunt.spots.begin(), hunt.spots.end(), crowdsIt)) return;

        Corner first[1]{{spot->position}};
        const Route route =
            ground.route({~hunt.lead.agentId, *clue, spot->position, {}, std::nullopt}, first);
        const float walk =
            greater(route.length, distance(clue->position, spot->position)) / hunt.radius;
        const glm::vec3 setsOff =
            directionOr(flattened(first[0].position - clue->position), glm::vec3(0));
        const float onCourse =
            1.f + 0.7f * dot(setsOff, directionOr(flattened(hunt.lead.velocity), glm::vec3(0)));
        const glm::vec3 chest = upAxis() * (hunt.lead.radius / 20);
        const float hidden =
            world.lineOfSight(clue->position + chest, spot->position + chest) ? 0.3f : 1.f;
        hunt.spots.push({spot->position, onCourse * hidden / (1 + squared(squared(walk)))});
    }

    std::vector<Manhunt> hunts_; // by team, then by target
};

} // namespace wits::inline WITS_AXES
