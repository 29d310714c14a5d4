#include <agents/guard.hpp>
#include <agents/town_day.hpp>
#include <support/sentry.hpp>
#include <wits/adapters/json.hpp>
#include <wits/host/lockstep.hpp>

#include <fstream>
#include <sstream>

namespace test::json_files {
using namespace wits;

std::string projectFile(const std::string& path) {
    std::ostringstream text;
    text << std::ifstream(WITS_SOURCE_DIR "/" + path).rdbuf();
    return text.str();
}

/// The first JSON block after a heading of the manual.
std::string blockUnder(const std::string& page, const std::string& heading) {
    const std::string text = projectFile(page);
    const std::size_t start = text.find("```jsonc", text.find(heading));
    REQUIRE(start != std::string::npos);
    return text.substr(start + 8, text.find("```", start + 8) - start - 8);
}

TEST_CASE("configure sets what a file names, in degrees and by name, and nothing else") {
    example::Guard guard, expected;
    REQUIRE(configure(guard, "\xEF\xBB\xBF{ // sharper\r\n \"$schema\": \"guard.schema.json\",\r\n"
                             R"("Sight": {"range": 30, "cone": 90}, /* é */
        "ChaseAndPatrol": {"order": "backAndForth", "waypoints": [[1, 2, 3]]},
        "UseDoors": {"keys": 4.0}})"));
    expected.get<Sight>().config.range = 30;
    expected.get<Sight>().config.cone = fromDegrees(90);
    expected.get<ChaseAndPatrol>().config.order = PatrolOrder::backAndForth;
    expected.get<ChaseAndPatrol>().config.waypoints.push({1, 2, 3});
    expected.get<UseDoors>().config.keys = 4;
    CHECK(stateHash(guard) == stateHash(expected));
}

TEST_CASE("a bad settings file is refused with the line and what is allowed, and changes nothing") {
    const auto faultOf = [](const std::string& part) {
        example::Guard guard;
        const Result<> result = configure(guard, "{\"Walk\": {\"maxSpeed\": 1},\n" + part);
        CHECK(stateHash(guard) == stateHash(example::Guard{}));
        return result.error().message;
    };
    CHECK(faultOf(R"("Hearing": {"memroy": 1}})") ==
          "line 2: Hearing: there is no setting 'memroy'; choose from sensitivity, memory");
    CHECK(faultOf(R"("sight": {}})")
              .starts_with("line 2: there is no policy with settings 'sight'; choose from Sight,"));
    CHECK(faultOf("\"Sight\": {\n\"cone\": 361\n}}") ==
          "line 3: Sight.cone is 361, but must be from 0 to 360 (degrees)");
    CHECK(faultOf(R"("Sight": {"range": "30"}})") ==
          "line 2: Sight.range is the text '30', but must be a number, at least 0");
    CHECK(faultOf(R"("ChaseAndPatrol": {"order": 1}})")
              .ends_with("one of random, loop, backAndForth"));
    CHECK(
        faultOf(R"("ChaseAndPatrol": {"waypoints": [[1, 2]]}})").ends_with("must be a list of 3"));
    CHECK(faultOf(R"("Walk": {}})") == "line 2: 'Walk' is given twice");
    CHECK(
        faultOf(R"("Sight": {"range": 3)").starts_with("line 2: this is not JSON: unexpected end"));
    CHECK(faultOf(std::string("\0}", 2)).ends_with("save it as UTF-8"));
    for (const char* keys : {"-1", "1.5", "4294967296", "1e30", "true"}) {
        CHECK(
            faultOf(std::string(R"("UseDoors": {"keys": )") + keys + "}}").find("a whole number") !=
            std::string::npos);
    }
    CHECK(faultOf("}").ends_with("(look for a comma or a bracket too many)"));
    CHECK(!faultOf(R"("Sight": {"range": 1e39}})").empty());
    CHECK(!faultOf(R"("Sight": {"range": 1e999}})").empty());
    CHECK(faultOf("\"a\": " + std::string(100'000, '[')).ends_with("limit of 100 levels"));
    CHECK(faultOf(std::string(1U << 20U, ' ')).ends_with("limit of 1 MiB"));
}

TEST_CASE("settings and trees are also taken from parts of a file that the host has parsed") {
    auto game = nlohmann::json::parse(R"({"title": "Keep", "day": {"tree": {"wait": 2}},
        "guard": {"Sight": {"cone": 90.5, "nearNeedsLine": true}, "UseDoors": {"keys": 4},
                  "ChaseAndPatrol": {"order": "loop", "waypoints": [[1, -2, 3]]}}})");
    example::Guard guard, expected;
    REQUIRE(configure(guard, game["guard"]));
    REQUIRE(configure(expected, game["guard"].dump()));
    CHECK(stateHash(guard) == stateHash(expected));
    CHECK(parseTree(game["day"], {}));
    CHECK(parseTree(game["guard"], {}).error().message.starts_with("there is no part"));

    const auto faultOf = [&](const nlohmann::json& part) {
        return configure(guard, part).error().message;
    };
    game["guard"]["Sight"]["cone"] = 361;
    CHECK(faultOf(game["guard"]) == "Sight.cone is 361, but must be from 0 to 360 (degrees)");
    game["guard"]["Sight"]["cone"] = std::numeric_limits<double>::quiet_NaN();
    CHECK(faultOf(game["guard"]).starts_with("Sight.cone is"));
    CHECK(faultOf(game["missing"]).ends_with("is null, but must be an object, in { }"));
    CHECK(faultOf(nlohmann::json::parse("{", nullptr, false)).starts_with("this is not JSON"));
    CHECK(faultOf(nlohmann::json::parse(std::string(200, '[') + std::string(200, ']')))
              .ends_with("limit of 100 levels"));
    CHECK(stateHash(guard) == stateHash(expected));
}

enum class Temper : std::uint8_t { calm, furious = 5 };
enum Unnamed { heads, tails };

struct Odds {
    Temper temper = Temper::calm;
    Unnamed plain = heads;
    std::optional<double> turn = 0.5;
    std::uint64_t id = 0;
    std::int8_t offset = 0;
    glm::quat tilt = identityRotation();
    std::vector<Amenity> places{};

    void fields(auto&& field) {
        field("temper", temper);
        field("plain", plain, Unit::none, between(0, 1));
        field("turn", turn, Unit::radians, between(0, 1));
        field("id", id);
        field("offset", offset);
        field("tilt", tilt);
        field("places", places);
    }
};

TEST_CASE("settings are written back as text that restores every bit") {
    Odds odds, copy;
    REQUIRE(configure(odds, R"({"temper": "furious", "plain": 1, "turn": null, "offset": -128,
        "id": 18446744073709551615, "tilt": [1, 0, 0, 0], "places": [{"kind": "a \"b\"\n"}]})"));
    CHECK((odds.temper == Temper{5} && odds.plain == tails && !odds.turn && odds.id + 1 == 0));
    CHECK((odds.offset == -128 && odds.tilt.x == 1 && odds.places.at(0).kind == "a \"b\"\n"));
    REQUIRE(configure(copy, jsonOf(odds)));
    CHECK(stateHash(copy) == stateHash(odds));

    Random random{3};
    for (int i = 0; i < 20; ++i) {
        example::Guard guard, other;
        guard.get<Sight>().config.cone = random.between(0, 6);
        guard.get<Sight>().config.range = random.between(0, 100);
        REQUIRE(configure(other, jsonOf(guard)));
        CHECK(stateHash(other) == stateHash(guard));
    }
    CHECK(jsonOf(example::Guard{}).find("\"cone\": 120,") != std::string::npos);
}

TEST_CASE("a schema has the names, units and ranges of the field lists") {
    const std::string settings = jsonSchemaOf(Odds{});
    CHECK(settings.find(R"("temper": {"enum": ["calm", "furious"], "default": "calm"})") !=
          std::string::npos);
    CHECK(jsonSchemaOf(example::Guard{}).find("\"maximum\": 360,") != std::string::npos);
    CHECK(jsonSchemaOf(SentryYard::vocabulary())
              .find(R"("action": {"enum": ["Hunt", "Melee", "Knockback", "Death", "Summons"]})") !=
          std::string::npos);
}

TEST_CASE("the Townsperson's file is its day in C++, and is written back the same") {
    const auto day =
        parseTree(projectFile("examples/agents/townsperson.json"), example::townVocabulary());
    REQUIRE_MESSAGE(day, day.error().message);
    CHECK(jsonOf(*day) == jsonOf(example::townDay()));
    const auto again = parseTree(jsonOf(*day), example::townVocabulary());
    REQUIRE_MESSAGE(again, again.error().message);

    Scene scene;
    scene.setTree(0, example::townDay());
    example::Townsperson person;
    person.tick(scene, 0.1f);
    scene.setTree(0, *again);
    int running = 0; // a tree that differed in anything would not take the place for its own
    person.get<Brain>().forEachNode(
        scene, [&](const Brain::NodeView& node) { running += node.isRunning ? 1 : 0; });
    CHECK(running > 0);
}

TEST_CASE("a bad tree file is refused with the line, the node and what is allowed") {
    const auto faultOf = [](const std::string& node, const std::string& more = "") {
        return parseTree("{\"tree\": {\"sequence\": [{\"wait\": 1},\n" + node + "]}" + more + "}",
                         SentryYard::vocabulary())
            .error()
            .message;
    };
    CHECK(faultOf(R"({"task": "yell"})") ==
          "line 2: tree.sequence[1]: there is no task 'yell'; choose from shout");
    CHECK(faultOf(R"({"goto": "home"})")
              .starts_with("line 2: tree.sequence[1]: there is no kind of node 'goto'; choose"));
    CHECK(faultOf(R"({"wait": 1, "face": "home"})").ends_with("has both wait and face"));
    CHECK(faultOf(R"({"wait": -1})") ==
          "line 2: tree.sequence[1].wait is -1, but must be from 0 to 86400");
    CHECK(faultOf(R"({"check": "hour", "above": 1})")
              .find("no setting 'above'; choose from name, atLeast") != std::string::npos);
    CHECK(faultOf(R"({"invert": []})").ends_with("but must be a node, such as {\"wait\": 2}"));
    CHECK(faultOf(R"({"subtree": "a"})",
                  ",\n\"subtrees\": {\"a\": {\"fail\": {\"subtree\": \"a\"}}}") ==
          "line 3: subtrees.a.fail: subtrees may not use each other in a circle: a > a");
    CHECK(!parseTree("{}", {}));
}

TEST_CASE("files make one compiled type a hunter or a coward, even while it runs") {
    const std::string fight = R"({"reactiveFallback": [{"action": "Melee"}, {"action": "Hunt"}]})";
    const std::string hide = R"({"name": "hide", "sequence": [{"check": "hasTarget"},
        {"goTo": "post", "speed": 4}, {"gesture": "sit"}]})";
    const auto inOrder = [](const std::string& first, const std::string& second) {
        return parseTree(R"({"tree": {"reactiveFallback": [)" + first + "," + second + "]}}",
                         SentryYard::vocabulary());
    };
    SentryYard yard;
    yard.brain().setPoint("post", glm::vec3(22, 0, 2));
    yard.others = {{.id = 9, .position = {5, 0, 12}}};
    yard.setTree(inOrder(fight, hide));
    yard.run(10);
    CHECK(std::exchange(yard.bites, 0) >= 3);
    yard.setTree(inOrder(hide, fight));
    yard.run(10);
    CHECK((yard.bites == 0 && yard.distanceTo({22, 0, 2}) < 1.1f &&
           yard.sentry.stateName() == "hide"));
}

TEST_CASE("the manual's guard fetches help before it fights") {
    SentryYard yard;
    yard.setTree(
        parseTree(blockUnder("docs/tree-files.md", "## A tree"), SentryYard::vocabulary()));
    REQUIRE(configure(yard.sentry, blockUnder("docs/tree-files.md", "## Settings")));
    yard.others = {{.id = 9, .position = {5, 0, 12}}, {.id = 2, .position = {22, 0, 2}, .team = 0}};
    yard.run(8);
    CHECK((yard.log.back() == "start shout" && yard.distanceTo({22, 0, 2}) < 3 && yard.bites == 0));
    yard.sentry.send(TaskDone{yard.ticket});
    yard.run(12);
    CHECK(yard.bites > 0);
}

} // namespace test::json_files
