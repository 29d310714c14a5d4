// Plays the scripted games of every example agent, so that builds and processes can be compared.

#include <support/tracks.hpp>
#include <wits/wits.hpp>

#include <cstdio>
#include <cstdlib>

namespace {

constexpr const char* usage = "replay hash | qualifies | save FRAME FILE | resume FILE | "
                              "record FILE | compare FILE";

int fail(const std::string& message) {
    std::fprintf(stderr, "%s\n", message.c_str());
    return 1;
}

template <class T>
std::vector<T> read(const char* path) {
    std::vector<T> items;
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr) return items;
    for (T item{}; std::fread(&item, sizeof item, 1, file) == 1;) items.push_back(item);
    std::fclose(file);
    return items;
}

template <class T>
int write(const char* path, const std::vector<T>& items) {
    std::FILE* file = std::fopen(path, "wb");
    if (file == nullptr) return fail(std::string("cannot write ") + path);
    std::fwrite(items.data(), sizeof(T), items.size(), file);
    return std::fclose(file);
}

struct Saved {
    test::Cast replay;
    test::Garrison outpost;

    void fields(auto&& field) {
        field("replay", replay);
        field("outpost", outpost);
    }
};

struct Games {
    test::Replay replay;
    test::Outpost outpost;
};

int printHashes(Games& games) {
    for (const std::uint64_t hash : {games.replay.finalHash(), games.outpost.finalHash()})
        std::printf("%016llx\n", static_cast<unsigned long long>(hash));
    return 0;
}

/// The frame is the replay's. The outpost has half as many.
int saveAt(Games& games, std::size_t frame, const char* path) {
    while (games.replay.cast().frame < frame) games.replay.step();
    while (games.outpost.cast().frame < frame / 2) games.outpost.step();
    const wits::Result<std::vector<std::byte>> bytes =
        wits::save(Saved{games.replay.snapshot(), games.outpost.snapshot()});
    return bytes ? write(path, *bytes) : fail(bytes.error().message);
}

int resume(Games& games, const char* path) {
    Saved saved;
    const wits::Result<> loaded = wits::load(read<std::byte>(path), saved);
    if (!loaded) return fail(loaded.error().message);
    games.replay.restore(saved.replay);
    games.outpost.restore(saved.outpost);
    return printHashes(games);
}

int compare(const char* path) {
    for (const float unit : {1.f, 100.f}) {
        const std::string difference =
            test::differenceBetween(read<test::Sample>(path), test::allTracks({unit}));
        if (!difference.empty()) return fail(difference + (unit > 1 ? ", in centimetres" : ""));
    }
    return 0;
}

} // namespace

int main(int count, char** arguments) {
    const std::string_view command = count > 1 ? arguments[1] : "";
    Games games;
    if (command == "hash") return printHashes(games);
    if (command == "save" && count == 4)
        return saveAt(games, std::strtoul(arguments[2], nullptr, 10), arguments[3]);
    if (command == "resume" && count == 3) return resume(games, arguments[2]);
    if (command == "record" && count == 3) return write(arguments[2], test::allTracks());
    if (command == "compare" && count == 3) return compare(arguments[2]);
    if (command != "qualifies") return fail(usage);
    const wits::Result<> verdict = wits::qualifiesForLockstep();
    return verdict ? 0 : fail(verdict.error().message);
}
