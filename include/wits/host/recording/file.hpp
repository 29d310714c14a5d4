#pragma once

#include <wits/core/detail/compiled.hpp>
#include <wits/core/result.hpp>
#include <wits/host/recording/role.hpp>

#include <cstddef>
#include <span>

namespace wits::inline WITS_AXES::detail::tape {

struct PackedSurface {
    std::string vertices{};
    std::string indices{};

    void fields(auto&& field) {
        field("vertices", vertices);
        field("indices", indices);
    }
};

/// A recording::Level as it is stored.
struct PackedLevel {
    std::uint32_t firstFrame = 0; ///< it stands until the next level's
    PackedSurface floor{};
    PackedSurface solid{};
    PackedSurface terrain{};
    std::string props{};
    std::string edges{};
    std::string markings{};

    void fields(auto&& field) {
        field("firstFrame", firstFrame);
        field("floor", floor);
        field("solid", solid);
        field("terrain", terrain);
        field("props", props);
        field("edges", edges);
        field("markings", markings);
    }
};

} // namespace wits::inline WITS_AXES::detail::tape

namespace wits::inline WITS_AXES::recording {

/// A recording as it is stored: a save of this struct. docs/recording-format.md specifies it, and
/// says what each list of packed numbers holds. Every later release reads these fields.
struct File {
    static constexpr std::uint32_t newestVersion = 1;
    static constexpr std::size_t mostBytes = std::size_t{256} << 20U;
    static constexpr std::size_t mostNumbers = 64'000'000; ///< in all the packed lists together

    /// Integers as text, in which a small one takes one character and a run of zeros two or three.
    using Packed = std::string;

    struct Actor {
        Role role{};
        Packed frames{}; ///< those in which it is seen
        Packed motion{};
        Packed drawings{};
        Packed timeline{};
        Packed trees{}; ///< empty if it has none in any frame

        void fields(auto&& field) {
            field("role", role);
            field("frames", frames);
            field("motion", motion);
            field("drawings", drawings);
            field("timeline", timeline);
            field("trees", trees);
        }
    };

    struct Finding {
        double time = 0.0;                    ///< s; it may be before the first frame
        std::optional<std::uint32_t> actor{}; ///< a place in `actors`
        std::string text{};

        void fields(auto&& field) {
            field("time", time, Unit::seconds);
            field("actor", actor);
            field("text", text);
        }
    };

    std::uint32_t version = 0;
    Cover cover{};
    double start = 0.0;       ///< s since recording began; above 0 if the oldest part was dropped
    double end = 0.0;         ///< s
    double lengthStep = 0.01; ///< m; lengths are whole numbers of this
    Packed times{};           ///< of the frames
    std::vector<detail::tape::PackedLevel> levels{};
    std::vector<Actor> actors{};
    Packed bursts{};
    std::vector<Finding> findings{};
    std::vector<std::string> words{}; ///< each distinct state, reason and label, once

    void fields(auto&& field) {
        field("recordingVersion", version);
        field("cover", cover);
        field("start", start, Unit::seconds, atLeast(0));
        field("end", end, Unit::seconds, atLeast(0));
        field("lengthStep", lengthStep, Unit::metres, between(1e-6, 1e3));
        field("times", times);
        field("levels", levels);
        field("actors", actors);
        field("bursts", bursts);
        field("findings", findings);
        field("words", words);
    }
};

/// Reads what `Recorder::save` wrote. If it succeeds, all lists are whole and all indices in range.
Result<File> read(std::span<const std::byte> bytes);

} // namespace wits::inline WITS_AXES::recording

#ifndef WITS_COMPILED
#include <wits/host/recording/detail/file_impl.hpp>
#endif
