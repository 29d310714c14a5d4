include(support/doctest.cmake)
find_package(Threads REQUIRED)

add_library(wits_test_support OBJECT support/main.cpp support/allocations.cpp)
target_include_directories(wits_test_support PUBLIC . ${PROJECT_SOURCE_DIR}/examples)
target_compile_definitions(wits_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           WITS_PROJECT_VERSION="${PROJECT_VERSION}")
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

set(folders core math search aim steering nav agent policies host agents manual)
if(TARGET wits_recast)
    list(APPEND folders adapters)
    target_link_libraries(wits_test_support PUBLIC wits_recast)
else()
    add_test(NAME "the Recast and Detour adapters"
             COMMAND ${CMAKE_COMMAND} -E echo "test skipped: Recast is not installed")
    set_tests_properties("the Recast and Detour adapters" PROPERTIES SKIP_REGULAR_EXPRESSION ".")
endif()
wits_add_tests(wits_tests ${folders})
wits_add_tests(wits_thread_tests threads)

set(include_dirs $<TARGET_PROPERTY:wits_test_support,INCLUDE_DIRECTORIES>)
set(syntax_check ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only)
if(MSVC)
    set(syntax_check ${CMAKE_CXX_COMPILER} /std:c++20 /Zs)
endif()
list(APPEND syntax_check "-I$<JOIN:${include_dirs},$<SEMICOLON>-I>")
include(manual/manual.cmake)

file(GLOB mistakes CONFIGURE_DEPENDS compile_errors/*.cpp)
foreach(source IN LISTS mistakes)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME "a readable compile error for ${name}"
             COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${syntax_check}" -DSOURCE=${source}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/expect_error.cmake)
endforeach()
