// A hunter that senses an enemy it can catch hurts one. A gunner with a shot to take fires, and
// never into a wall. Ranges and angles are taken a tenth short, so that no case is borderline.

#include "judge.hpp"

namespace trials {
namespace {

constexpr float surely = 0.9f;

bool isWithinCone(const wits::Body& body, const glm::vec3& offset, float cone) {
    return cone >= 2 * wits::halfTurn<> ||
           wits::angleBetween(wits::forwardOf(body.rotation), offset) < surely * cone / 2;
}

bool canSense(const Character& character, const Extra& enemy, Stage& stage) {
    const Senses& senses = *character.abilities.senses;
    const wits::Body& body = character.body();
    const glm::vec3& position = enemy.target.position;
    const glm::vec3 offset = position - body.position;
    if (!enemy.isLiveEnemy() || position.y < senses.minHeight) return false;
    if (std::abs(offset.y) > surely * senses.heightBand) {
        const auto& known = character.percept().target; // the band limits only noticing
        if (!known || known->id != enemy.target.id) return false;
    }
    if (wits::isShorterThan(offset, surely * senses.nearRange)) return true;
    return wits::isShorterThan(offset, surely * senses.range) &&
           isWithinCone(body, offset, senses.cone) &&
           (!senses.needsClearLine ||
            stage.world.lineOfSight(body.position + wits::upAxis() * senses.eyeHeight,
                                    position + wits::upAxis() * senses.targetHeight));
}

std::string describe(const Extra& enemy) {
    return std::to_string(enemy.target.id) + " (" + std::string(nameOf(enemy.habit)) + ") at " +
           textOf(enemy.target.position);
}

/// For each enemy, adds up the time in which the hunter senses it and could catch it.
class Hunting final : public Judge {
public:
    Verdict watch(const Character& hunter, Stage& stage) override {
        chances_.resize(stage.extras.size());
        if (hasSucceeded(hunter, stage)) chances_.assign(chances_.size(), {});
        if (const Extra* prey = forsakenPrey(hunter, stage)) {
            return Lapse{"hunts", "turns its back on " + describe(*prey) + ": " +
                                      std::string(hunter.deeds.change->reason)};
        }
        const float elapsed = check_.elapsed(stage.time);
        if (elapsed == 0.f || hunter.isDead) return {};
        for (std::size_t i = 0; i < chances_.size(); ++i) {
            const Extra& enemy = stage.extras[i];
            Chance& chance = chances_[i];
            if (stage.time > chance.lastAt + 20) chance = {};
            if (!canSense(hunter, enemy, stage) || isInAnotherDogfight(hunter, enemy)) continue;
            const std::optional<float> needed = timeToCatch(hunter, enemy, stage);
            if (!needed) continue;
            chance = {chance.had + elapsed, wits::greater(chance.needed, *needed), stage.time};
            if (chance.had < 8 + 2 * chance.needed + hunter.abilities.pursuit->attackTime) continue;
            if (isHeldBack(hunter, enemy, stage)) chance = {};
            else return Lapse{"hunts", textOf(chance.had) + " s of sensing " + describe(enemy)};
        }
        return {};
    }

private:
    struct Chance {
        float had = 0.f;    ///< s
        float needed = 0.f; ///< s, the most that the run up to it would have taken
        float lastAt = 0.f; ///< s
    };

    /// A pilot cannot turn its back on the nearest enemy to go after an easier one.
    static bool isInAnotherDogfight(const Character& hunter, const Extra& enemy) {
        const auto& foe = hunter.percept().target;
        return !hunter.abilities.legs && foe && foe->id != enemy.target.id;
    }

