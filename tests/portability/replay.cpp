// Plays the replay of every example agent, so that builds and processes can be compared.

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

int printHash(test::Replay& replay) {
    std::printf("%016llx\n", static_cast<unsigned long long>(replay.finalHash()));
    return 0;
}

int saveAt(test::Replay& replay, const char* frame, const char* path) {
    while (replay.cast().frame < std::strtoul(frame, nullptr, 10)) replay.step();
    const wits::Result<std::vector<std::byte>> bytes = wits::save(replay.snapshot());
    return bytes ? write(path, *bytes) : fail(bytes.error().message);
}

int resume(test::Replay& replay, const char* path) {
    test::Cast cast;
    const wits::Result<> loaded = wits::load(read<std::byte>(path), cast);
    if (!loaded) return fail(loaded.error().message);
    replay.restore(cast);
    return printHash(replay);
}

int compare(const char* path) {
    for (const float unit : {1.f, 100.f}) {
        const std::string difference =
            test::differenceBetween(read<test::Sample>(path), test::tracksOf(test::Replay{unit}));
        if (!difference.empty()) return fail(difference + (unit > 1 ? ", in centimetres" : ""));
    }
    return 0;
}

} // namespace

int main(int count, char** arguments) {
    const std::string_view command = count > 1 ? arguments[1] : "";
    test::Replay replay;
    if (command == "hash") return printHash(replay);
    if (command == "save" && count == 4) return saveAt(replay, arguments[2], arguments[3]);
    if (command == "resume" && count == 3) return resume(replay, arguments[2]);
    if (command == "record" && count == 3) return write(arguments[2], test::tracksOf(replay));
    if (command == "compare" && count == 3) return compare(arguments[2]);
    if (command != "qualifies") return fail(usage);
    const wits::Result<> verdict = wits::qualifiesForLockstep();
    return verdict ? 0 : fail(verdict.error().message);
}
