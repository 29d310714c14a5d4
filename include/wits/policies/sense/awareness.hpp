#pragma once

#include <wits/agent/crouch.hpp>
#include <wits/agent/debug_draw.hpp>
#include <wits/agent/hit.hpp>
#include <wits/agent/world/sight.hpp>
#include <wits/agent/world/targets.hpp>
#include <wits/policies/sense/detail/contact_list.hpp>
#include <wits/policies/sense/detail/probe.hpp>
#include <wits/policies/sense/tidings.hpp>
#include <wits/steering/detail/segment.hpp>

#include <utility>

namespace wits::inline WITS_AXES {

/// Keeps up to five Contacts, from sight, a Noise, a Gunshot, a Hit or a friend's Alert. It notices
/// by degrees, and never through a wall. It leaves the Percept to GreatestThreat.
class Awareness {
public:
    struct Config {
        float range = 30.f;            ///< m
        float cone = fromDegrees(140); ///< rad, the whole opening, about the body's forward
        float nearRange = 2.f;         ///< m; this close it needs no cone, but still a clear line
        float eyeHeight = 1.6f;        ///< m above the body, where rays start
        float targetHeight = 1.3f;     ///< m above a target, where rays end
        float noticeTime = 4.f; ///< s to be sure of one who stands straight ahead, at `range`
        float fadeTime = 20.f;  ///< s in which a full meter empties
        float interval = 0.15f; ///< s between looks, staggered by id
        std::uint32_t rays = 6; ///< for strangers in each look, besides one for each contact

        void fields(auto&& field) {
            field("range", range, Unit::metres, aboveZero);
            field("cone", cone, Unit::radians, between(0, 2 * halfTurn<>));
            field("nearRange", nearRange, Unit::metres, atLeast(0));
            field("eyeHeight", eyeHeight, Unit::metres);
            field("targetHeight", targetHeight, Unit::metres);
            field("noticeTime", noticeTime, Unit::seconds, atLeast(0));
            field("fadeTime", fadeTime, Unit::seconds, aboveZero);
            field("interval", interval, Unit::seconds, atLeast(0));
            field("rays", rays, Unit::none, between(1, 64));
        }
    } config;

    using Events = EventList<TargetSpotted, TargetLost>;

    void start(const Spawn& spawn) { stagger_ = Stagger{spawn.id}; }

    Contacts publish() const { return {list_.items, pressure_}; }

    /// Each noise fills two fifths of the meter, and noise alone never makes it sure.
    void receive(const auto& view, const Noise& noise) {
        if (!isShorterThan(noise.position - view.body.position, noise.range)) return;
        Contact* contact =
            learnOf(view, {.id = noise.sourceId, .position = noise.position, .team = noise.team});
        if (contact != nullptr) raise(*contact, lesser(contact->awareness + 0.4f, 0.9f));
    }

    void receive(const auto& view, const Gunshot& shot) {
        const Noise& noise = shot.noise;
        const bool isClose = passesClose(view.body, shot);
        if (!isClose && !isShorterThan(noise.position - view.body.position, noise.range)) return;
        Contact* contact = learnOf(view, {.id = noise.sourceId,
                                          .position = noise.position,
                                          .team = noise.team,
                                          .hasAttacked = isClose});
        if (contact == nullptr) return;
        raise(*contact, 1.f);
        if (isClose) press(0.15f);
    }

    void receive(const auto& view, const Hit& hit) {
        const Team team = hit.attackerTeam.value_or(view.team ^ 1U);
        Contact* contact = learnOf(view, {.id = hit.attackerId,
                                          .position = hit.attackerPosition,
                                          .team = team,
                                          .hasAttacked = true});
        if (contact == nullptr) return;
        raise(*contact, 1.f);
        press(0.4f);
    }

    void receive(const auto& view, const Alert& alert) {
        const Target& target = alert.target;
        if (target.isDead) {
            Contact* known = list_.find(target.id);
            if (known != nullptr && !known->isInView()) known->awareness = toldOfDeath;
            return;
        }
        const glm::vec3 velocity =
            target.velocityKnown && isFinite(target.velocity) ? target.velocity : glm::vec3(0);
        Contact* contact = learnOf(view, {.id = target.id,
                                          .position = target.position,
                                          .velocity = velocity,
                                          .team = target.team});
        if (contact != nullptr) raise(*contact, 1.f);
    }

    void sense(const auto& context, Percept& /*percept*/) {
        pressure_ = greater(pressure_ - context.deltaTime / calmTime, 0.f);
        const bool looks = stagger_.isDue(config.interval, context.deltaTime);
        const bool vets = std::exchange(hasNewcomer_, false) || looks;
        for (std::size_t i = list_.items.size(); i-- > 0;) {
            if (!keeps(context, list_.items[i], vets)) list_.items.erase(i);
        }
        if (looks) look(context);
    }