    /// In a pack, a bite by any of them at its prey will do: the rest are waiting their turn.
    static bool hasSucceeded(const Character& hunter, Stage& stage) {
        const Deeds& deeds = hunter.deeds;
        if (deeds.bitten || deeds.shot || deeds.launched) return true;
        const auto& prey = hunter.percept().target;
        const Extra* enemy = prey ? stage.extraWith(prey->id) : nullptr;
        if (enemy == nullptr) return false;
        const bool hasSettled = hunter.intent().progress == wits::Progress::settled;
        return (hunter.yields() && enemy->bittenAt == stage.time) ||
               (hasSettled && isCaughtByFriend(hunter, *enemy, stage)) ||
               wits::isShorterThan(enemy->target.position - hunter.body().position,
                                   hunter.abilities.pursuit->catchDistance);
    }

    /// The enemy whose chase it has just broken off, if it senses and could catch that one.
    static const Extra* forsakenPrey(const Character& hunter, Stage& stage) {
        const auto& change = hunter.deeds.change;
        const auto& target = hunter.percept().target;
        if (!change || !target || change->from != "chase") return nullptr;
        if (change->to != "returnHome" && change->to != "patrol") return nullptr;
        const Extra* prey = stage.extraWith(target->id);
        const bool isFair = prey != nullptr && canSense(hunter, *prey, stage) &&
                            timeToCatch(hunter, *prey, stage) && !isHeldBack(hunter, *prey, stage);
        return isFair ? prey : nullptr;
    }

    /// One that circles is always sidestepping, which is meant to dodge an attack.
    static std::optional<float> timeToCatch(const Character& hunter, const Extra& enemy,
                                            Stage& stage) {
        const Abilities& can = hunter.abilities;
        const glm::vec3& from = hunter.body().position;
        const glm::vec3& to = enemy.target.position;
        const float pace = enemy.habit == Habit::still ? 0.f : enemy.speed;
        if (enemy.habit == Habit::circling || enemy.habit == Habit::outOfReach ||
            pace > 0.8f * can.pursuit->speed) {
            return std::nullopt;
        }
        const float gain = can.pursuit->speed - pace;
        if (!can.legs) return wits::distance(from, to) / gain;
        const Way way = stage.survey.wayBetween(from, to, can.legs->ways);
        return way.isComplete ? std::optional(way.timeAt(gain)) : std::nullopt;
    }

    static bool isCaughtByFriend(const Character& hunter, const Extra& enemy, const Stage& stage) {
        return std::ranges::any_of(stage.friendsOf(hunter.id()), [&](const wits::Target& other) {
            return wits::distance(other.position, enemy.target.position) <
                   hunter.abilities.pursuit->catchDistance;
        });
    }

    /// By friends who bar the way, or who are at the prey already and leave it no room.
    static bool isHeldBack(const Character& hunter, const Extra& enemy, Stage& stage) {
        const bool keepsApart = hunter.yields() || hunter.abilities.flocks;
        if (keepsApart && isCaughtByFriend(hunter, enemy, stage)) return true;
        if (!hunter.yields()) return false;
        const Way way = stage.survey.wayBetween(hunter.body().position, enemy.target.position,
                                                hunter.abilities.legs->ways);
        return !stage.survey.isPassable(way, hunter.asTarget().radius,
                                        stage.unyieldingFriendsOf(hunter.id()));
    }

    std::vector<Chance> chances_;
    Every check_{0.5f};
};

/// Counts the attacks in a row that miss a slower enemy who holds its course.
class Biting final : public Judge {
public:
    Verdict watch(const Character& hunter, Stage& stage) override {
        const auto& strike = hunter.intent().strike;
        if (strike && strike->begins && hunter.percept().target) {
            prey_ = stage.extraWith(hunter.percept().target->id);
            course_ = prey_ != nullptr ? wits::flattened(prey_->target.velocity) : glm::vec3(0);
            hasBeenLive_ = false;
        }
        if (hunter.deeds.bitten) misses_ = 0;
        if (!strike || hunter.deeds.bitten || !isFairGame(hunter)) prey_ = nullptr;
        if (prey_ == nullptr) return {};
        const bool isLive = strike->liveFrom < strike->liveTo;
        if (!std::exchange(hasBeenLive_, hasBeenLive_ || isLive) || isLive) return {};
        const Extra& missed = *std::exchange(prey_, nullptr);
        if (++misses_ < 3) return {};
        return Lapse{"bites true", "a third miss, at " + describe(missed)};
    }

private:
    bool isFairGame(const Character& hunter) const {
        return prey_ != nullptr && prey_->isLiveEnemy() && !walksThrough(hunter) &&
               wits::isShorterThan(course_, 0.8f * hunter.abilities.pursuit->speed) &&
               wits::distance(wits::flattened(prey_->target.velocity), course_) < 0.05f;
    }

