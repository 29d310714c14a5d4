# The host's doctest if it has one, else an installed one, else a pinned download.
if(NOT TARGET doctest::doctest)
    find_package(doctest CONFIG QUIET)
endif()
if(NOT TARGET doctest::doctest)
    message(STATUS "wits: doctest is not installed; downloading 2.4.12")
    include(FetchContent)
    set(DOCTEST_NO_INSTALL ON)
    FetchContent_Declare(doctest GIT_REPOSITORY https://github.com/doctest/doctest.git
                         GIT_TAG v2.4.12 GIT_SHALLOW ON)
    FetchContent_MakeAvailable(doctest)
endif()

find_file(discovery_script doctest.cmake PATHS ${doctest_DIR} ${doctest_SOURCE_DIR}/scripts/cmake
          NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
include(${discovery_script})
