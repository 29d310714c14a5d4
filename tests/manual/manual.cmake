# Turns the C++ blocks of the README and the manual into tests, and lists their settings tables.
set(manual_dir ${CMAKE_CURRENT_BINARY_DIR}/manual)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

# A block with a main function is also linked and run.
function(wits_test_block page number code)
    get_filename_component(name ${page} NAME_WE)
    set(source ${manual_dir}/${name}-${number}.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "@code@" @ONLY)
    if(code MATCHES "adapters/" AND NOT TARGET wits_recast)
        return()
    elseif(page STREQUAL "README.md" AND code MATCHES "int main")
        add_executable(wits_readme_${number} ${source})
        target_include_directories(wits_readme_${number} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
        target_link_libraries(wits_readme_${number} PRIVATE wits::wits wits_warnings)
        add_test(NAME "${page} block ${number} runs" COMMAND wits_readme_${number})
    else()
        add_test(NAME "${page} block ${number} compiles" COMMAND "${syntax_check}" ${source}
                 COMMAND_EXPAND_LISTS)
    endif()
endfunction()

set(tables "")
foreach(page IN LISTS pages)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
    file(READ ${PROJECT_SOURCE_DIR}/${page} text)

    string(REGEX MATCHALL "<!-- settings: [^\n]+ -->" marks "${text}")
    foreach(mark IN LISTS marks)
        string(REGEX REPLACE "<!-- settings: (.+) -->" "\\1" type "${mark}")
        if(TARGET wits_recast OR NOT type MATCHES "(Bake|Detour)Options")
            string(APPEND tables "compareTable<${type}>(\"${page}\", \"${mark}\");\n")
        endif()
    endforeach()

    set(number 0)
    while(text MATCHES "```cpp\n(.*)")
        set(text "${CMAKE_MATCH_1}")
        string(FIND "${text}" "```" end)
        string(SUBSTRING "${text}" 0 ${end} code)
        math(EXPR number "${number} + 1")
        wits_test_block(${page} ${number} "${code}")
    endwhile()
endforeach()

file(CONFIGURE OUTPUT ${manual_dir}/settings_tables.inc CONTENT "@tables@" @ONLY)
target_include_directories(wits_test_support PUBLIC ${manual_dir})
