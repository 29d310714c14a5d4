#include <agents/guard.hpp>
#include <wits/host/recorder.hpp>
#include <wits/host/recording/detail/packing.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>

#include <doctest/doctest.h>

#include <fstream>
#include <limits>

// tests/browser reads recordings with the viewer's own decoder, and checks what they show.
namespace test::recorder {
using namespace wits;
using recording::File;
using Numbers = std::vector<std::int64_t>;

glm::vec3 at(float x, float z, float height = 0.f) { return fromGround(glm::vec2(x, z), height); }

File saved(const Recorder& recorder) {
    const auto bytes = recorder.save();
    REQUIRE_MESSAGE(bytes, bytes.error().message);
    return *recording::read(*bytes);
}

Numbers summed(const std::string& packed, std::size_t stride, int times) {
    Numbers numbers = detail::tape::unpacked(packed);
    for (int i = 0; i < times; ++i) numbers = detail::tape::runningSums(numbers, stride);
    return numbers;
}

std::vector<std::string> namesIn(const File& file) {
    std::vector<std::string> names;
    for (const File::Actor& actor : file.actors) names.push_back(actor.role.name);
    return names;
}

/// "state: reason" for each entry.
std::vector<std::string> timelineOf(const File& file, std::size_t actor) {
    const Numbers numbers = summed(file.actors.at(actor).timeline, 3, 1);
    const auto word = [&](std::size_t i) {
        return file.words[static_cast<std::size_t>(numbers[i])];
    };
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < numbers.size(); i += 3)
        entries.push_back(word(i + 1) + ": " + word(i + 2));
    return entries;
}

/// A guard goes through a door and comes upon the player.
Recorder guardAtWork() {
    const auto isFree = [](int x, int z) { return x != 5 || z == 5; };
    Scene scene{*NavMesh::fromGrid(16, 11, isFree, {}, {.doors = {{at(5.5f, 5), at(5.5f, 6)}}})};
    scene.doors().set(0, DoorStatus::locked);
    const glm::vec3 way[] = {at(14, 5)};
    auto guard = example::makeGuard({.id = 7, .body = {.position = at(3, 5)}}, way);
    const Target player{.id = 0, .position = at(14, 5.5f)};
    Recorder recorder;
    for (int frame = 0; frame < 120; ++frame) {
        scene.update({&player, 1}, 1.f / 30);
        guard.tick(scene, 1.f / 30, recorder.handlerFor(guard.id()));
        recorder.record(scene, 1.f / 30, guard);
    }
    recorder.note(std::array{WatchdogFinding{.agentId = 0, .text = "look here"}});
    return recorder;
}

TEST_CASE("a recording of a Scene has its agents, targets, mesh, doors, reasons and findings") {
    const File file = saved(guardAtWork());
    CHECK(namesIn(file) == std::vector<std::string>{"Agent 7", "Target 0", "Door 0"});
    CHECK(file.end == doctest::Approx(4));
    CHECK(summed(file.times, 1, 2).size() == 60);
    REQUIRE(file.levels.size() == 1);
    CHECK_FALSE(file.levels[0].floor.indices.empty());
    CHECK(timelineOf(file, 0).back() == "chase: sensed a target");
    const std::vector<std::string> door = timelineOf(file, 2);
    REQUIRE(door.size() >= 4);
    CHECK(std::vector(door.begin(), door.begin() + 4) ==
          std::vector<std::string>{"locked: ", "unlocking: ", "opening: ", "open: "});
    REQUIRE(file.findings.size() == 1);
    CHECK(file.findings[0].actor == 1U);
}

