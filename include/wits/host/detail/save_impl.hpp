#pragma once

#include <wits/host/detail/save_reader.hpp>
#include <wits/host/detail/save_writer.hpp>
#include <wits/host/save.hpp>

namespace wits::inline WITS_AXES::detail {

WITS_DETAIL_ONCE Result<std::vector<std::byte>> saveAny(const AnyValue& value) {
    if (const Result<> valid = validateAny(value); !valid) {
        return Error{"cannot save: " + valid.error().message};
    }
    std::vector<std::byte> bytes = SaveWriter::write(value);
    if (bytes.size() > largestSave) return Error{"cannot save more than 1 GiB at once"};
    return bytes;
}

WITS_DETAIL_ONCE Result<> loadAny(std::span<const std::byte> bytes, const AnyValue& copy,
                                  const AnyValue& today, const LoadOptions& options) {
    if (Result<> read = SaveReader::read(bytes, copy, today, options); !read) return read;
    if (const Result<> valid = validateAny(copy); !valid) {
        return Error{"the save is invalid: " + valid.error().message};
    }
    return {};
}

} // namespace wits::inline WITS_AXES::detail
