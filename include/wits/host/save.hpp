#pragma once

#include <wits/host/detail/save_reader.hpp>
#include <wits/host/detail/save_writer.hpp>
#include <wits/host/validate.hpp>

namespace wits::inline WITS_AXES {

/// An agent, the world's shared state, a vector of them or a struct that lists them as fields, as
/// bytes that any platform and any later version can load. It refuses what `load` would refuse.
template <class T>
Result<std::vector<std::byte>> save(const T& value) {
    if (const Result<> valid = validate(value); !valid) {
        return Error{"cannot save: " + valid.error().message};
    }
    std::vector<std::byte> bytes = detail::SaveWriter::write(detail::forReading(value));
    if (bytes.size() > detail::largestSave) return Error{"cannot save more than 1 GiB at once"};
    return bytes;
}

/// Restores what `save` wrote. After an error, `value` is untouched.
template <class T>
Result<> load(std::span<const std::byte> bytes, T& value) {
    T loaded = value;
    if (Result<> read = detail::SaveReader::read(bytes, loaded); !read) return read;
    if (const Result<> valid = validate(loaded); !valid) {
        return Error{"the save is invalid: " + valid.error().message};
    }
    value = std::move(loaded);
    return {};
}

} // namespace wits::inline WITS_AXES
