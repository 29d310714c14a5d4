# Turns the C++ blocks of the README and the manual into tests, and lists their settings tables.
set(manual_dir ${CMAKE_CURRENT_BINARY_DIR}/manual)
file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)

# A program of the README is also run, built as the README says: header-only and unoptimised.
function(wits_test_block source code)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME "block ${name} compiles alone" CONFIGURATIONS alone
             COMMAND "${syntax_check}" ${source} COMMAND_EXPAND_LISTS)
    if(name MATCHES "^README" AND code MATCHES "int main")
        add_executable(wits_${name} ${source})
        target_include_directories(wits_${name} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
        target_compile_options(wits_${name} PRIVATE ${unoptimised})
        target_link_libraries(wits_${name} PRIVATE wits::wits wits_warnings)
        add_test(NAME "block ${name} runs" COMMAND wits_${name})
    endif()
endfunction()

set(blocks "")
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
        if((TARGET wits_recast OR NOT code MATCHES "adapters/(recast|detour|tile|bake)") AND
           (TARGET wits_json OR NOT code MATCHES "adapters/json"))
            get_filename_component(name ${page} NAME_WE)
            set(block ${manual_dir}/${name}-${number}.cpp)
            file(CONFIGURE OUTPUT ${block} CONTENT "@code@" @ONLY)
            list(APPEND blocks ${block})
            wits_test_block(${block} "${code}")
        endif()
    endwhile()
endforeach()

file(CONFIGURE OUTPUT ${manual_dir}/settings_tables.inc CONTENT "@tables@" @ONLY)

# Compiled as one, a block could lean on another's #include, which `ctest -C alone` would find.
execute_process(COMMAND ${CMAKE_COMMAND} -DOUTPUT=${manual_dir}/joined.cpp "-DSOURCES=${blocks}"
                -P ${CMAKE_CURRENT_SOURCE_DIR}/support/join.cmake COMMAND_ERROR_IS_FATAL ANY)
add_test(NAME "every block of the manual compiles"
         COMMAND "${syntax_check}" -DWITS_COMPILED ${manual_dir}/joined.cpp COMMAND_EXPAND_LISTS)
set_tests_properties("every block of the manual compiles" PROPERTIES COST 20)