    void draw(const auto& view, DebugDraw auto& canvas) const {
        const glm::vec3 eye = pointOnBody(view, config.eyeHeight);
        for (const Contact& contact : list_.items) {
            const glm::vec3 chest = chestOf(contact.asTarget());
            const Mark mark = contact.alertness == Alertness::alert ? Mark::target : Mark::sight;
            if (contact.isInView()) canvas.line(eye, eye + (chest - eye) * contact.awareness, mark);
            else drawCross(canvas, contact.position, config.targetHeight / 4, mark);
        }
    }

    void fields(auto&& field) {
        field("list", list_);
        field("pressure", pressure_, Unit::none, between(0, 1));
        field("stagger", stagger_);
        field("looks", looks_);
        field("hasNewcomer", hasNewcomer_);
        field("fightsOwnTeam", fightsOwnTeam_);
    }

private:
    static constexpr float suspicion = 0.3f; // the awareness from which a contact is suspicious
    static constexpr float calmTime = 2.f;   // s in which full pressure passes
    static constexpr float witnessTime =
        1.5f;                                 // s after sensing one in which it notices its removal
    static constexpr float toldOfDeath = 0.f; // as an awareness: forgotten in the next tick
    static constexpr std::size_t mostNearby = 16;

    glm::vec3 chestOf(const Target& target) const {
        return target.position + upAxis() * heightWhen(target.isCrouching, config.targetHeight);
    }

    void press(float amount) { pressure_ = lesser(pressure_ + amount, 1.f); }

    static void raise(Contact& contact, float awareness) {
        contact.awareness = clamped(awareness, contact.awareness, 1.f);
        if (contact.awareness >= 1.f) contact.alertness = Alertness::alert;
        else if (contact.awareness >= suspicion)
            contact.alertness = greater(contact.alertness, Alertness::suspicious);
    }

    bool passesClose(const Body& body, const Gunshot& shot) const {
        const glm::vec3 lift = upAxis() * config.targetHeight;
        const glm::vec3 way = shot.end - (shot.noise.position + lift);
        const glm::vec3 offset = body.position - shot.noise.position;
        return detail::squareToLine(offset, way) < squared(config.targetHeight);
    }

    /// Adds or updates a contact from a message. Only the world can say who is hostile, and a
    /// message comes without it, so a newcomer is checked in the next tick.
    Contact* learnOf(const auto& view, const Contact& news) {
        if (!isFinite(news.position) || news.id == view.id ||
            (news.team == view.team && !fightsOwnTeam_))
            return nullptr;
        Contact* contact = list_.find(news.id);
        if (contact == nullptr) {
            hasNewcomer_ = true;
            return list_.add(news, view.body.position, config.range / 10);
        }
        contact->hasAttacked = contact->hasAttacked || news.hasAttacked;
        if (contact->isInView()) return contact;
        contact->position = news.position;
        contact->velocity = news.velocity;
        contact->age = 0.f;
        return contact;
    }

    /// Lets a contact age and fade, and says whether it is still worth keeping.
    bool keeps(const auto& context, Contact& contact, bool vets) const {
        contact.age += context.deltaTime;
        if (!contact.isInView()) contact.awareness -= context.deltaTime / config.fadeTime;
        if (contact.alertness == Alertness::suspicious && contact.awareness < suspicion)
            contact.alertness = Alertness::unaware;
        const bool isGone = vets && hasGone(context, contact);
        if (!isGone && contact.awareness > 0.f) return true;
        if (contact.alertness == Alertness::alert)
            context.emit(
                TargetLost{contact.id, isGone ? SightFailure::gone : SightFailure::blocked});
        return false;
    }

    static bool hasGone(const auto& context, Contact& contact) {
        const Target* listed = findTarget(targetsOf(context.world), contact.id);
        if (listed != nullptr) contact.team = listed->team;
        const bool wasSeenLately =
            contact.seen != Contact::Seen::never && contact.age < witnessTime;
        return (listed == nullptr && wasSeenLately) ||
               relationTo(context, contact.team) != Relation::hostile;
    }

    void look(const auto& context) {
        fightsOwnTeam_ = relationTo(context, context.team) == Relation::hostile;
        ++looks_;
        for (Contact& contact : list_.items) {
            const Target* listed = findTarget(targetsOf(context.world), contact.id);
            const bool isInView = listed != nullptr && isInField(context.body, *listed) &&
                                  hasLineTo(context, *listed);
            if (isInView) watch(context, contact, *listed);
            else contact.seen = lesser(contact.seen, Contact::Seen::earlier);
        }
        lookForStrangers(context);
    }