TEST_CASE("to name an actor, before or after it is first shown, leaves it its look") {
    example::Guard ogre{{.id = 1, .team = 1}};
    ogre.get<Walk>().config.radius = 1;
    Recorder recorder;
    recorder.setName(1, "Ogre");
    recorder.setName(3, "Understudy");
    recorder.setRole(3, {.name = "Lead"});
    recorder.record(0, 0.1f, ogre, Target{.id = 2}, Target{.id = 3});
    recorder.setName(2, "Player");
    const File file = saved(recorder);
    REQUIRE(namesIn(file) == std::vector<std::string>{"Ogre", "Lead", "Player"});
    CHECK(file.actors[0].role.colour == recording::Colour::red);
    CHECK(file.actors[0].role.size == doctest::Approx(6));
    CHECK(file.actors[2].role.colour == recording::Colour::red);
}

TEST_CASE("a recording has glTF's axes, whatever the host's") {
    Recorder recorder;
    recorder.show(1, {fromAxes(1, 2, 3), lookRotation(rightAxis())});
    recorder.endFrame(0.1f);
    const File file = saved(recorder);
    const Numbers motion = summed(file.actors.at(0).motion, 1, 2);
    const auto part = [&](std::size_t i, double step) {
        return static_cast<double>(motion[i]) * step;
    };
    const double step = file.lengthStep;
    CHECK(glm::distance(glm::dvec3(part(0, step), part(1, step), part(2, step)), {-1, 2, 3}) <
          0.01);
    // In glTF's axes the right is -x, a quarter turn clockwise about +y from the front.
    CHECK(part(4, 0.002) * part(6, 0.002) == doctest::Approx(-0.5).epsilon(0.01));
}

TEST_CASE("a Recorder keeps the latest, with the states, level and findings that still stand") {
    Recorder recorder;
    recorder.config.memory = 200'000;
    recorder.setRole(1, {.name = "Hero"});
    recorder.note(std::array{WatchdogFinding{.text = "long ago"}});
    std::vector<double> spans;
    for (std::uint64_t frame = 1; frame <= 6000; ++frame) {
        if (frame % 100 == 0 && frame <= 500) {
            recording::Level level;
            level.markings.label({}, "level " + std::to_string(frame), Mark::path);
            recorder.setLevel(level);
        }
        recorder.enter(1, frame < 50 ? "young" : "old", "time");
        recorder.show(1, {});
        recorder.show(1000 + frame, {}); // a bullet
        recorder.endFrame(0.1f);
        if (frame % 2000 == 0) spans.push_back(saved(recorder).end - saved(recorder).start);
    }
    const File file = saved(recorder);
    CHECK(file.end == doctest::Approx(600));
    for (const double span : spans) {
        CHECK(span > 10);
        CHECK(span < 0.1 * 200'000 / (2 * sizeof(Body)));
        CHECK(span == doctest::Approx(spans[0]).epsilon(0.2));
    }
    CHECK(file.actors.front().role.name == "Hero");
    CHECK(file.actors.back().role.name == "Actor 7000");
    CHECK(timelineOf(file, 0) == std::vector<std::string>{"old: time"});
    CHECK(file.levels.size() == 1);
    CHECK(std::count(file.words.begin(), file.words.end(), "level 500") == 1);
    CHECK(file.findings.size() == 1);
}

TEST_CASE("a string takes a byte a letter in a save, and also loads from a list of letters") {
    std::string text;
    CHECK(load(*save(std::vector{'h', 'i'}), text));
    CHECK(text == "hi");
    CHECK(save(std::string(1000, 'x'))->size() < 1030);
}

TEST_CASE("a host's slips do not cost the recording") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Recorder recorder;
    CHECK(saved(recorder).actors.empty());
    const std::vector twins{example::Guard{}, example::Guard{}};
    const example::Guard* const absent = nullptr;
    recorder.setRole(5, {.name = "Odd", .size = nan, .trail = -1});
    for (const float step : {0.1f, 0.f, nan, -1.f, 1e-9f, 0.1f, 0.1f}) {
        recorder.show(5, {.position = glm::vec3(1e30f)}, {.open = nan});
        recorder.show(6, {.position = glm::vec3(nan)});
        recorder.canvas(5).line(glm::vec3(nan), glm::vec3(-1e30f), Mark::path);
        recorder.record(0, step, twins, absent);
    }
    const File file = saved(recorder);
    CHECK(namesIn(file) == std::vector<std::string>{"Odd", "Agent 0", "Agent 0"});
    CHECK(file.end == doctest::Approx(0.3));
    CHECK(recorder.saveAs("no such folder/a.wits")
              .error()
              .message.starts_with("cannot write no such"));
}

