cmake_minimum_required(VERSION 3.21)
project(wits VERSION 1.1.0 DESCRIPTION "Game-AI behaviour in C++20 headers" LANGUAGES CXX)

option(WITS_BUILD_TESTS "Build the tests of wits" ${PROJECT_IS_TOP_LEVEL})
option(WITS_BUILD_EXAMPLES "Build the demo of wits" ${PROJECT_IS_TOP_LEVEL})
option(WITS_BUILD_BENCHMARKS "Build the benchmarks of wits" OFF)
option(WITS_INSTALL "Install wits with the project" ${PROJECT_IS_TOP_LEVEL})

add_library(wits INTERFACE)
add_library(wits::wits ALIAS wits)
target_compile_features(wits INTERFACE cxx_std_20)
target_include_directories(wits INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

# For lockstep: link this instead, in every target that includes a wits header.
add_library(wits_deterministic INTERFACE)
add_library(wits::deterministic ALIAS wits_deterministic)
target_link_libraries(wits_deterministic INTERFACE wits)

# For quicker rebuilds. No library of ours could know a target's axes, glm macros and flags, so
# wits.cpp joins the sources of the target that links this.
add_library(wits_compiled INTERFACE)
add_library(wits::compiled ALIAS wits_compiled)
target_link_libraries(wits_compiled INTERFACE wits)
target_compile_definitions(wits_compiled INTERFACE WITS_COMPILED)
target_sources(wits_compiled INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/wits/wits.cpp>
    $<INSTALL_INTERFACE:include/wits/wits.cpp>)

include(.cmake-modules/wits-host.cmake)
wits_use_glm(wits ${CMAKE_SOURCE_DIR})
wits_use_strict_floats(wits_deterministic)

if(WITS_INSTALL)
    include(.cmake-modules/install.cmake)
endif()

if(WITS_BUILD_TESTS OR WITS_BUILD_EXAMPLES OR WITS_BUILD_BENCHMARKS)
    include(.cmake-modules/development.cmake)
endif()
if(WITS_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(WITS_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(WITS_BUILD_BENCHMARKS)
    add_subdirectory(tests/bench)
endif()