    /// If there are more strangers than rays, half of the rays go to the nearest and the rest to
    /// others by chance, so that a crowd behind a wall costs no more and blinds it to nobody.
    void lookForStrangers(const auto& context) {
        const TargetFilter enemies = filterFor(context, Allegiance::hostile, config.range);
        const Target* found[mostNearby];
        const auto nearby =
            nearestTargets(targetsOf(context.world), context.body.position, found, enemies);
        std::size_t count = 0;
        for (const Target* each : nearby) {
            if (isStranger(context.body, *each)) found[count++] = each;
        }
        const bool seesAll = nearby.size() < mostNearby;
        const std::size_t certain =
            lesser(count, seesAll && count <= config.rays ? count : config.rays / 2);
        for (const Target* stranger : std::span(found, certain)) glanceAt(context, *stranger);
        if (seesAll && certain == count) return;

        Random random{context.id ^ (std::uint64_t{looks_} << 48U)};
        for (std::size_t ray = certain; ray < config.rays; ++ray) {
            const Target* picked =
                seesAll ? found[certain + random.below(static_cast<std::uint32_t>(count - certain))]
                        : detail::probe(context, enemies, config.cone, random);
            if (picked != nullptr && isStranger(context.body, *picked)) glanceAt(context, *picked);
        }
    }

    bool isStranger(const Body& body, const Target& target) {
        return list_.find(target.id) == nullptr && isInField(body, target);
    }

    bool isInField(const Body& body, const Target& target) const {
        const glm::vec3 offset = target.position - body.position;
        if (isShorterThan(offset, config.nearRange)) return true;
        return isShorterThan(offset, config.range) &&
               detail::isInCone({.cone = config.cone, .facing = forwardOf(body.rotation)}, offset);
    }

    bool hasLineTo(const auto& context, const Target& target) const {
        return canSee(context.world, pointOnBody(context, config.eyeHeight), chestOf(target));
    }

    void glanceAt(const auto& context, const Target& target) {
        if (!hasLineTo(context, target)) return;
        const Contact glimpse{.id = target.id,
                              .position = target.position,
                              .team = target.team,
                              .seen = Contact::Seen::now};
        if (Contact* contact = list_.add(glimpse, context.body.position, config.range / 10))
            watch(context, *contact, target);
    }

    void watch(const auto& context, Contact& contact, const Target& target) {
        contact.velocity = velocityOf(target, contact);
        contact.position = target.position;
        contact.isCrouching = target.isCrouching;
        contact.seen = Contact::Seen::now;
        contact.age = 0.f;
        if (contact.alertness == Alertness::alert) return raise(contact, 1.f);
        const float watched = greater(config.interval, context.deltaTime);
        raise(contact, contact.awareness + watched * plainnessOf(context.body, contact) /
                                               greater(config.noticeTime, 1e-6f));
        if (contact.alertness == Alertness::alert) context.emit(TargetSpotted{target});
    }

    /// A host that works velocities out from positions gives a wild one at a teleport, so one that
    /// would cover much of its range before the next look must agree with the way since the last.
    glm::vec3 velocityOf(const Target& target, const Contact& before) const {
        const bool canEstimate = before.isInView() && before.age > 0.f;
        const glm::vec3 estimate =
            canEstimate ? (target.position - before.position) / before.age : glm::vec3(0);
        const glm::vec3 velocity = target.velocityKnown ? target.velocity : estimate;
        if (isShorterThan(velocity * config.interval, config.range / 20)) return velocity;
        const bool agrees =
            target.velocityKnown && isShorterThan(velocity - estimate, length(velocity) / 2);
        return agrees ? velocity : glm::vec3(0);
    }

    /// How many times as fast it notices this one as one who stands straight ahead at `range`.
    float plainnessOf(const Body& body, const Contact& contact) const {
        const glm::vec3 offset = contact.position - body.position;
        const float nearness = 1 / (0.05f + 0.95f * lesser(length(offset) / config.range, 1.f));
        const float aside =
            angleBetween(forwardOf(body.rotation), offset) / greater(config.cone / 2, 1e-3f);
        const float centrality = 1 - 0.6f * lesser(aside, 1.f);
        const float motion =
            1 + lesser(length(contact.velocity) / greater(config.targetHeight, 1e-3f), 2.f);
        bool isAlarmed = false;
        for (const Contact& each : list_.items)
            isAlarmed = isAlarmed || each.alertness == Alertness::alert;
        return nearness * centrality * motion * (contact.isCrouching ? 0.5f : 1.f) *
               (isAlarmed ? 4.f : 1.f);
    }

    detail::ContactList list_;
    float pressure_ = 0.f;
    Stagger stagger_;
    std::uint16_t looks_ = 0; // seeds the rays that go by chance
    bool hasNewcomer_ = false;
    bool fightsOwnTeam_ = false; // as of the last look
};

} // namespace wits::inline WITS_AXES
