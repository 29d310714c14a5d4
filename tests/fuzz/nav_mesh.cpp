// Builds a mesh from arbitrary bytes, and checks what every query promises on it.

#include <nav/fuzzed_mesh.hpp>

#include <cstdio>
#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    if (const char* fault = test::fuzzed_mesh::faultIn({data, size})) {
        std::puts(fault);
        std::abort();
    }
    return 0;
}
