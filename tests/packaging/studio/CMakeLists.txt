# A game of several targets on wits::compiled, whose axes and glm macros are set on a target.
cmake_minimum_required(VERSION 3.21)
project(studio CXX)
include(../get_wits.cmake)

add_library(engine engine.cpp)
target_compile_definitions(engine PUBLIC WITS_AXES=UnrealAxes GLM_FORCE_QUAT_DATA_WXYZ)
if(ONCE)
    target_link_libraries(engine PRIVATE wits::compiled PUBLIC wits::deterministic)
    target_compile_definitions(engine PUBLIC WITS_COMPILED)
else()
    target_link_libraries(engine PUBLIC wits::compiled wits::deterministic)
endif()

add_executable(game game.cpp)
target_link_libraries(game PRIVATE engine)
