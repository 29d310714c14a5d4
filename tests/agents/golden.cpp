#include <support/outpost.hpp>
#include <support/replay.hpp>

#include <doctest/doctest.h>

#include <fstream>

namespace test::golden {

TEST_CASE("the scripted games end in the golden hashes") {
    if (const wits::Result<> verdict = wits::qualifiesForLockstep(); !verdict) {
        MESSAGE("test skipped: ", verdict.error().message);
        return;
    }
    std::uint64_t replay = 0, outpost = 0;
    std::ifstream(WITS_SOURCE_DIR "/tests/portability/golden.txt") >> std::hex >> replay >> outpost;
    INFO("after a deliberate change of behaviour, run `tests/portability/run golden`");
    CHECK(Replay{}.finalHash() == replay);
    CHECK(Outpost{}.finalHash() == outpost);
}

} // namespace test::golden
