#include <agents/townsperson.hpp>
#include <wits/adapters/json.hpp>
#include <wits/host/lockstep.hpp>
#include <wits/host/save.hpp>
#include <wits/host/scene.hpp>

#include <cstdlib>

namespace test::fuzzed_json {

void require(bool condition) {
    if (!condition) std::abort();
}

void tryAsSettings(std::string_view text) {
    const example::Townsperson fresh;
    example::Townsperson person, copy;
    if (const wits::Result<> result = wits::configure(person, text); !result) {
        require(!result.error().message.empty());
        return require(wits::stateHash(person) == wits::stateHash(fresh));
    }
    require(wits::validate(person) && wits::configure(copy, wits::jsonOf(person)));
    require(wits::stateHash(copy) == wits::stateHash(person));
}

void tryAsTree(std::string_view text) {
    static const wits::TreeVocabulary words = example::townVocabulary();
    const auto tree = wits::parseTree(text, words);
    if (!tree) return require(!tree.error().message.empty());
    const auto again = wits::parseTree(wits::jsonOf(*tree), words);
    require(again && wits::jsonOf(*again) == wits::jsonOf(*tree));

    wits::Scene scene;
    scene.setTree(0, *tree);
    scene.setAmenities({{"bed", {1, 0, 0}}, {"bench", {0, 0, 2}}, {"stall", {-2, 0, 0}}});
    example::Townsperson person;
    for (int tick = 0; tick < 96; ++tick) {
        const wits::Target enemy{.id = 1, .position = {0, 0, tick % 48 == 40 ? 3 : 90}};
        scene.setHour(static_cast<float>(tick) / 4);
        scene.update({&enemy, 1}, 0.25f);
        person.tick(scene, 0.25f, [](const auto& /*event*/) {});
    }
    require(static_cast<bool>(wits::validate(person)));
}

} // namespace test::fuzzed_json

// Any bytes are either refused with a message, and change nothing, or give settings or a tree that
// are written back the same and can be lived by.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view text{reinterpret_cast<const char*>(data), size};
    test::fuzzed_json::tryAsSettings(text);
    test::fuzzed_json::tryAsTree(text);
    return 0;
}
