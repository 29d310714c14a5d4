#include <demo/guard_actor.hpp>

#include <wits/nav/nav_mesh.hpp>

namespace {

constexpr std::array<std::string_view, 22> courtyard{"################################", //
                                                     "#..............#...............#", //
                                                     "#..............#...............#", //
                                                     "#..............#...............#", //
                                                     "#...#####......#.....######....#", //
                                                     "#...#####............######....#", //
                                                     "#...#####............######....#", //
                                                     "#...#####......................#", //
                                                     "#..............#...............#", //
                                                     "#..............#...............#", //
                                                     "#..............#######...#######", //
                                                     "#######...######...............#", //
                                                     "#..............#...............#", //
                                                     "#..............#....##....##...#", //
                                                     "#...................##....##...#", //
                                                     "#....####......................#", //
                                                     "#....####......................#", //
                                                     "#....####......#....##....##...#", //
                                                     "#..............#....##....##...#", //
                                                     "#..............#...............#", //
                                                     "#..............#...............#", //
                                                     "################################"};

void playCourtyard(demo::Stage& stage) {
    const auto isFree = [](int x, int z) {
        return courtyard[static_cast<std::size_t>(z)][static_cast<std::size_t>(x)] == '.';
    };
    const wits::NavMesh mesh = *wits::NavMesh::fromGrid(32, 22, isFree, {.agentRadius = 0.3f});
    stage.level.addNavMesh(mesh);
    stage.level.addWalls(32, 22, isFree);
    stage.camera.pitch = 58;
    wits::Scene scene{mesh};

    const glm::vec3 westRound[] = {{2.5f, 0, 2.5f}, {12, 0, 2.5f}, {12, 0, 9}, {2.5f, 0, 9}};
    const glm::vec3 eastRound[] = {{29, 0, 2.5f}, {18, 0, 2.5f}, {29, 0, 8}, {24, 0, 13}};
    const glm::vec3 stops[] = {{2.5f, 0, 19}, {12, 0, 13}, {12, 0, 6},
                               {29, 0, 8},    {29, 0, 20}, {12, 0, 20}};
    demo::GuardActor guards[] = {
        {stage, {.name = "Ada"}, 1, westRound},
        {stage, {.name = "Bo", .colour = demo::Colour::green}, 2, eastRound}};
    demo::Intruder intruder{stage, stops};
    demo::playChase(stage, scene, guards, intruder, 90);
}

const bool added =
    demo::addScript({.name = "guard",
                     .title = "Guards patrol, give chase, lose an intruder and search",
                     .order = 10,
                     .play = playCourtyard});

} // namespace
