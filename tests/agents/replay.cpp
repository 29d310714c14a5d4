#include <support/tracks.hpp>
#include <wits/host/save.hpp>

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <set>

namespace test::whole_game {
using namespace wits;

template <class Game>
void checkPassesThrough(std::initializer_list<const char*> states) {
    std::set<std::string> seen;
    for (const Sample& sample : tracksOf(Game{})) {
        seen.insert(std::string(sample.agent) + " " + sample.state);
    }
    for (const char* state : states) CHECK_MESSAGE(seen.contains(state), std::string(state));
}

TEST_CASE("the replay takes every agent through its paces") {
    checkPassesThrough<Replay>({"guard patrol", "guard chase", "biter attack", "biter hit",
                                "biter dead", "villager greet", "villager sleep",
                                "fighter breakOff"});
    Replay replay;
    std::set<DoorPhase> phases;
    std::size_t mostMissiles = 0;
    while (replay.cast().frame < Replay::length) {
        replay.step();
        phases.insert(replay.snapshot().ground.doors[0].phase);
        mostMissiles = greater(mostMissiles, replay.cast().missiles.size());
    }
    CHECK(phases.size() == 6);
    CHECK(mostMissiles > 0);
    CHECK(replay.cast().shots > 100);
    CHECK(replay.cast().bites > 5);
}

TEST_CASE("the outpost takes the later agents through their paces") {
    checkPassesThrough<Outpost>({"soldier march", "soldier peek", "soldier hide", "soldier manhunt",
                                 "soldier dead", "soldier halt", "townsperson work",
                                 "townsperson market", "townsperson flee", "townsperson bed",
                                 "wingman patrol", "wingman formation", "wingman leadPursuit"});
}

TEST_CASE("the same game behaves alike in centimetres and 20 km from the origin") {
    const std::vector<Sample> expected = allTracks();
    CHECK(differenceBetween(expected, allTracks({100})) == "");
    CHECK(differenceBetween(expected, allTracks({1, fromAxes(16000, 50, -12000)})) == "");
    CHECK(differenceBetween(expected, allTracks({100, fromAxes(-16e5f, 0, 12e5f)})) == "");
}

TEST_CASE_TEMPLATE("live agents carry on when the origin shifts", Game, Replay, Outpost) {
    const glm::vec3 shift = fromAxes(1000, 30, -500);
    Game original;
    Game shifted{{1, -shift}};
    while (original.cast().frame + 10 < Game::length) {
        typename Game::State cast = original.snapshot();
        shiftOrigin(cast, shift);
        shifted.restore(cast);
        for (int i = 0; i < 10; ++i) original.step(), shifted.step();

        std::vector<glm::vec3> places;
        original.cast().forEachAgent(
            [&](auto, const auto& agent) { places.push_back(agent.body.position); });
        auto place = places.begin();
        shifted.cast().forEachAgent([&](std::string_view name, const auto& agent) {
            INFO(std::string(name), " at frame ", original.cast().frame);
            REQUIRE(distance(agent.body.position + shift, *place++) < 0.2f);
        });
    }
}

TEST_CASE_TEMPLATE("a game saved at any frame continues bit for bit", Game, Replay, Outpost) {
    Game original;
    Game resumed;
    while (original.cast().frame < Game::length) {
        CAPTURE(original.cast().frame);
        const Result<std::vector<std::byte>> bytes = save(original.snapshot());
        REQUIRE_MESSAGE(bytes, bytes.error().message);
        typename Game::State loaded; // blank, so that any state left out of a field list shows
        REQUIRE(load(*bytes, loaded));
        resumed.restore(loaded);
        original.step();
        resumed.step();
        REQUIRE(stateHash(resumed.snapshot()) == stateHash(original.snapshot()));
    }
}

TEST_CASE_TEMPLATE("rolling back by assignment replays bit for bit", Game, Replay, Outpost) {
    Game replay;
    while (replay.cast().frame < Game::length) {
        const typename Game::State confirmed = replay.snapshot();
        for (int i = 0; i < 7; ++i) replay.step();
        replay.restore(confirmed);
        replay.step();
    }
    CHECK(replay.finalHash() == Game{}.finalHash());
}

template <class State>
State fixture(const std::string& name) {
    const std::string path = WITS_SOURCE_DIR "/tests/fixtures/" + name + ".wits";
    std::vector<char> file(std::filesystem::file_size(path));
    std::ifstream(path, std::ios::binary).read(file.data(), std::ssize(file));
    State state;
    const Result<> loaded = load(std::as_bytes(std::span(file)), state);
    REQUIRE_MESSAGE(loaded, loaded.error().message);
    return state;
}

TEST_CASE("saves of release 1.0 load whole and play on") {
    for (const std::uint32_t frame : {150U, 905U}) {
        const auto cast = fixture<Cast>("format-1-frame-" + std::to_string(frame));
        CHECK(cast.frame == frame);
        CHECK(cast.biters[2].id() == 4);
        CHECK(cast.villager.get<FreeWalk>().config.turnRate == fromDegrees(144));
        CHECK(cast.ground.doors[0].setting.status == DoorStatus::locked);

        Replay replay;
        replay.restore(cast);
        replay.finalHash();
        CHECK(replay.cast().bites > cast.bites);
        CHECK(replay.cast().shots > cast.shots);
    }
}

TEST_CASE("saves of release 1.1 load whole and play on") {
    const auto fight = fixture<Garrison>("format-1-outpost-340");
    CHECK(fight.soldiers[0].stateName() == "manhunt");
    CHECK(fight.soldiers[1].stateName() == "flank");
    CHECK(fight.soldiers[2].get<TakeCover>().spot());
    CHECK(fight.wingmen[1].stateName() == "formation");
    CHECK(fight.ground.squads.find({0, 0})->order()->formation.shape == FormationShape::wedge);
    CHECK(fight.ground.manhunts.find(0, 5) != nullptr);
    CHECK(fight.ground.blockers.all().size() == 3);

    const auto alarm = fixture<Garrison>("format-1-outpost-570");
    CHECK(alarm.townspeople[0].stateName() == "flee");
    for (const Garrison& saved : {fight, alarm}) {
        Outpost outpost;
        outpost.restore(saved);
        outpost.finalHash();
        CHECK(outpost.cast().soldiers[4].stateName() == "dead");
        CHECK(outpost.cast().townspeople[2].stateName() == "bed");
    }
}

} // namespace test::whole_game
