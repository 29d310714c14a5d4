#include "../cast/roles.hpp"
#include "draw.hpp"

namespace trials {
namespace {

std::vector<Role> rolesIn(Realm realm) {
    std::vector<Role> roles;
    for (const auto& family : {guardRoles(), soldierRoles(), fighterRoles(), civilianRoles(),
                               flyerRoles(), townRoles()}) {
        for (const Role& role : family) {
            if (role.realm == realm) roles.push_back(role);
        }
    }
    return roles;
}

const Role& drawRole(const std::vector<Role>& roles, wits::Random& random) {
    const Role& drawn = drawByWeight(roles, random);
    for (const Role& role : roles) {
        wits::Random own{wits::Random{random}.next() ^ wits::claimKind(role.name)};
        if (own.chance(role.share)) return role;
    }
    return drawn;
}

/// Small casts are the commoner, and the cheaper to play.
int drawCastSize(wits::Random& random) {
    struct Band {
        int fewest;
        int most;
        std::uint32_t weight;
    };
    static constexpr Band bands[] = {{1, 1, 25}, {2, 5, 42}, {6, 15, 26}, {16, 50, 7}};
    const Band& band = drawByWeight(bands, random);
    return drawBetween(band.fewest, band.most, random);
}

/// The radius of every third member of a group, if that is to be wider than the mesh allows for.
float drawWidth(const Role& role, Stage& stage, wits::Random random) {
    // Shrinking a whole map takes longer than the trial.
    const bool suits = role.mayBeWide && stage.level.mesh->polygonCount() < 1000;
    if (!suits || !random.chance(0.2f)) return 0.f;
    const float radius = random.between(0.65f, 0.95f); // m, more than tuning gives any other
    return stage.world.addSize(radius) ? radius : 0.f;
}

std::optional<glm::vec3> drawVacantSpot(Stage& stage, float width, wits::Random& random) {
    const float gap = stage.level.realm == Realm::sky ? 500.f : 1.f + width;
    for (int attempt = 0; attempt < 20; ++attempt) {
        const glm::vec3 spot = stage.level.anySpot(random);
        const bool fits = width == 0.f || stage.survey.floorNear(spot, 0.01f, width);
        if (fits && stage.isVacant(spot, gap)) return spot;
    }
    return std::nullopt;
}

void addGroup(const Role& role, int size, Stage& stage, wits::Random& random) {
    constexpr float sharesMoved[] = {0.f, 0.2f, 0.5f, 1.f};
    Tuning tuning{random.next(), drawFrom(sharesMoved, random)};
    Casting casting{stage, random, tuning};
    if (random.chance(0.4f)) casting.rally = stage.level.anySpot(random);
    const float width = drawWidth(role, stage, random);
    for (int i = 0; i < size; ++i) {
        float radius = i % 3 == 0 ? width : 0.f;
        std::optional<glm::vec3> spot = drawVacantSpot(stage, radius, random);
        if (!spot && radius > 0.f) {
            radius = 0.f;
            spot = drawVacantSpot(stage, radius, random);
        }
        if (!spot) continue;
        std::erase(stage.level.spots, *spot); // or enemies would walk to its very centre
        casting.spawn = {.id = stage.cast.size() + 1,
                         .seed = random.next(),
                         .body = {*spot, wits::lookRotation(drawHeading(random))},
                         .team = castTeam};
        stage.cast.push_back(role.make(casting));
        stage.cast.back()->kind = role.name;
        stage.cast.back()->settings = tuning.log();
        if (radius > 0.f) stage.cast.back()->widenTo(radius);
    }
}

} // namespace

void drawCast(Stage& stage, wits::Random& random) {
    const std::vector<Role> roles = rolesIn(stage.level.realm);
    int left = drawCastSize(random);
    for (int groups = drawBetween(1, 3, random); groups > 0 && left > 0; --groups) {
        const int size = groups == 1 ? left : drawBetween(1, left, random);
        addGroup(drawRole(roles, random), size, stage, random);
        left -= size;
    }
}

} // namespace trials
