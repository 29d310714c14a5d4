# A host that stops compiling unless wits gives it the glm named in EXPECTED. With OWN_GLM, it
# fetches that folder as its glm after it has added wits.
cmake_minimum_required(VERSION 3.21)
project(glm_host CXX)

set(headers a.hpp b.hpp)
include(../get_wits.cmake)

if(OWN_GLM)
    include(FetchContent)
    FetchContent_Declare(glm SOURCE_DIR ${OWN_GLM})
    FetchContent_MakeAvailable(glm)
    if(NOT TARGET glm::glm OR NOT TARGET glm-header-only)
        message(FATAL_ERROR "The host did not get the glm that it fetched.")
    endif()
endif()

file(WRITE ${PROJECT_BINARY_DIR}/game.cpp "#include <glm/glm.hpp>\n${EXPECTED}Glm expected;\n")
add_library(game OBJECT ${PROJECT_BINARY_DIR}/game.cpp)
target_link_libraries(game PRIVATE wits::wits)
