#pragma once

#include "game.hpp"

namespace play {

/// Keeps the characters in line with a folder of JSON files. A bad file changes nothing.
class CharacterFiles {
public:
    explicit CharacterFiles(std::string folder);

    /// Takes in each file whose text has changed.
    void reload(Game& game);

    /// Does so a few times in each second of real time.
    void watch(Game& game, float seconds);

    /// A line for each file that is bad at present.
    std::string faults() const;

    /// One for each file, such as guard.schema.json, for an editor to complete names by.
    wits::Result<> writeSchemas() const;

private:
    struct File {
        std::string name{}; ///< without ".json"
        wits::Result<> (*apply)(Game& game, std::string_view text) = nullptr;
        std::string (*schema)() = nullptr;
        std::optional<std::string> text{}; ///< as it was last read
        std::string fault{};
    };

    std::string folder_;
    std::vector<File> files_;
    wits::Cooldown looking_;
};

} // namespace play
