#include <demo/guard_actor.hpp>

#include <wits/nav/path_finder.hpp>

#include <algorithm>

namespace {

using Places = std::vector<glm::vec3>;

/// The middles of polygons drawn at random, larger ones more often.
Places samplePlaces(const wits::NavMesh& mesh, wits::Random& random) {
    std::vector<float> areaSoFar;
    Places middles;
    float area = 0;
    for (std::uint32_t i = 0; i < mesh.polygonCount(); ++i) {
        const std::vector<glm::vec3> outline = mesh.polygon(i);
        glm::vec3 sum = outline[0];
        for (std::size_t corner = 1; corner < outline.size(); ++corner) {
            sum += outline[corner];
            area += wits::length(
                wits::cross(outline[corner - 1] - outline[0], outline[corner] - outline[0]));
        }
        middles.push_back(sum / static_cast<float>(outline.size()));
        areaSoFar.push_back(area);
    }
    Places places;
    while (places.size() < 200) {
        const auto found =
            std::lower_bound(areaSoFar.begin(), areaSoFar.end() - 1, random.between(0, area));
        places.push_back(middles[static_cast<std::size_t>(found - areaSoFar.begin())]);
    }
    return places;
}

/// The most places that lie within a short walk of one of them.
Places busiestPart(const wits::NavMesh& mesh, const Places& places) {
    constexpr float shortWalk = 70; // m
    wits::PathFinder finder{mesh};
    Places best{places[0]};
    for (std::size_t hub = 0; hub < 16; ++hub) {
        Places joined;
        for (const glm::vec3& place : places) {
            const wits::Path path = finder.find(places[hub], place);
            if (path.status == wits::PathStatus::complete && path.length < shortWalk) {
                joined.push_back(place);
            }
        }
        if (joined.size() > best.size()) best = joined;
    }
    return best;
}

/// One place from each band of height, so that a round takes in every floor.
Places roundThrough(const Places& byHeight, std::uint32_t stops, wits::Random& random) {
    const auto count = static_cast<std::uint32_t>(byHeight.size());
    Places round;
    const std::uint32_t firstBand = random.below(stops);
    for (std::uint32_t i = 0; i < stops; ++i) {
        round.push_back(byHeight[((firstBand + i) % stops * count + random.below(count)) / stops]);
    }
    return round;
}

/// In a miniature, people of full size would see and reach everything at once.
float scaleFor(const Places& places) {
    float width = 0;
    for (const glm::vec3& a : places) {
        for (const glm::vec3& b : places) width = wits::greater(width, wits::distance(a, b));
    }
    return width > 25 ? 1.f : wits::greater(width / 30, 0.2f);
}

void playUserMesh(demo::Stage& stage) {
    const wits::NavMesh& mesh = stage.userMesh();
    wits::Random random{stage.seed()};
    Places places = busiestPart(mesh, samplePlaces(mesh, random));
    std::stable_sort(places.begin(), places.end(),
                     [](const glm::vec3& a, const glm::vec3& b) { return a.y < b.y; });

    const float scale = scaleFor(places);
    const demo::Role roles[] = {{.name = "Ada"},
                                {.name = "Bo", .colour = demo::Colour::green},
                                {.name = "Cy", .colour = demo::Colour::purple}};
    std::vector<demo::GuardActor> guards;
    for (demo::Role role : roles) {
        role.size *= scale;
        guards.emplace_back(stage, role, guards.size() + 1, roundThrough(places, 5, random), scale);
    }
    demo::Intruder intruder{stage, roundThrough(places, 8, random), scale};
    wits::Scene scene{mesh};
    demo::playChase(stage, scene, guards, intruder, 120);
    if (scale < 1) stage.say("The level is small, so everyone is scaled to %.0f%%.", scale * 100);
}

const bool added = demo::addScript({.name = "navmesh",
                                    .title = "Guards patrol and chase on your mesh",
                                    .order = 9,
                                    .play = playUserMesh,
                                    .needsUserMesh = true});

} // namespace
