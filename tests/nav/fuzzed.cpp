#include "fuzzed_mesh.hpp"

#include <doctest/doctest.h>

namespace test::fuzzed {
using namespace wits;

bool isBuilt(std::span<const std::uint8_t> bytes) {
    fuzzed_mesh::Reader reader{bytes};
    return static_cast<bool>(fuzzed_mesh::meshFrom(reader));
}

TEST_CASE("Meshes made of random bytes are refused or keep every promise") {
    int built = 0;
    for (std::uint64_t seed = 0; seed < 1500; ++seed) {
        Random random{seed};
        std::vector<std::uint8_t> bytes(random.below(250));
        for (std::uint8_t& byte : bytes)
            byte = static_cast<std::uint8_t>(random.below(seed % 2 == 0 ? 256 : 200));
        const char* fault = fuzzed_mesh::faultIn(bytes);
        CHECK_MESSAGE(fault == nullptr, "seed ", seed, ": ",
                      std::string(fault != nullptr ? fault : ""));
        built += isBuilt(bytes) ? 1 : 0;
    }
    CHECK(built > 600); // a refusal keeps every promise too, and tests none
}

TEST_CASE("An input that the fuzzer found keeps every promise") {
    // Faces that overlap and join across steps.
    const std::vector<std::uint8_t> bytes{
        151, 78,  49,  48,  95,  95,  99,  120, 96,  216, 96,  105, 118, 49, 49,  55,  95,  95,
        99,  108, 97,  115, 99,  95,  116, 0,   112, 101, 95,  105, 110, 96, 96,  127, 78,  78,
        78,  78,  72,  0,   0,   0,   78,  78,  78,  78,  0,   0,   194, 0,  0,   0,   0,   193,
        0,   0,   0,   0,   0,   0,   0,   0,   155, 96,  96,  100, 11,  0,  64,  96,  0,   0,
        0,   0,   0,   0,   0,   0,   219, 205, 3,   0,   35,  96,  0,   0,  0,   0,   0,   0,
        0,   0,   0,   252, 121, 130, 0,   80,  97,  0,   0,   0,   0,   0,  0,   55,  95,  95,
        99,  0,   219, 205, 3,   0,   35,  96,  0,   0,   0,   0,   0,   0,  0,   0,   0,   252,
        121, 130, 0,   80,  97,  0,   0,   0,   0,   0,   0,   55,  95,  95, 99,  108, 97,  115,
        99,  95,  116, 0,   112, 116, 0,   112, 101, 95,  105, 110, 96,  96, 127, 78,  78,  78,
        78,  78,  0,   72,  78,  78,  0,   0,   78,  0,   0,   194, 0,   0,  0,   0,   193, 0,
        0,   0,   0,   0,   0,   0,   0,   155, 96,  96,  100, 11,  0,   64, 96,  0,   0,   0,
        0,   0,   0,   0,   219, 205, 3,   0,   96,  96,  96,  96,  96,  96, 96,  96,  96,  96,
        96,  96,  96,  96,  96,  96,  96,  96,  99,  108, 97,  115, 99,  95, 116, 0,   112, 101,
        95,  105, 110, 96,  96,  127, 78,  78,  78,  78,  72,  0,   0,   0,  78,  78,  78,  78,
        0,   0,   96,  10,  112, 96,  10};
    REQUIRE(isBuilt(bytes));
    CHECK(fuzzed_mesh::faultIn(bytes) == nullptr);
}

} // namespace test::fuzzed
