# One sum, compiled by a host that asks clang-cl for fast maths, with and without our flags.
cmake_minimum_required(VERSION 3.21)
project(clang_cl CXX)
include(../get_wits.cmake)

file(WRITE ${PROJECT_BINARY_DIR}/sum.cpp "float sum(float a, float b) { return a * b + b; }\n")
foreach(kind wits deterministic)
    add_library(with_${kind} OBJECT ${PROJECT_BINARY_DIR}/sum.cpp)
    target_compile_options(with_${kind} PRIVATE --target=x86_64-windows /O2 /arch:AVX2 /fp:fast /WX
                           -Wno-overriding-t-option)
    target_link_libraries(with_${kind} PRIVATE wits::${kind})
endforeach()
