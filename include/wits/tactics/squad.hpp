#pragma once

#include <wits/search/nearest.hpp>
#include <wits/tactics/detail/march.hpp>
#include <wits/tactics/detail/roster.hpp>

namespace wits::inline WITS_AXES {

/// One squad, as its members read it: who is in it, what they have seen, and where each belongs.
class Squad {
public:
    /// A member leaves after this many seconds of silence, and a report is dropped after as many.
    static constexpr float lapseTime = 0.75f;
    /// It keeps reports of this many enemies. Of more, those that it has heard of last stay.
    static constexpr std::size_t mostReports = 8;

    /// Its team and number.
    SquadId id() const { return id_; }

    /// Its members, by id.
    std::span<const SquadMate> members() const { return roster_.mates; }

    /// The enemies that they see.
    std::span<const SquadReport> reports() const { return reports_; }

    /// The order in force, or null. When a member that leads is lost, it names the next leader.
    const SquadOrder* order() const { return march_ ? &march_->order() : nullptr; }

    /// Where the front of the formation is now, once it has set off.
    std::optional<glm::vec3> front() const {
        return isMarching() ? std::optional{march_->front()} : std::nullopt;
    }

    /// None for the leader, for one who is no member, and without an order.
    std::optional<FormationPlace> placeOf(std::uint64_t agentId) const {
        const std::size_t index = roster_.indexOf(agentId);
        if (!isMarching() || index == members().size() || order()->leaderId == agentId)
            return std::nullopt;
        return placeAt(index);
    }

    void fields(auto&& field) {
        field("id", id_);
        field("roster", roster_);
        field("reports", reports_);
        field("march", march_);
        field("isLedByMember", isLedByMember_);
    }

private:
    friend class Squads;

    bool isMarching() const { return march_ && march_->hasBegun(); }

    /// Place 0 of the formation is kept for the leader, even one who is no member.
    FormationPlace placeAt(std::size_t index) const {
        return march_->place(roster_.berths[index].place +
                             (order()->leaderId && !isLedByMember_ ? 1U : 0U));
    }

    void age(float deltaTime) {
        roster_.age(deltaTime, lapseTime);
        for (std::size_t i = reports_.size(); i-- > 0;) {
            reports_[i].age += deltaTime;
            reports_[i].duration += deltaTime;
            if (reports_[i].age > (reports_[i].target.isDead ? 4 * lapseTime : lapseTime))
                reports_.erase(i);
        }
    }

    void hear(const SquadRequest& request) {
        roster_.hear(request.mate);
        if (request.sighting && isFinite(request.sighting->position))
            note({*request.sighting, request.mate.position});
        if (!isMarching()) return;
        const std::size_t index = roster_.indexOf(request.mate.id);
        roster_.berths[index].position = placeAt(index).position;
        roster_.improvePlaceOf(index, order()->formation.spacing, order()->leaderId);
    }

    void note(SquadReport report) {
        std::size_t oldest = 0;
        for (std::size_t i = 0; i < reports_.size(); ++i) {
            if (reports_[i].age > reports_[oldest].age) oldest = i;
            if (reports_[i].target.id != report.target.id) continue;
            report.duration = reports_[i].duration;
            reports_[i] = report;
            return;
        }
        if (!reports_.push(report)) reports_[oldest] = report;
    }

    void advance(auto& world, float deltaTime) {
        if (!march_ || members().empty()) return;
        march_->makeRoom(members().size() + (order()->leaderId ? 1 : 0));
        auto&& ground = groundOf(world);
        if (order()->leaderId) return follow(ground, findLeader(world.targets()), deltaTime);
        if (!march_->hasBegun()) begin(ground, middleMember(), order()->position - middleMember());
        // No agent has such an id, so the squad takes a turn of its own in a search budget.
        march_->walk(ground, {.agentId = ~id_.key()}, pace(), deltaTime);
    }

    decltype(auto) groundOf(auto& world) const {
        if constexpr (requires { world.navigator(0.f); }) {
            float widest = 0.f;
            for (const SquadMate& mate : members()) widest = greater(widest, mate.radius);
            return world.navigator(widest);
        } else if constexpr (requires { world.navigator(); }) {
            return world.navigator();
        } else {
            return OpenGround{};
        }
    }

    /// The leader's position, or null. When a member that leads is gone, the lowest id takes over.
    const glm::vec3* findLeader(const auto& targets) {
        std::size_t index = roster_.indexOf(*order()->leaderId);
        if (index == members().size() && isLedByMember_) {
            index = 0;
            march_->setLeader(members()[0].id);
        }
        isLedByMember_ = index < members().size();
        if (isLedByMember_ && roster_.berths[index].place != 0) roster_.givePlace(index, 0);
        if (const Target* listed = findTarget(targets, *order()->leaderId))
            return &listed->position;
        return isLedByMember_ ? &members()[index].position : nullptr;
    }

    void follow(auto& ground, const glm::vec3* leader, float deltaTime) {
        if (march_->hasBegun()) march_->follow(leader, deltaTime);
        else if (leader != nullptr) begin(ground, *leader, *leader - centroid());
    }

    void begin(auto& ground, const glm::vec3& start, const glm::vec3& heading) {
        march_->begin(ground, start, heading);
        for (std::size_t i = 0; i < members().size(); ++i)
            roster_.berths[i].position = placeAt(i).position;
    }

    glm::vec3 centroid() const {
        glm::vec3 sum{0.f};
        for (const SquadMate& mate : members()) sum += mate.position - members()[0].position;
        return members()[0].position + sum / static_cast<float>(members().size());
    }

    /// The position of the member nearest to the centroid, which itself may lie in a wall.
    glm::vec3 middleMember() const {
        const glm::vec3 middle = centroid();
        glm::vec3 best = members()[0].position;
        for (const SquadMate& mate : members()) {
            if (lengthSquared(mate.position - middle) < lengthSquared(best - middle))
                best = mate.position;
        }
        return best;
    }

    /// The speed of the march. It leaves the slowest member some speed to catch up with, and drops
    /// while many lag behind.
    float pace() const {
        float speed = order()->speed;
        float lag = 0.f;
        for (std::size_t i = 0; i < members().size(); ++i) {
            if (members()[i].topSpeed > 0.f) speed = lesser(speed, 0.85f * members()[i].topSpeed);
            lag += distance(members()[i].position, roster_.berths[i].position);
        }
        const float spacings =
            lag / static_cast<float>(members().size()) / order()->formation.spacing;
        return speed * clamped(1.25f - spacings / 4, 0.5f, 1.f);
    }

    SquadId id_{};
    detail::Roster roster_{};
    FixedVector<SquadReport, mostReports> reports_{};
    std::optional<detail::March> march_{};
    bool isLedByMember_ = false;
};

} // namespace wits::inline WITS_AXES
