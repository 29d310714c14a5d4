// The dead take no part, a friend stays a friend, and everybody keeps to where it belongs.

#include "judge.hpp"

namespace trials {
namespace {

class Lifelessness final : public Judge {
public:
    Verdict watch(const Character& character, Stage& /*stage*/) override {
        if (!character.isDead) return {};
        const glm::vec3& position = character.body().position;
        if (!grave_) grave_ = position;
        else if (character.deeds.eventCount > 0) return Lapse{"stays dead", "emits an event"};
        else if (character.percept().target) return Lapse{"stays dead", "senses a target"};
        else if (wits::distance(position, *grave_) > 0.01f) return Lapse{"stays dead", "moves"};
        return {};
    }

private:
    std::optional<glm::vec3> grave_;
};

/// One that died out of sight may be remembered as alive, so only what is sensed now counts.
class ChoiceOfEnemy final : public Judge {
public:
    Verdict watch(const Character& character, Stage& stage) override {
        const wits::Percept& percept = character.percept();
        if (!percept.target || character.isDead) return {};
        const std::uint64_t id = percept.target->id;
        const Extra* extra = stage.extraWith(id);
        if (extra == nullptr || extra->target.team == castTeam) {
            return Lapse{"spares friends", "takes " + std::to_string(id) + " for an enemy"};
        }
        if (extra->target.isDead && percept.age == 0.f && stage.time > extra->deathTime + 1) {
            return Lapse{"leaves the dead", "has its eye on " + std::to_string(id)};
        }
        return {};
    }
};

class Bounds final : public Judge {
public:
    Verdict watch(const Character& character, Stage& stage) override {
        if (check_.elapsed(stage.time) == 0.f) return {};
        const Abilities& can = character.abilities;
        const glm::vec3& position = character.body().position;
        // Crates may leave a wide walker no floor at all.
        if (can.legs && can.legs->keepsToMesh && !character.intent().forced &&
            !stage.survey.floorNear(position, 0.5f, can.legs->ways.size) &&
            stage.survey.floorNear(position, 1e6f, can.legs->ways.size)) {
            return Lapse{"keeps in bounds", "off the mesh"};
        }
        // It may be spawned too near a wall to turn in time.
        if (can.arena && stage.time > 15 && can.arena->clearance(position) < -0.5f) {
            return Lapse{"keeps in bounds", "outside its arena"};
        }
        if (stage.level.realm == Realm::sky && position.y < 0.f) {
            return Lapse{"keeps in bounds", "under the ground"};
        }
        return {};
    }

private:
    Every check_{0.5f};
};

} // namespace

void addConductJudges(const Character& character, Judges& judges) {
    judges.push_back(std::make_unique<Lifelessness>());
    judges.push_back(std::make_unique<Bounds>());
    if (character.abilities.senses) judges.push_back(std::make_unique<ChoiceOfEnemy>());
}

} // namespace trials
