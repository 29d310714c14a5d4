find_package(PkgConfig REQUIRED)
pkg_check_modules(WITS_PLAY REQUIRED IMPORTED_TARGET sdl2 bullet imgui)
if(NOT TARGET wits_json)
    message(FATAL_ERROR "The playable level needs nlohmann/json (Debian: nlohmann-json3-dev)")
endif()

# Dear ImGui's back ends come as source. Debian keeps them with the package's documentation.
find_path(WITS_IMGUI_BACKEND_DIR imgui_impl_sdlrenderer.cpp
    PATHS /usr/share/doc/libimgui-dev/examples/backends REQUIRED)
find_path(WITS_IMGUI_BACKEND_INCLUDE_DIR imgui_impl_sdlrenderer.h
    HINTS ${WITS_IMGUI_BACKEND_DIR} PATH_SUFFIXES imgui/backends REQUIRED)
add_library(wits_imgui_backends STATIC
    ${WITS_IMGUI_BACKEND_DIR}/imgui_impl_sdl.cpp
    ${WITS_IMGUI_BACKEND_DIR}/imgui_impl_sdlrenderer.cpp)
target_include_directories(wits_imgui_backends SYSTEM PUBLIC ${WITS_IMGUI_BACKEND_INCLUDE_DIR})
target_link_libraries(wits_imgui_backends PUBLIC PkgConfig::WITS_PLAY)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(wits_play ${sources} ../demo/files.cpp)
set_target_properties(wits_play PROPERTIES RUNTIME_OUTPUT_DIRECTORY ..)
target_include_directories(wits_play PRIVATE ..)
target_link_libraries(wits_play PRIVATE wits_library wits_json wits_imgui_backends)
target_compile_definitions(wits_play PRIVATE
    WITS_CHARACTERS_DIR="${CMAKE_CURRENT_SOURCE_DIR}/characters")

add_test(NAME "the playable level answers to scripted input"
    COMMAND ${PROJECT_SOURCE_DIR}/tests/demo/play $<TARGET_FILE:wits_play>)
set_tests_properties("the playable level answers to scripted input" PROPERTIES
    SKIP_RETURN_CODE 77 TIMEOUT 600)
