#pragma once

#include <wits/agent/debug_draw.hpp>
#include <wits/host/recording/detail/packing.hpp>
#include <wits/host/recording/file.hpp>
#include <wits/host/recording/level.hpp>
#include <wits/host/save.hpp>

namespace wits::inline WITS_AXES::detail::tape {

/// Finds what a checksum cannot: a file that was written whole, but whose parts do not fit
/// together. A viewer may then index and loop without checks of its own.
class FileCheck {
public:
    using File = recording::File;

    static Result<> run(const File& file) {
        FileCheck check{file};
        check.whole();
        return check.result_;
    }

private:
    explicit FileCheck(const File& file) : file_(file) {}

    void whole() {
        const Integers times = runningSums(runningSums(list(file_.times, 1), 1), 1);
        frameCount_ = times.size();
        require(file_.start <= file_.end && isRising(times), "its times run backward");
        list(file_.bursts, numbersPerBurst);
        require(!file_.levels.empty(), "it has no level");
        for (const PackedLevel& each : file_.levels) level(each);
        for (const File::Actor& each : file_.actors) actor(each);
        for (const File::Finding& finding : file_.findings) {
            require(!finding.actor || *finding.actor < file_.actors.size(),
                    "a finding is about an actor that it lacks");
        }
    }

    void level(const PackedLevel& shown) {
        for (const PackedSurface* surface : {&shown.floor, &shown.solid, &shown.terrain}) {
            const std::size_t vertexCount = list(surface->vertices, 3).size() / 3;
            for (const std::int64_t index : runningSums(list(surface->indices, 3), 3)) {
                require(isBelow(index, vertexCount),
                        "a triangle has a vertex that the level lacks");
            }
        }
        const Integers props = list(shown.props, numbersPerProp);
        constexpr auto forms = static_cast<std::size_t>(recording::Level::Prop::Form::ball) + 1;
        for (std::size_t i = 0; i < props.size(); i += numbersPerProp) {
            require(isBelow(props[i], forms), "a prop is of no known form");
        }
        drawing(list(shown.edges, numbersPerStroke));
        drawing(list(shown.markings, numbersPerStroke));
    }

    void actor(const File::Actor& shown) {
        const Integers frames = runningSums(runningSums(list(shown.frames, 1), 1), 1);
        require(isRising(frames) && (frames.empty() || isBelow(frames.back(), frameCount_)),
                "an actor is in a frame that it lacks");
        require(list(shown.motion, 1).size() == motionChannels * frames.size(),
                "an actor's motion is of another length than its frames");
        require(frameCountOf(list(shown.drawings, 1), &FileCheck::drawing) == frames.size(),
                "an actor has another number of drawings than of frames");
        require(shown.trees.empty() ||
                    frameCountOf(list(shown.trees, 1), &FileCheck::tree) == frames.size(),
                "an actor has another number of trees than of frames");
        const Integers timeline = runningSums(list(shown.timeline, 3), 3);
        for (std::size_t i = 0; i < timeline.size(); i += 3) {
            word(timeline[i + 1]);
            word(timeline[i + 2]);
        }
    }

    /// Undoes a list of changes from frame to frame, checks each frame, and counts them.
    std::size_t frameCountOf(const Integers& changes, void (FileCheck::*examine)(const Integers&)) {
        std::size_t count = 0;
        Integers now;
        for (std::size_t at = 0; at < changes.size() && result_; ++count) {
            const std::int64_t size = std::ssize(now) + changes[at++];
            require(isBelow(size, changes.size() - at + 1), "a drawing or a tree is cut short");
            now.resize(result_ ? static_cast<std::size_t>(size) : 0);
            for (std::int64_t& number : now) number = wrappingSum(number, changes[at++]);
            (this->*examine)(now);
        }
        return count;
    }

    void tree(const Integers& numbers) {
        if (!numbers.empty()) word(numbers[0]);
    }

    void drawing(const Integers& strokes) {
        constexpr auto marks = static_cast<std::size_t>(Mark::attack) + 1;
        require(strokes.size() % numbersPerStroke == 0, "a drawing is cut short");
        for (std::size_t i = 0; i < strokes.size() && result_; i += numbersPerStroke) {
            require(isBelow(strokes[i], 2 * marks), "a line or label has no known mark");
            if (strokes[i] % 2 == 1) word(strokes[i + 4]);
        }
    }

    void word(std::int64_t index) {
        require(isBelow(index, file_.words.size()), "it uses a word that it lacks");
    }

    /// Counts before it unpacks, since a few characters can stand for any number of zeros.
    Integers list(std::string_view text, std::size_t groupSize) {
        const std::uint64_t before = numbers_;
        const auto count = [&](std::int64_t /*value*/, std::uint64_t repeats) {
            numbers_ = lesser<std::uint64_t>(numbers_ + repeats, File::mostNumbers + 1);
        };
        require(forEachRun(text, count), "a list of numbers holds something else");
        if (result_ && numbers_ > File::mostNumbers) {
            result_ = Error{"the recording is larger than the limit of 64 million numbers"};
        }
        require((numbers_ - before) % groupSize == 0, "a list of numbers is cut short");
        return result_ ? unpacked(text) : Integers{};
    }

    static bool isBelow(std::int64_t index, std::size_t count) {
        return static_cast<std::uint64_t>(index) < count;
    }

    static bool isRising(const Integers& values) {
        std::int64_t last = -1;
        for (const std::int64_t value : values) {
            if (value <= last) return false;
            last = value;
        }
        return true;
    }

    void require(bool holds, const char* otherwise) {
        if (!holds && result_)
            result_ = Error{std::string("the recording is damaged: ") + otherwise};
    }

    const File& file_;
    std::size_t frameCount_ = 0;
    std::uint64_t numbers_ = 0;
    Result<> result_;
};

} // namespace wits::inline WITS_AXES::detail::tape

namespace wits::inline WITS_AXES::recording {

WITS_DETAIL_ONCE Result<File> read(std::span<const std::byte> bytes) {
    if (bytes.size() > File::mostBytes) {
        return Error{"the recording is larger than the limit of 256 MiB"};
    }
    // Not `load`, which would discard the version along with a file that it cannot read to the end.
    File file;
    Result<> whole = detail::loadAny(bytes, detail::erased(file), detail::erased(file), {});
    if (file.version > File::newestVersion) {
        return Error{"the recording is of format " + std::to_string(file.version) +
                     ", newer than this version of wits can read (" +
                     std::to_string(File::newestVersion) + ")"};
    }
    if (whole && file.version == 0) whole = Error{"it is a save of something else"};
    if (!whole) return Error{"not a whole recording: " + whole.error().message};
    if (const Result<> sound = detail::tape::FileCheck::run(file); !sound) return sound.error();
    return file;
}

} // namespace wits::inline WITS_AXES::recording
