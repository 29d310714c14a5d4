#include "draw.hpp"
#include "stage.hpp"

namespace trials {
namespace {

Character& nearestOfCast(const Stage& stage, const glm::vec3& point) {
    return **std::ranges::min_element(stage.cast, {}, [&](const auto& character) {
        return wits::distance(character->body().position, point);
    });
}

glm::vec3 refugeFrom(const glm::vec3& threat, const glm::vec3& position, Stage& stage) {
    const auto lead = [&](const glm::vec3& spot) {
        return wits::distance(spot, threat) - 0.7f * wits::distance(spot, position);
    };
    glm::vec3 best = stage.level.anySpot(stage.random);
    for (int i = 0; i < 5; ++i) {
        const glm::vec3 spot = stage.level.anySpot(stage.random);
        if (lead(spot) > lead(best)) best = spot;
    }
    return best;
}

void addEnemy(Stage& stage, wits::Random& random) {
    const Level& level = stage.level;
    Extra& enemy = stage.addExtra(level.anySpot(random), enemyTeam);
    enemy.habit = static_cast<Habit>(random.below(static_cast<std::uint32_t>(Habit::dying) + 1));
    enemy.speed = level.pace * random.between(0.8f, enemy.habit == Habit::fleeing ? 5.f : 3.f);
    enemy.deathTime = random.between(3, level.duration / 2);
    enemy.strikesBack = random.chance(0.2f);
    if (enemy.habit != Habit::outOfReach) return;
    glm::vec3& position = enemy.target.position;
    if (level.realm == Realm::ground) position.y += random.between(2.5f, 8.f);
    else position.x = level.airspace.halfSize.x * random.between(1.1f, 1.4f);
}

/// One who stands in the way, one who strolls about, or a row of up to ten.
void addBystanders(Stage& stage, wits::Random& random) {
    const std::uint32_t kind = random.below(6);
    const glm::vec3 start = kind < 3 ? drawBottleneck(stage, random) : stage.level.anySpot(random);
    const glm::vec3 gap = drawHeading(random) * 0.7f;
    const int count = kind == 3 ? drawBetween(3, 10, random) : 1;
    for (int i = 0; i < count; ++i) {
        const auto place = stage.survey.floorNear(start + gap * static_cast<float>(i), 0.3f);
        if (!place || !stage.isVacant(*place, 0.65f)) continue;
        stage.addExtra(*place, castTeam).habit = kind > 3 ? Habit::walking : Habit::still;
    }
}

} // namespace

std::string_view nameOf(Habit habit) {
    constexpr std::string_view names[] = {"still",  "walking",      "fleeing", "circling",
                                          "hiding", "out of reach", "dying"};
    return names[static_cast<std::size_t>(habit)];
}

glm::vec3 drawBottleneck(Stage& stage, wits::Random& random) {
    const glm::vec3 from = drawFrom(stage.cast, random)->body().position;
    const Way way = stage.survey.wayBetween(from, stage.level.anySpot(random), {}, Gates::open);
    if (way.corners.empty()) return stage.level.anySpot(random);
    const glm::vec3 corner = drawFrom(way.corners, random).position;
    const glm::vec3 heading = drawHeading(random);
    return stage.survey.floorNear(corner + heading * random.between(0, 1.3f), 2).value_or(corner);
}

void drawExtras(Stage& stage, wits::Random& random) {
    const int most = random.chance(0.6f) ? 3 : 10;
    for (int left = drawBetween(1, most, random); left > 0; --left) addEnemy(stage, random);
    if (stage.level.realm != Realm::ground || random.chance(0.5f)) return;
    for (int left = drawBetween(1, 4, random); left > 0; --left) addBystanders(stage, random);
}

void Extra::play(Stage& stage) {
    target.velocity = glm::vec3(0);
    target.isDead = habit == Habit::dying && stage.time > deathTime;
    if (target.isDead) return;
    if (strikesBack && stage.time > nextStrike_) strike(stage);
    if (habit == Habit::still || habit == Habit::outOfReach) return;
    if (corners_.empty()) pause_ -= stage.deltaTime;
    if (corners_.empty() && pause_ <= 0.f) plan(stage);
    advance(stage);
}

void Extra::plan(Stage& stage) {
    wits::Random& random = stage.random;
    if (habit == Habit::circling) {
        headFor(nextOnCircle(stage), stage);
        pause_ = corners_.empty() ? 0.5f : 0.f;
    } else if (habit == Habit::fleeing) {
        const glm::vec3 threat = nearestOfCast(stage, target.position).body().position;
        if (wits::distance(threat, target.position) < 8 * stage.level.pace) {
            headFor(refugeFrom(threat, target.position, stage), stage);
        }
        pause_ = 0.3f;
    } else if (habit == Habit::hiding) {
        headFor(nextHideout(stage), stage);
        pause_ = random.between(1, 10);
    } else {
        headFor(stage.level.anySpot(random), stage);
        pause_ = random.between(0.1f, 2);
    }
}

glm::vec3 Extra::nextOnCircle(Stage& stage) {
    if (!pivot_) pivot_ = target.position + drawHeading(stage.random) * (4 * stage.level.pace);
    const glm::vec3 nearest = nearestOfCast(stage, target.position).body().position;
    const bool circlesCast = stage.level.realm == Realm::ground && target.id % 2 == 0;
    const glm::vec3 pivot = circlesCast ? nearest : *pivot_;
    const glm::vec3 spoke =
        wits::directionOr(wits::flattened(target.position - pivot), wits::forwardAxis());
    const float radius = stage.level.pace * static_cast<float>(2 + target.id % 5);
    return wits::withHeight(pivot + wits::yawed(spoke, 0.3f) * radius, target.position.y);
}

/// The nearest of a few spots that is hidden from the nearest of the cast, or else is not.
glm::vec3 Extra::nextHideout(Stage& stage) {
    isHidden_ = !isHidden_;
    const glm::vec3 up = wits::upAxis();
    const glm::vec3 seeker = nearestOfCast(stage, target.position).body().position;
    std::optional<glm::vec3> best;
    for (int i = 0; i < 16; ++i) {
        const glm::vec3 spot = stage.level.anySpot(stage.random);
        if (best &&
            wits::distance(spot, target.position) > wits::distance(*best, target.position)) {
            continue;
        }
        if (stage.world.lineOfSight(seeker + up, spot + up) != isHidden_) best = spot;
    }
    return best.value_or(target.position);
}

void Extra::headFor(const glm::vec3& place, Stage& stage) {
    if (stage.level.realm != Realm::ground) {
        corners_ = {place};
        return;
    }
    const Way way = stage.survey.wayBetween(target.position, place, onFoot);
    if (way.length < 0.2f) return;
    for (const wits::Corner& corner : way.corners)
        corners_.insert(corners_.begin(), corner.position);
}

void Extra::advance(Stage& stage) {
    const bool walks = stage.level.realm == Realm::ground;
    const glm::vec3 before = target.position;
    for (float left = speed * stage.deltaTime; left > 0.f && !corners_.empty();) {
        const glm::vec3 offset = corners_.back() - target.position;
        const glm::vec3 ahead = walks ? wits::flattened(offset) : offset;
        const glm::vec3 next = target.position + wits::limitLength(ahead, left);
        const wits::SurfacePoint end =
            walks ? stage.survey.step({target.position, polygon_}, next) : wits::SurfacePoint{next};
        target.position = end.position;
        polygon_ = end.polygon;
        left -= wits::length(ahead);
        if (left < 0.f) break;
        target.position = corners_.back();
        corners_.pop_back();
        if (corners_.empty() && habit == Habit::circling) plan(stage);
    }
    target.velocity = (target.position - before) / stage.deltaTime;
}

void Extra::strike(Stage& stage) {
    nextStrike_ = stage.time + stage.random.between(2, 5);
    Character& victim = nearestOfCast(stage, target.position);
    if (wits::distance(victim.body().position, target.position) > 2.5f) return;
    victim.strike({.attackerId = target.id, .attackerPosition = target.position});
}

} // namespace trials
