include(support/doctest.cmake)
find_package(Threads REQUIRED)
set(unoptimised $<IF:$<CXX_COMPILER_ID:MSVC>,/Od,-O0>)

add_library(wits_test_support OBJECT support/main.cpp support/allocations.cpp)
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS ${unoptimised})
target_include_directories(wits_test_support PUBLIC
                           . ${PROJECT_SOURCE_DIR}/examples ${CMAKE_CURRENT_BINARY_DIR}/manual)
target_compile_definitions(wits_test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS
                           WITS_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                           WITS_PROJECT_VERSION="${PROJECT_VERSION}")
target_link_libraries(wits_test_support PUBLIC wits_library doctest::doctest Threads::Threads
                      $<TARGET_NAME_IF_EXISTS:wits_recast> $<TARGET_NAME_IF_EXISTS:wits_json>)

# Every folder holds test cases for wits_tests, but for these, which hold programs of their own.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(FILTER sources EXCLUDE REGEX
     "^(bench|browser|compile_errors|fuzz|packaging|portability|promises|support)/")
file(GLOB subprojects CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
list(TRANSFORM subprojects REPLACE "/.*" "")
list(REMOVE_ITEM subprojects bench)
foreach(folder IN LISTS subprojects)
    list(FILTER sources EXCLUDE REGEX "^${folder}/")
endforeach()
if(NOT TARGET wits_recast)
    list(FILTER sources EXCLUDE REGEX "^adapters/(recast|detour)")
    add_test(NAME "the Recast and Detour adapters"
             COMMAND ${CMAKE_COMMAND} -E echo "test skipped: Recast is not installed")
    set_tests_properties("the Recast and Detour adapters" PROPERTIES SKIP_REGULAR_EXPRESSION ".")
endif()
if(NOT TARGET wits_json)
    list(FILTER sources EXCLUDE REGEX "^adapters/json")
    add_test(NAME "the JSON adapter"
             COMMAND ${CMAKE_COMMAND} -E echo "test skipped: nlohmann/json is not installed")
    set_tests_properties("the JSON adapter" PROPERTIES SKIP_REGULAR_EXPRESSION ".")
endif()

set(WITS_TESTS_LEFT_OUT "^$" CACHE STRING "Leaves the files that match this out of wits_tests")
list(FILTER sources EXCLUDE REGEX "${WITS_TESTS_LEFT_OUT}")

add_executable(wits_tests ${sources})
target_link_libraries(wits_tests PRIVATE wits_test_support)
doctest_discover_tests(wits_tests PROPERTIES LABELS main SKIP_REGULAR_EXPRESSION "test skipped: ")

# A batch compiles each agent type once, so files that use the same types belong in one batch.
set_target_properties(wits_tests PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
    if(source MATCHES "^(agents/|host/|threads/|adapters/json)")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP agents)
    elseif(source MATCHES "^(agent|policies)/")
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP policies)
    else()
        set_source_files_properties(${source} PROPERTIES UNITY_GROUP the_rest)
    endif()
endforeach()

# For the thread sanitizer, which has nothing to find in the other tests.
file(GLOB threaded CONFIGURE_DEPENDS threads/*.cpp)
add_executable(wits_thread_tests EXCLUDE_FROM_ALL ${threaded})
target_link_libraries(wits_thread_tests PRIVATE wits_test_support)

set(include_dirs $<TARGET_PROPERTY:wits_test_support,INCLUDE_DIRECTORIES>)
set(syntax_check ${CMAKE_CXX_COMPILER} -std=c++20 -fsyntax-only)
if(MSVC)
    set(syntax_check ${CMAKE_CXX_COMPILER} /std:c++20 /Zs)
endif()
list(APPEND syntax_check "-I$<JOIN:${include_dirs},$<SEMICOLON>-I>")

include(manual/manual.cmake)
foreach(folder IN LISTS subprojects)
    add_subdirectory(${folder})
endforeach()

if(WITS_RECAST_INCLUDE_DIR AND WITS_JSON_INCLUDE_DIR)
    add_test(NAME "the public names are those listed" COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/promises/names)
    set_tests_properties("the public names are those listed" PROPERTIES SKIP_RETURN_CODE 77)
endif()

file(GLOB mistakes CONFIGURE_DEPENDS compile_errors/*.cpp)
foreach(source IN LISTS mistakes)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME "a readable compile error for ${name}"
             COMMAND ${CMAKE_COMMAND} "-DCOMPILE=${syntax_check}" -DSOURCE=${source}
                     -P ${CMAKE_CURRENT_SOURCE_DIR}/compile_errors/expect_error.cmake)
    set_tests_properties("a readable compile error for ${name}" PROPERTIES LABELS main)
endforeach()
