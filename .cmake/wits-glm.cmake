# Gives `target` the host's glm if it has one, else an installed glm, else a pinned download.
# The installed package runs this too, so it never records where glm was at install time.
function(wits_use_glm target)
    if(NOT TARGET glm::glm AND NOT TARGET glm)
        find_package(glm CONFIG QUIET)
    endif()
    # From glm 1.0, glm::glm may be a compiled library, which wits does not need.
    foreach(candidate glm::glm-header-only glm::glm glm)
        if(TARGET ${candidate})
            target_link_libraries(${target} INTERFACE $<BUILD_INTERFACE:${candidate}>)
            return()
        endif()
    endforeach()

    find_path(headers glm/glm.hpp NO_CACHE)
    if(NOT headers)
        message(STATUS "wits: glm is not installed; downloading 1.0.1")
        include(FetchContent)
        # A SOURCE_SUBDIR with no CMakeLists.txt keeps glm's targets and options out of the build.
        FetchContent_Declare(glm GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 1.0.1
                             GIT_SHALLOW ON SOURCE_SUBDIR headers-only)
        FetchContent_MakeAvailable(glm)
        set(headers ${glm_SOURCE_DIR})
    endif()
    # As a system header, because glm 0.9.9.8 warns in C++20.
    target_include_directories(${target} SYSTEM INTERFACE $<BUILD_INTERFACE:${headers}>)
endfunction()
