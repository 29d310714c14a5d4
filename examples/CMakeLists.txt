option(WITS_BUILD_PLAY "Build the playable level, which needs SDL2, Bullet, Dear ImGui and nlohmann/json" OFF)
enable_testing()

# All of the demo but its scenes, which add themselves as the program starts.
file(GLOB harness CONFIGURE_DEPENDS demo/*.cpp)
add_library(wits_demo_harness OBJECT ${harness})
set_target_properties(wits_demo_harness PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
set_source_files_properties(demo/user_level.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(wits_demo_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits_demo_harness PUBLIC wits_library)
target_compile_definitions(wits_demo_harness PRIVATE
    WITS_VIEWER_DIR="${CMAKE_CURRENT_SOURCE_DIR}/demo/viewer")
if(TARGET wits_recast)
    target_link_libraries(wits_demo_harness PUBLIC wits_recast)
    set_source_files_properties(demo/user_level.cpp PROPERTIES
        COMPILE_DEFINITIONS WITS_DEMO_HAS_RECAST)
endif()

file(GLOB scenes CONFIGURE_DEPENDS demo/scenes/*.cpp)
add_executable(wits_demo ${scenes})
target_link_libraries(wits_demo PRIVATE wits_demo_harness)

# The demo without its scenes, which is all that --view needs and is much quicker to build.
add_executable(wits_viewer)
target_link_libraries(wits_viewer PRIVATE wits_demo_harness)

if(WITS_BUILD_PLAY)
    add_subdirectory(play)
endif()

find_package(TBB QUIET)
if(TBB_FOUND)
    add_executable(wits_threads threads/main.cpp)
    target_include_directories(wits_threads PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(wits_threads PRIVATE wits_library TBB::tbb)
    add_test(NAME "guards on oneTBB end as they do on one thread" COMMAND wits_threads)
endif()

# Exit status 77 says that a program which the test needs is missing.
set(tests ${PROJECT_SOURCE_DIR}/tests)
add_executable(wits_demo_fixture ${tests}/browser/fixture.cpp)
target_link_libraries(wits_demo_fixture PRIVATE wits_demo_harness)
add_executable(wits_demo_game ${tests}/browser/game.cpp)
target_include_directories(wits_demo_game PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(wits_demo_game PRIVATE wits_library)
add_test(NAME "the demo obeys its options and refuses bad input"
    COMMAND ${tests}/demo/command_line $<TARGET_FILE:wits_demo> $<TARGET_EXISTS:wits_recast>
            $<TARGET_FILE:wits_demo_game>)
add_test(NAME "the replay works in a browser"
    COMMAND ${tests}/browser/run $<TARGET_FILE:wits_demo> $<TARGET_FILE:wits_demo_fixture>
            $<TARGET_FILE:wits_demo_game>)
set_tests_properties("the replay works in a browser" PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
