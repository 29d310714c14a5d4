# What the tests, the demo and the benchmarks share. Users of the library never get any of it.
set(CMAKE_CXX_EXTENSIONS OFF)

add_library(wits_warnings INTERFACE)
target_compile_options(wits_warnings INTERFACE
    "$<IF:$<CXX_COMPILER_ID:MSVC>,/W4,-Wall;-Wextra;-Wpedantic;-Wconversion;-Wshadow>")

# Debian's Recast has no CMake package. The target wits_recast exists only if it is found.
find_path(WITS_RECAST_INCLUDE_DIR Recast.h PATH_SUFFIXES recastnavigation)
find_library(WITS_RECAST_LIBRARY Recast)
find_library(WITS_DETOUR_LIBRARY Detour)
if(WITS_RECAST_INCLUDE_DIR AND WITS_RECAST_LIBRARY AND WITS_DETOUR_LIBRARY)
    add_library(wits_recast INTERFACE)
    target_include_directories(wits_recast SYSTEM INTERFACE ${WITS_RECAST_INCLUDE_DIR})
    target_link_libraries(wits_recast INTERFACE ${WITS_RECAST_LIBRARY} ${WITS_DETOUR_LIBRARY})
endif()

# Likewise wits_json, for adapters/json.hpp.
find_path(WITS_JSON_INCLUDE_DIR nlohmann/json.hpp)
if(WITS_JSON_INCLUDE_DIR)
    add_library(wits_json INTERFACE)
    target_include_directories(wits_json SYSTEM INTERFACE ${WITS_JSON_INCLUDE_DIR})
endif()

# wits.cpp, built once for all the programs that link this.
option(WITS_HEADER_ONLY "Build the tests and the demo without wits::compiled" OFF)
if(WITS_HEADER_ONLY)
    add_library(wits_library INTERFACE)
    target_link_libraries(wits_library INTERFACE wits::deterministic wits_warnings)
else()
    add_library(wits_library STATIC EXCLUDE_FROM_ALL)
    target_link_libraries(wits_library PRIVATE wits::compiled PUBLIC wits::deterministic wits_warnings)
    # The hints force much inlining, which costs these builds more time than it saves their runs.
    target_compile_definitions(wits_library PUBLIC WITS_COMPILED WITS_DETAIL_NO_HINTS)
    # These save GCC an eighth of its time on the large batches of tests.
    if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
        target_compile_options(wits_library PUBLIC --param=ggc-min-heapsize=1048576
                               -fno-inline-functions-called-once -fno-ipa-modref)
    endif()
endif()
