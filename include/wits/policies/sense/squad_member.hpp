#pragma once

#include <wits/agent/context.hpp>
#include <wits/agent/world/services.hpp>
#include <wits/policies/sense/tidings.hpp>
#include <wits/tactics/contacts.hpp>
#include <wits/tactics/squads.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// Makes an agent one of a squad: it tells the others what it sees, and passes what they see to its
/// own Awareness or Hearing as an Alert. List it after the other senses.
class SquadMember {
public:
    struct Config {
        std::uint32_t squad = 0;   ///< its number within the team
        float delay = 0.5f;        ///< s before it learns of an enemy that another has spotted
        float radioRange = 1000.f; ///< m from which it hears the others; with 0 it never does

        void fields(auto&& field) {
            field("squad", squad);
            field("delay", delay, Unit::seconds, atLeast(0));
            field("radioRange", radioRange, Unit::metres, atLeast(0));
        }
    } config;

    using Events = EventList<Alert>;
    using Follows = TypeList<Contacts, SightFailure>;

    /// What `squadOf` looks for. A policy that takes its place must publish one too.
    struct Published {
        std::uint32_t squad = 0; ///< its number within the team
    };

    Published publish() const { return {config.squad}; }

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id * 3}; }

    void receive(const auto& /*view*/, const TargetLost& loss) {
        if (loss.cause != SightFailure::gone) return;
        goneId_ = loss.targetId;
        hasNewsOfLoss_ = true;
    }

    void sense(const auto& context, Percept& percept) {
        // All report in their first tick, so that an order finds the whole squad.
        if (!stagger_.isDue(interval, context.deltaTime) && hasJoined_) return;
        hasJoined_ = true;
        const SquadId squad{context.team, config.squad};
        const MotorLimits limits = publishedOr(context, MotorLimits{.maxSpeed = 0.f});
        SquadMate mate{context.id, context.body.position, limits.maxSpeed, limits.radius};
        if (percept.target) mate.targetId = percept.target->id;
        context.world.post(SquadRequest{context.id, squad, mate, news(context, percept)});
        if (const Squad* own = serviceOf<Squads>(context.world).find(squad)) listen(context, *own);
    }

    void fields(auto&& field) {
        field("stagger", stagger_);
        field("goneId", goneId_);
        field("turn", turn_);
        field("hasNewsOfLoss", hasNewsOfLoss_);
        field("hasJoined", hasJoined_);
    }

private:
    static constexpr float interval = 0.15f; // s between its reports

    /// The one enemy to report this time. Several in view take turns.
    std::optional<Target> news(const auto& context, const Percept& percept) {
        if (std::exchange(hasNewsOfLoss_, false)) return Target{.id = goneId_, .isDead = true};
        const std::span<const Contact> known = publishedOr(context, Contacts{}).known;
        for (std::size_t tries = known.size(); tries > 0; --tries) {
            turn_ = static_cast<std::uint8_t>((turn_ + 1U) % known.size());
            const Contact& contact = known[turn_];
            if (contact.isInView() && contact.alertness == Alertness::alert)
                return contact.asTarget();
        }
        return percept.age == 0.f ? percept.target : std::nullopt;
    }

    void listen(const auto& context, const Squad& squad) const {
        for (const SquadReport& report : squad.reports()) {
            const bool isNews =
                report.target.isDead || report.age <= 2 * greater(interval, context.deltaTime);
            if (isNews && report.duration >= config.delay &&
                isShorterThan(report.seenFrom - context.body.position, config.radioRange))
                context.emit(Alert{report.target});
        }
    }

    Stagger stagger_;
    std::uint64_t goneId_ = 0;
    std::uint8_t turn_ = 0; // the contact that it last reported
    bool hasNewsOfLoss_ = false;
    bool hasJoined_ = false;
};

/// This agent's squad, or null if it has no SquadMember or has yet to be heard from.
template <class Context>
const Squad* squadOf([[maybe_unused]] const Context& context) {
    using Policies = std::remove_cvref_t<decltype(context.policies)>;
    if constexpr (detail::hasPublisher<SquadMember::Published, Policies>) {
        return serviceOf<Squads>(context.world)
            .find({context.team, published<SquadMember::Published>(context).squad});
    } else {
        return nullptr;
    }
}

} // namespace wits::inline WITS_AXES
