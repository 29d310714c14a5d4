#pragma once

#include <wits/host/recording/detail/file_check.hpp>
#include <wits/host/recording/file.hpp>
#include <wits/host/save.hpp>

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