    /// An extra can, as no body in a game could.
    bool walksThrough(const Character& hunter) const {
        const glm::vec3 offset = wits::flattened(hunter.body().position - prey_->target.position);
        return wits::dot(offset, course_) > 0.f &&
               wits::isShorterThan(offset, hunter.asTarget().radius + prey_->target.radius);
    }

    const Extra* prey_ = nullptr; // while an attack that should land is under way
    glm::vec3 course_{0.f};
    bool hasBeenLive_ = false;
    int misses_ = 0;
};

class Gunnery final : public Judge {
public:
    Verdict watch(const Character& gunner, Stage& stage) override {
        openFor_.resize(stage.extras.size());
        if (gunner.deeds.shot || gunner.deeds.launched) openFor_.assign(openFor_.size(), 0.f);
        if (gunner.deeds.shot && hitsWall(gunner, stage)) {
            return Lapse{"spares walls", "a shot at " + textOf(gunner.intent().aim->point)};
        }
        if (gunner.deeds.shot && gunner.abilities.weapon->stray > 0.f &&
            hitsFriend(gunner, stage)) {
            return Lapse{"spares friends", "a shot passes through one"};
        }
        const float elapsed = check_.elapsed(stage.time);
        for (std::size_t i = 0; elapsed > 0.f && i < openFor_.size(); ++i) {
            const Extra& enemy = stage.extras[i];
            openFor_[i] = hasShot(gunner, enemy, stage) ? openFor_[i] + elapsed : 0.f;
            if (openFor_[i] < 3 + gunner.abilities.weapon->readyTime) continue;
            return Lapse{"fires", textOf(openFor_[i]) + " s with a shot at " + describe(enemy)};
        }
        return {};
    }

private:
    /// Before it comes within a body's width of where it was meant to land, or rises over the walls
    /// toward an enemy in the air. It may graze a corner or a crest: the lines 10 cm off it
    /// must be blocked too. A shot at one who floats over lower ground crosses a drop, not a wall.
    static bool hitsWall(const Character& gunner, Stage& stage) {
        constexpr float wallTop = 1.2f; // m above the muzzle, at the least
        wits::Fired shot = *gunner.deeds.shot;
        const glm::vec3& point = gunner.intent().aim->point;
        if (gunner.abilities.weapon->stray > 0.f)
            shot.velocity = point - shot.origin; // chance is no fault
        const float reach = wits::distance(shot.origin, point);
        glm::vec3 flight = wits::withLength(shot.velocity, wits::greater(reach - 0.3f, 0.f));
        const auto& target = gunner.percept().target;
        const Extra* enemy = target ? stage.extraWith(target->id) : nullptr;
        if (enemy != nullptr && enemy->habit == Habit::outOfReach) {
            if (point.y - gunner.body().position.y < 3.f) return false;
            flight *= wits::lesser(wallTop / flight.y, 1.f);
        }
        const glm::vec3 side = wits::withLength(wits::cross(flight, wits::upAxis()), 0.1f);
        const bool isOnAim =
            wits::distance(shot.origin + wits::withLength(shot.velocity, reach), point) < 0.2f;
        const auto isClear = [&](const glm::vec3& shift) {
            return stage.world.lineOfSight(shot.origin + shift, shot.origin + flight + shift) ||
                   (isOnAim && stage.world.lineOfSight(shot.origin + shift, point + shift));
        };
        const glm::vec3 up = wits::upAxis() * 0.1f;
        return std::ranges::none_of(std::array{glm::vec3(0), side, -side, up, -up}, isClear);
    }

