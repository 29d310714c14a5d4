#include "draw.hpp"
#include "stage.hpp"

namespace trials {
namespace {

constexpr std::uint32_t crateCount = 8;

/// In somebody's way, anywhere, or on the spot where one of the cast starts.
glm::vec3 drawSite(Stage& stage, wits::Random& random) {
    const std::uint32_t kind = random.below(8);
    if (kind == 0) return drawFrom(stage.cast, random)->body().position;
    return kind < 4 ? drawBottleneck(stage, random) : stage.level.anySpot(random);
}

/// Some are low enough to see over.
wits::Blocker drawCrate(Stage& stage, wits::Random& random) {
    const float halfHeight = random.chance(0.3f) ? 0.3f : 1.25f;
    const glm::vec3 centre = drawSite(stage, random) + wits::upAxis() * halfHeight;
    const float halfWidth = random.between(0.3f, 1.2f);
    if (random.chance(0.25f)) return wits::Blocker::cylinder(centre, halfWidth, halfHeight);
    const glm::vec3 halfExtents{halfWidth, halfHeight, random.between(0.3f, 2.5f)};
    return wits::Blocker::box(centre, halfExtents, random.between(0, wits::halfTurn<>));
}

void carryOut(const Work& work, Stage& stage) {
    if (work.swapsMesh) {
        if (const auto later = std::move(stage.level.later)) {
            stage.level.mesh = later->mesh;
            stage.level.sightMesh = later->sightMesh;
        }
        stage.world.swapTo(stage.level);
    } else if (!work.blocker || !stage.world.setBlocker(work.id, *work.blocker)) {
        stage.world.removeBlocker(work.id);
    }
}

} // namespace

void drawWorks(Stage& stage, wits::Random& random) {
    if (stage.level.realm != Realm::ground || !random.chance(stage.level.later ? 0.6f : 0.25f)) {
        return;
    }
    for (const float time : {0.f, random.between(5, 25), random.between(40, 55)}) {
        for (int left = drawBetween(0, 5, random); left > 0; --left) {
            Work work{time, random.below(crateCount)};
            if (random.chance(0.7f)) work.blocker = drawCrate(stage, random);
            stage.works.push_back(work);
        }
        if (time > 0.f && random.chance(0.4f)) {
            stage.works.push_back({.time = time, .swapsMesh = true});
        }
    }
}

void doWorks(Stage& stage) {
    if (stage.works.empty() || stage.works.front().time > stage.time) return;
    for (; !stage.works.empty() && stage.works.front().time <= stage.time;
         stage.works.pop_front()) {
        carryOut(stage.works.front(), stage);
    }
    stage.survey.follow(*stage.level.mesh, stage.world.blockers());
    for (Extra& extra : stage.extras) extra.forgetWay();
    stage.groundChangedAt = stage.time;
}

} // namespace trials
