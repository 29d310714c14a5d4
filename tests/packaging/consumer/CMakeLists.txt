# A game that runs its own copy of an example agent.
cmake_minimum_required(VERSION 3.21)
project(game CXX)
include(../get_wits.cmake)

add_executable(game game.cpp)
target_include_directories(game PRIVATE ..)
target_link_libraries(game PRIVATE wits::deterministic)

if(DEFINED wits_SOURCE_DIR)
    get_directory_property(targets DIRECTORY ${wits_SOURCE_DIR} BUILDSYSTEM_TARGETS)
    get_directory_property(folders DIRECTORY ${wits_SOURCE_DIR} SUBDIRECTORIES)
    get_target_property(flags wits::wits INTERFACE_COMPILE_OPTIONS)
    get_directory_property(settings CACHE_VARIABLES)
    list(FILTER settings EXCLUDE REGEX "^(_?CMAKE_|FETCHCONTENT_|GIT_|game_|wits_|WITS|HOW|glm_DIR)")
    if(NOT targets STREQUAL "wits;wits_deterministic;wits_compiled" OR folders OR flags OR settings)
        message(FATAL_ERROR "wits added more than its own: ${targets} ${folders} ${flags} ${settings}")
    endif()
endif()
