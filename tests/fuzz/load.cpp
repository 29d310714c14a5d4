// Feeds the loader saves with a right header and checksum, which it could never find by itself.
// Whatever loads must save again, and must be safe to tick.

#include <support/replay.hpp>
#include <wits/host/save.hpp>

#include <cstdlib>

namespace {

void put(std::vector<std::byte>& bytes, std::size_t at, std::size_t number) {
    for (std::size_t i = 0; i < 4; ++i) bytes[at + i] = static_cast<std::byte>(number >> (8 * i));
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static test::Replay replay;
    const std::span<const std::byte> input = std::as_bytes(std::span(data, size));
    std::vector<std::byte> bytes(input.begin(), input.end());
    test::Cast cast;
    if (!wits::load(bytes, cast) && size >= 16) {
        put(bytes, 8, size);
        put(bytes, size - 4, wits::detail::saveChecksum(std::span(bytes).first(size - 4)));
        if (!wits::load(bytes, cast)) return 0;
    }
    if (!wits::save(cast)) std::abort();
    replay.restore(cast);
    for (int i = 0; i < 3; ++i) replay.step();
    return 0;
}
