#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/agent/world/navigation.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/policies/act/footing.hpp>
#include <wits/policies/sense/squad_member.hpp>
#include <wits/policies/steer/passage.hpp>
#include <wits/tactics/claims.hpp>
#include <wits/tactics/cover.hpp>
#include <wits/tactics/position_search.hpp>

namespace wits::inline WITS_AXES {

/// While others of its squad keep a dug-in enemy busy, one member goes round to its side by a way
/// that the enemy cannot see. With no such way it stays. List it after TakeCover.
class Flank {
public:
    struct Config {
        float patience = 3.f;    ///< s for which the enemy must have kept its place
        float distance = 10.f;   ///< m from the enemy to which it goes
        float longestWay = 35.f; ///< m
        float speed = 4.5f;      ///< m/s

        void fields(auto&& field) {
            field("patience", patience, Unit::seconds, atLeast(0));
            field("distance", distance, Unit::metres, aboveZero);
            field("longestWay", longestWay, Unit::metres, atLeast(0));
            field("speed", speed, Unit::metresPerSecond, aboveZero);
        }
    } config;

    /// The kind of its claim on the role, whose item is `SquadId::key()`.
    static constexpr std::uint32_t claim = claimKind("wits flank");

    std::string_view stateName() const { return "flank"; }

    void decide(const auto& context, const Percept& percept, Intent& intent) {
        if (!percept.target) return stop(context, "the enemy has gone");
        time_ += context.deltaTime;
        const glm::vec3& threat = percept.target->position;
        if (!isShorterThan(threat - search_.centre(), config.distance / 2)) {
            stop(context, "the enemy has moved");
            search_.begin(threat, 2 * config.distance);
        }
        if (stagger_.isDue(interval, context.deltaTime)) {
            if (state_ == State::going) review(context, percept);
            else if (time_ > config.patience && percept.age < config.patience)
                search(context, threat);
        }
        if (state_ != State::going) return;
        intent.destination = Destination{*search_.best(), config.speed, config.distance / 20};
        if (percept.age == 0.f ||
            isShorterThan(*search_.best() - context.body.position, config.distance / 3))
            intent.look = threat - context.body.position;
    }

    void draw(const auto& /*view*/, DebugDraw auto& canvas) const {
        if (state_ != State::off)
            drawSearch(canvas, search_, config.distance / 50,
                       [](CoverFault fault) { return nameOf(fault); });
    }

    void fields(auto&& field) {
        field("search", search_);
        field("time", time_, Unit::seconds);
        field("stagger", stagger_);
        field("state", state_);
    }

private:
    enum class State : std::uint8_t { off, searching, going };
    using Search = PositionSearch<CoverFault, 4>;

    static constexpr float interval = 0.1f; // s between dear tests, and between reviews

    void stop(const auto& context, std::string_view why) {
        state_ = State::off;
        time_ = 0.f;
        context.explain(why);
    }

    /// The role, unless there is nobody else to hold the enemy or another has it.
    static std::optional<ClaimRequest> roleFor(const auto& context) {
        const Squad* squad = squadOf(context);
        if (squad == nullptr) return std::nullopt;
        const auto holdsEnemy = [&](const SquadMate& mate) {
            return mate.targetId && mate.id != context.id;
        };
        if (std::none_of(squad->members().begin(), squad->members().end(), holdsEnemy))
            return std::nullopt;
        const ClaimRequest role{context.id, claim, squad->id().key()};
        if (serviceOf<Claims>(context.world).statusOf(role) == ClaimStatus::taken)
            return std::nullopt;
        return role;
    }

    void search(const auto& context, const glm::vec3& threat) {
        const std::optional<ClaimRequest> role = roleFor(context);
        if (!role) return stop(context, "another goes round");
        if (state_ == State::off) beginSearch(context, threat);
        if (!search_.step(
                1, [&](const glm::vec3& position) { return weigh(context, position, threat); }))
            return;
        stop(context, "found a hidden way round");
        if (!search_.best()) return;
        context.world.post(*role);
        state_ = State::going;
    }

    /// Points on both sides of the enemy, and the squarer to the present line of fire the better.
    void beginSearch(const auto& context, const glm::vec3& threat) {
        auto&& ground = navigatorFor(context);
        const glm::vec3 front =
            directionOr(flattened(context.body.position - threat), forwardAxis());
        const std::optional<SurfacePoint> enemy = ground.nearest({threat}, config.distance / 4);
        search_.begin(threat, 2 * config.distance);
        state_ = State::searching;
        for (int i = 0; enemy && i < 12; ++i) {
            const float angle = context.random.between(fromDegrees(50), fromDegrees(160));
            const glm::vec3 way = yawed(front, i % 2 == 0 ? angle : -angle);
            const glm::vec3 position =
                ground.raycast(*enemy, threat + way * config.distance).end.position;
            const float range = distance(position, threat) / config.distance;
            if (range < 0.4f) search_.reject(position, CoverFault::tooClose);
            else search_.offer(position, range * (0.5f + 0.5f * sine(angle)), config.distance / 4);
        }
    }

    Search::Verdict weigh(const auto& context, const glm::vec3& position,
                          const glm::vec3& threat) const {
        const glm::vec3 chest = upAxis() * (4 * published<MotorLimits>(context).radius);
        const auto isSeen = [&](const glm::vec3& feet) {
            return canSee(context.world, threat + chest, feet + chest);
        };
        if (!isSeen(position)) return {CoverFault::noShot};
        Corner corners[16];
        const Route route = navigatorFor(context).route(
            {context.id, footingOf(context), position, pathOptionsOf(context), std::nullopt},
            corners);
        if (route.status != PathStatus::complete || route.truncated ||
            route.length > config.longestWay)
            return {CoverFault::noWay};
        const float seen =
            lengthSeen(context.body.position, std::span(corners, route.cornerCount), isSeen);
        if (seen > config.distance / 2) return {CoverFault::exposed};
        return {.share = 1 / (1 + route.length / config.longestWay + 2 * seen / config.distance)};
    }

    /// How many metres of a route are in the enemy's sight, by a ray every few strides.
    float lengthSeen(glm::vec3 from, std::span<const Corner> corners, const auto& isSeen) const {
        const float stride = greater(config.distance / 6, config.longestWay / 32);
        float seen = 0.f;
        float left = stride;
        for (const Corner& corner : corners) {
            for (; distance(from, corner.position) >= left; left = stride) {
                from = moveTowards(from, corner.position, left);
                if (isSeen(from)) seen += stride;
            }
            left -= distance(from, corner.position);
            from = corner.position;
        }
        return seen;
    }

    void review(const auto& context, const Percept& percept) {
        const std::optional<ClaimRequest> role = roleFor(context);
        const Progress progress = context.progress;
        const bool isOnItsWay = progress == Progress::underWay || progress == Progress::waiting;
        const glm::vec3 left = *search_.best() - context.body.position;
        if (!role) stop(context, "nobody holds the enemy, or another goes round");
        else if (!isOnItsWay || (percept.age == 0.f && isShorterThan(left, config.distance / 2)))
            stop(context, "has come round");
        else if (time_ * config.speed > 2 * config.longestWay)
            stop(context, "the way round took too long");
        else context.world.post(*role);
    }

    Search search_;    // centred where the enemy has stayed
    float time_ = 0.f; // for which it has, or since this agent set off
    Stagger stagger_;
    State state_ = State::off;
};

} // namespace wits::inline WITS_AXES
