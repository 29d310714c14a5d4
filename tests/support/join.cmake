# cmake -DOUTPUT=FILE "-DSOURCES=A;B" -P join.cmake
#
# Writes many source files as one, so that their headers and templates are compiled once. Unlike a
# unity build, it also takes programs: a file that opens no named namespace is put in one of its
# own, and so is every `main`. The text is copied rather than included, because clang-tidy and
# Clang report some unused declarations only in the file that they are given.
set(includes "")
set(bodies "")
set(number 0)
foreach(source IN LISTS SOURCES)
    math(EXPR number "${number} + 1")
    set(own "namespace joined_${number} {")
    get_filename_component(source ${source} ABSOLUTE)
    get_filename_component(folder ${source} DIRECTORY)
    file(READ ${source} text)
    string(REPLACE "\n#include \"" "\n#include \"${folder}/" text "\n${text}")
    string(REGEX MATCH "\nnamespace [a-z]" has_namespace "${text}")

    # Only the real `main` may leave out its `return`. No line is added, so none changes its number.
    string(REGEX REPLACE "\n(int main\\([^\n]*\n(( [^\n]*)?\n)*)}" "\n${own} \\1return 0; }}"
           text "${text}")
    string(REPLACE "\nextern \"C\" " "\n" text "${text}")
    set(text "#line 1 \"${source}\"${text}")

    if(NOT has_namespace)
        # A header read inside the namespace would land in it. Read beforehand, it is skipped there.
        string(REGEX MATCHALL "\n#include [<\"][^>\"]+[>\"]" lines "${text}")
        string(JOIN "" includes "${includes}" ${lines})
        set(text "${own}\n${text}}\n")
    endif()
    string(APPEND bodies "${text}")
endforeach()
file(WRITE ${OUTPUT} "${includes}\n${bodies}")
