#include "trial.hpp"

#include "cast/roles.hpp"
#include "stage/draw.hpp"

#include <cmath>

namespace trials {
namespace {

constexpr float timeToNotice = 3.f; // s
constexpr wits::Team neutralTeam = 2;

Host drawHost(wits::Random& random) {
    struct Rate {
        float hertz;
        std::uint32_t weight;
    };
    static constexpr Rate rates[] = {{10, 15}, {20, 20}, {30, 35}, {60, 24}, {144, 4}, {240, 2}};
    return {.frameRate = drawByWeight(rates, random).hertz,
            .isUneven = random.chance(0.25f),
            .givesVelocities = random.chance(0.85f),
            .mishapRate = random.chance(0.3f) ? 0.1f : 0.f};
}

Judges judgesOf(const Character& character) {
    Judges judges;
    addSteadinessJudges(character, judges);
    addWalkingJudges(character, judges);
    addFightingJudges(character, judges);
    addConductJudges(character, judges);
    return judges;
}

} // namespace

std::string textOf(const Breach& breach) {
    return std::string(breach.kind) + " " + std::to_string(breach.id) + " broke \"" +
           std::string(breach.lapse.promise) + "\" at " + textOf(breach.time) + " s, at " +
           textOf(breach.position) + ": " + breach.lapse.detail;
}

Trial::Trial(std::uint64_t seed) : Trial(wits::Random{wits::Random{seed}.next()}) {}

Trial::Trial(wits::Random random) : stage_(drawLevel(random), 0), host_(drawHost(random)) {
    stage_.random = wits::Random{random.next()};
    drawCast(stage_, random);
    drawExtras(stage_, random);
    drawWorks(stage_, random);
    hasNeutrals_ = random.chance(0.2f);
    if (hasNeutrals_)
        stage_.world.state().factions.setMutual(castTeam, neutralTeam, wits::Relation::neutral);
    hasWorks_ = !stage_.works.empty();
}

Trial::Trial(Level level, const Host& host) : stage_(std::move(level), 0), host_(host) {}

bool Trial::step() {
    if (stage_.time >= stage_.level.duration) return false;
    stage_.deltaTime = (host_.isUneven ? stage_.random.between(0.5f, 1.5f) : 1.f) / host_.frameRate;
    stage_.time += stage_.deltaTime;
    workGates();
    doWorks(stage_);
    if (stage_.random.chance(host_.mishapRate * stage_.deltaTime)) causeMishap();
    for (Extra& extra : stage_.extras) extra.play(stage_);
    listTargets();
    stage_.world.update(targets_, stage_.deltaTime);
    for (const auto& character : stage_.cast) {
        character->tick(stage_.world, stage_.deltaTime);
        const std::uint64_t victim = character->deeds.bitten.value_or(0);
        if (Extra* extra = stage_.extraWith(victim)) extra->bittenAt = stage_.time;
    }
    judge();
    return true;
}

void Trial::workGates() {
    for (std::uint32_t id = 0; id < stage_.level.doors.size(); ++id) {
        const DoorPlan& door = stage_.level.doors[id];
        const bool isOpen = door.isGate() &&
                            std::fmod(stage_.time, door.openTime + door.lockedTime) < door.openTime;
        stage_.world.doors().set(id, isOpen ? wits::DoorStatus::open : door.state.status,
                                 door.state.keys);
    }
}

void Trial::causeMishap() {
    Character& victim = *drawFrom(stage_.cast, stage_.random);
    const std::vector<wits::Target> friends = stage_.friendsOf(victim.id());
    if (stage_.random.chance(0.4f)) {
        victim.kill();
    } else if (!friends.empty()) {
        const wits::Target& culprit = drawFrom(friends, stage_.random);
        victim.strike({.attackerId = culprit.id, .attackerPosition = culprit.position});
    }
}

void Trial::listTargets() {
    targets_.clear();
    for (const auto& character : stage_.cast) targets_.push_back(character->asTarget());
    for (const Extra& extra : stage_.extras) {
        wits::Target& listed = targets_.emplace_back(extra.target);
        if (hasNeutrals_ && listed.team == castTeam) listed.team = neutralTeam;
        if (host_.givesVelocities || extra.target.team == castTeam) continue;
        listed.velocity = glm::vec3(0);
        listed.velocityKnown = false;
    }
}

/// A judge that has found a lapse retires, and each promise is reported once. After a change
/// to the ground, the characters have a moment to notice, and new judges take over.
void Trial::judge() {
    if (stage_.time < stage_.groundChangedAt + timeToNotice) return judges_.clear();
    for (std::size_t i = 0; i < stage_.cast.size(); ++i) {
        const Character& character = *stage_.cast[i];
        if (i == judges_.size()) judges_.push_back(judgesOf(character));
        for (std::unique_ptr<Judge>& judge : judges_[i]) {
            const Verdict lapse = judge ? judge->watch(character, stage_) : Verdict{};
            if (!lapse) continue;
            judge.reset();
            const auto isSame = [&](const Breach& old) {
                return old.lapse.promise == lapse->promise;
            };
            if (std::ranges::any_of(breaches_, isSame)) continue;
            breaches_.push_back(
                {*lapse, character.kind, character.id(), stage_.time, character.body().position});
        }
    }
}

std::string Trial::summary() const {
    std::string text = stage_.level.name + ", " +
                       std::to_string(static_cast<int>(host_.frameRate)) +
                       (host_.isUneven ? " Hz uneven" : " Hz");
    for (auto first = stage_.cast.begin(); first != stage_.cast.end();) {
        const auto last = std::find_if(first, stage_.cast.end(), [&](const auto& other) {
            return other->kind != (*first)->kind;
        });
        text += ", " + std::to_string(last - first) + " " + std::string((*first)->kind);
        first = last;
    }
    const auto isWide = [](const auto& one) {
        return one->abilities.legs && one->abilities.legs->ways.size > 0.f;
    };
    if (std::ranges::any_of(stage_.cast, isWide)) text += ", some wide";
    if (hasNeutrals_) text += ", neutral bystanders";
    if (hasWorks_) text += ", changing ground";
    return host_.givesVelocities ? text : text + ", no velocities";
}

} // namespace trials
