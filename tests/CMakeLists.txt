include(support/doctest.cmake)
find_package(Threads REQUIRED)

add_library(wits_test_support OBJECT support/main.cpp support/allocations.cpp)
target_include_directories(wits_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(wits_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(wits_test_support PUBLIC
                      wits::deterministic wits_warnings doctest::doctest Threads::Threads)

# One program from the .cpp files under some folders, with each test case listed in ctest.
function(wits_add_tests name)
    list(TRANSFORM ARGN APPEND /*.cpp)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE wits_test_support)
    # Most of a test file's compile time is its headers, so files are compiled in batches.
    set_target_properties(${name} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 16)
    doctest_discover_tests(${name} PROPERTIES SKIP_REGULAR_EXPRESSION "test skipped: ")
endfunction()

wits_add_tests(wits_tests core math search aim steering nav agent policies host agents)
