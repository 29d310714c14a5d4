#include "character_files.hpp"

#include <demo/files.hpp>

#include <wits/adapters/json.hpp>

namespace play {
namespace {

constexpr float lookInterval = 0.2f; // s
constexpr std::size_t largestFile = std::size_t{1} << 20U;

/// Starts from the settings that the code gives, so that deleting a line of the file undoes it.
template <class Agent>
wits::Result<> retune(Agent& agent, Agent fresh, std::string_view text) {
    wits::Result<> result = wits::configure(fresh, text);
    if (!result) return result;
    agent.forEachPolicy([&]<class Policy>(const char* /*name*/, Policy& policy) {
        policy.config = fresh.template get<Policy>().config;
    });
    return result;
}

/// They are all of one kind, so if the text is bad, the first refuses it.
template <class Agent>
wits::Result<> retune(std::vector<Agent>& agents, const std::vector<Agent>& fresh,
                      std::string_view text) {
    wits::Result<> result;
    for (std::size_t i = 0; i < wits::lesser(agents.size(), fresh.size()) && result; ++i) {
        result = retune(agents[i], fresh[i], text);
    }
    return result;
}

template <auto kind>
wits::Result<> applySettings(Game& game, std::string_view text) {
    return retune(game.state.*kind, game.opening.*kind, text);
}

wits::Result<> applyTree(Game& game, std::string_view text) {
    const wits::Result<wits::BehaviourTree> tree = wits::parseTree(text, guardVocabulary());
    if (!tree) return tree.error();
    game.world().guardTree = *tree;
    return {};
}

} // namespace

CharacterFiles::CharacterFiles(std::string folder)
    : folder_(std::move(folder)), files_{{"guard", applySettings<&GameState::guards>,
                                          [] { return wits::jsonSchemaOf(makeGuard({}, {})); }},
                                         {"guard.tree", applyTree,
                                          [] { return wits::jsonSchemaOf(guardVocabulary()); }},
                                         {"biter", applySettings<&GameState::biters>,
                                          [] { return wits::jsonSchemaOf(makeBiter({})); }},
                                         {"villager", applySettings<&GameState::villager>,
                                          [] { return wits::jsonSchemaOf(makeVillager({})); }}} {}

void CharacterFiles::reload(Game& game) {
    for (File& file : files_) {
        const std::string name = file.name + ".json";
        const wits::Result<std::string> text = demo::readFile(folder_ + "/" + name, largestFile);
        if (text && *text == file.text) continue;
        file.text = text ? std::optional{*text} : std::nullopt;
        const wits::Result<> result = text ? file.apply(game, *text) : text.error();
        const std::string fault = result ? "" : "Not read: " + name + ": " + result.error().message;
        if (result || fault != file.fault) game.report(result ? "Read " + name : fault);
        file.fault = fault;
    }
}

void CharacterFiles::watch(Game& game, float seconds) {
    looking_.advance(seconds);
    if (looking_.trigger(lookInterval)) reload(game);
}

std::string CharacterFiles::faults() const {
    std::string all;
    for (const File& file : files_) {
        if (!file.fault.empty()) all.append(file.fault) += '\n';
    }
    return all;
}

wits::Result<> CharacterFiles::writeSchemas() const {
    for (const File& file : files_) {
        wits::Result<> result =
            demo::writeFile(folder_ + "/" + file.name + ".schema.json", file.schema());
        if (!result) return result;
    }
    return {};
}

} // namespace play