    static bool hitsFriend(const Character& gunner, Stage& stage) {
        const wits::Fired& shot = *gunner.deeds.shot;
        const glm::vec3 level = wits::flattened(shot.velocity);
        return std::ranges::any_of(stage.friendsOf(gunner.id()), [&](const wits::Target& other) {
            const float time =
                wits::dot(other.position - shot.origin, level) / wits::dot(level, level);
            const glm::vec3 point = shot.origin + shot.velocity * time;
            const glm::vec3 miss = point - (other.position + other.velocity * time);
            return time > 0 && miss.y > 0 && miss.y < 1.8f &&
                   wits::isShorterThan(wits::flattened(miss), other.radius) &&
                   wits::isShorterThan(point - shot.origin, gunner.abilities.weapon->range) &&
                   stage.world.lineOfSight(shot.origin, point);
        });
    }

    static bool hasShot(const Character& gunner, const Extra& enemy, Stage& stage) {
        const Weapon& weapon = *gunner.abilities.weapon;
        if (gunner.isDead || !canSense(gunner, enemy, stage)) return false;
        if (!wits::isShorterThan(enemy.target.velocity, weapon.shotSpeed / 3)) return false;
        const wits::Body& body = gunner.body();
        const glm::vec3 muzzle = body.position + wits::rotated(weapon.muzzle, body.rotation);
        const glm::vec3 now = enemy.target.position + wits::upAxis() * weapon.aimHeight;
        const glm::vec3 led =
            now + enemy.target.velocity * (wits::distance(muzzle, now) / weapon.shotSpeed);
        return bearsOn(weapon, body, now - muzzle) && bearsOn(weapon, body, led - muzzle) &&
               stage.world.lineOfSight(muzzle, now) && stage.world.lineOfSight(muzzle, led) &&
               !passesFriend(gunner, muzzle, led, stage);
    }

    static bool bearsOn(const Weapon& weapon, const wits::Body& body, const glm::vec3& offset) {
        const float reach = wits::length(offset);
        if (surely * reach < weapon.minRange + 0.5f || reach > surely * weapon.range) return false;
        const glm::vec3 local = wits::rotated(offset, wits::inverted(body.rotation));
        const float yaw = wits::arcTangent(wits::dot(local, wits::rightAxis()),
                                           wits::dot(local, wits::forwardAxis()));
        const float pitch = wits::arcSine(local.y / reach);
        return isWithinCone(body, offset, weapon.cone) && yaw > surely * weapon.minYaw &&
               yaw < surely * weapon.maxYaw && pitch > surely * weapon.minPitch &&
               pitch < surely * weapon.maxPitch;
    }

    static bool passesFriend(const Character& gunner, const glm::vec3& from, const glm::vec3& to,
                             const Stage& stage) {
        const Weapon& weapon = *gunner.abilities.weapon;
        glm::vec3 line = wits::flattened(to - from);
        if (weapon.stray > 0.f) line = wits::withLength(line, weapon.range);
        return std::ranges::any_of(stage.friendsOf(gunner.id()), [&](const wits::Target& other) {
            const glm::vec3 offset = wits::flattened(other.position - from);
            const float share =
                wits::dot(offset, line) / wits::greater(wits::dot(line, line), 1e-6f);
            return wits::distance(offset, line * wits::clamped(share, 0.f, 1.f)) <
                   other.radius + 0.5f +
                       (weapon.stray > 0.f ? 0.8f + weapon.stray * wits::length(offset) : 0.f);
        });
    }

    std::vector<float> openFor_; // s for which there has been a shot at each enemy
    Every check_{0.25f};
};

} // namespace

void addFightingJudges(const Character& character, Judges& judges) {
    const Abilities& can = character.abilities;
    if (can.pursuit && can.legs) judges.push_back(std::make_unique<Biting>());
    if (can.senses && can.pursuit) judges.push_back(std::make_unique<Hunting>());
    if (can.senses && can.weapon) judges.push_back(std::make_unique<Gunnery>());
}

} // namespace trials
