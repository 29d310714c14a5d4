# What depends on the host's project. The installed package runs this too, so it records neither
# the glm nor the compiler that it was installed with.

# Gives `target` the host's glm if it has one, else an installed glm, else a pinned download. The
# host may make its glm after adding wits, so a download waits until `last_folder` has been read.
function(wits_use_glm target last_folder)
    if(NOT TARGET glm::glm AND NOT TARGET glm)
        find_package(glm CONFIG QUIET)
    endif()
    wits_link_glm(${target} linked)
    if(linked)
        return()
    endif()

    find_path(wits_glm_dir glm/glm.hpp HINTS ${FETCHCONTENT_SOURCE_DIR_GLM} NO_CACHE)
    if(wits_glm_dir)
        wits_include_glm(${target} ${wits_glm_dir})
    else()
        cmake_language(EVAL CODE
            "cmake_language(DEFER DIRECTORY [[${last_folder}]] CALL wits_download_glm ${target})")
    endif()
endfunction()

# From glm 1.0, the targets glm and glm::glm may be a compiled library, which wits does not need.
function(wits_link_glm target result)
    set(${result} OFF PARENT_SCOPE)
    foreach(found glm::glm-header-only glm::glm glm)
        if(TARGET ${found})
            wits_prefer_host_glm(${target} ${found})
            set(${result} ON PARENT_SCOPE)
            return()
        endif()
    endforeach()
endfunction()

# A glm that the host builds from source wins, even if its targets are made after this call.
function(wits_prefer_host_glm target otherwise)
    set(choice "$<IF:$<TARGET_EXISTS:glm>,glm,${otherwise}>")
    set(choice "$<IF:$<TARGET_EXISTS:glm-header-only>,glm-header-only,${choice}>")
    target_link_libraries(${target} INTERFACE "$<BUILD_INTERFACE:${choice}>")
endfunction()

# As a system header, because glm 0.9.9.8 warns in C++20.
function(wits_include_glm target folder)
    wits_prefer_host_glm(${target} "")
    target_include_directories(${target} SYSTEM INTERFACE
                               "$<BUILD_INTERFACE:$<$<NOT:$<TARGET_EXISTS:glm>>:${folder}>>")
endfunction()

function(wits_download_glm target)
    wits_link_glm(${target} linked)
    if(linked)
        return()
    endif()
    message(STATUS "wits: glm is not installed; downloading 1.0.1")
    include(FetchContent)
    # The name glm is left to the host, since the first to declare a name decides what it means.
    # A SOURCE_SUBDIR with no CMakeLists.txt keeps glm's targets and options out of the build.
    FetchContent_Declare(wits_glm GIT_REPOSITORY https://github.com/g-truc/glm.git GIT_TAG 1.0.1
                         GIT_SHALLOW ON SOURCE_SUBDIR headers-only)
    FetchContent_MakeAvailable(wits_glm)
    wits_include_glm(${target} ${wits_glm_SOURCE_DIR})
endfunction()

# Forbids fused multiply-add and every other rewriting of floating-point sums.
function(wits_use_strict_floats target)
    if(CMAKE_CXX_COMPILER_ID STREQUAL "MSVC")
        set(flags /fp:precise)
    elseif(CMAKE_CXX_COMPILER_FRONTEND_VARIANT STREQUAL "MSVC") # clang-cl ignores GCC's spelling
        set(flags /clang:-fno-fast-math /clang:-ffp-contract=off)
    elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
        set(flags -fno-fast-math -ffp-contract=off)
    else()
        return()
    endif()
    target_compile_options(${target} INTERFACE
                           "$<BUILD_INTERFACE:$<$<COMPILE_LANGUAGE:CXX>:${flags}>>")
endfunction()