TEST_CASE("a frame that is never ended stops growing") {
    Recorder recorder;
    recorder.config.memory = 100'000;
    recorder.show(1, {});
    for (int i = 0; i < 50'000; ++i) recorder.note(1, "again");
    recorder.endFrame(0.1f);
    CHECK(timelineOf(saved(recorder), 0).size() < 1000);
}

TEST_CASE("a recording of format 1 still reads") {
    std::ifstream stream(WITS_SOURCE_DIR "/tests/fixtures/recording-1.wits", std::ios::binary);
    const std::vector<char> bytes(std::istreambuf_iterator<char>(stream), {});
    const Result<File> file = recording::read(std::as_bytes(std::span{bytes}));
    REQUIRE_MESSAGE(file, file.error().message);
    REQUIRE(file->actors.size() == 5);
    CHECK(file->actors[1].role.name == "Unlucky");
    CHECK(file->actors[3].role.shape == recording::Shape::door);
    CHECK(file->actors[4].role.shape == recording::Shape::blocker);
    CHECK(timelineOf(*file, 0).back() == "chase: sensed a target");
    CHECK(file->levels.size() == 2);
    CHECK(file->findings.at(1).time == doctest::Approx(12).epsilon(0.01));
    const auto playersFirstX = static_cast<double>(summed(file->actors[2].motion, 1, 2).at(0));
    CHECK(playersFirstX * file->lengthStep == doctest::Approx(14).epsilon(0.001));
}

TEST_CASE("a damaged recording is refused with the cause") {
    const std::vector<std::byte> whole = *guardAtWork().save();
    const auto refuses = [](std::span<const std::byte> bytes, const char* cause) {
        const std::string said = recording::read(bytes).error().message;
        CHECK_MESSAGE(said.find(cause) != std::string::npos, cause, " is not in: ", said);
    };
    for (std::size_t size = 0; size < whole.size(); size += 97) {
        refuses(std::span{whole}.first(size), "truncated");
        std::vector<std::byte> flipped = whole;
        flipped[greater(size, 12)] ^= std::byte{4};
        refuses(flipped, "checksum");
    }
    refuses(*save(Body{}), "another type");

    const auto altered = [&](void (*alter)(File&)) {
        File file = *recording::read(whole);
        alter(file);
        return *save(file);
    };
    refuses(altered([](File& file) { file.version = 2; }), "format 2, newer");
    refuses(altered([](File& file) { file.bursts = "*////////B"; }), "limit of 64 million");
    refuses(altered([](File& file) { file.times += "<"; }), "something else");
    refuses(altered([](File& file) { file.times = "C"; }), "a frame that it lacks");
    refuses(altered([](File& file) { file.start = 99; }), "backward");
    refuses(altered([](File& file) { file.words.clear(); }), "a word that it lacks");
    refuses(altered([](File& file) { file.levels.clear(); }), "no level");
    refuses(altered([](File& file) { file.levels[0].floor.vertices = ""; }), "a vertex");
    refuses(altered([](File& file) { file.levels[0].props = "e*G"; }), "no known form");
    refuses(altered([](File& file) { file.levels[0].edges = "B*G"; }), "no known mark");
    refuses(altered([](File& file) { file.actors[0].motion += "C"; }), "motion");
    refuses(altered([](File& file) { file.actors[0].drawings = "O"; }), "cut short");
    refuses(altered([](File& file) { file.findings[0].actor = 3; }), "an actor that it lacks");
}

} // namespace test::recorder
