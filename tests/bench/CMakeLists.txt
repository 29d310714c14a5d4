# Each .cpp file here is one program. They get -O2 and no other flag that changes the code.
find_package(benchmark REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_path(WITS_NANOFLANN_INCLUDE_DIR nanoflann.hpp REQUIRED)
find_library(WITS_DETOUR_CROWD_LIBRARY DetourCrowd REQUIRED)
find_library(WITS_DETOUR_TILE_CACHE_LIBRARY DetourTileCache REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
foreach(source IN LISTS sources)
    get_filename_component(name ${source} NAME_WE)
    add_executable(bench_${name} ${source})
    target_compile_options(bench_${name} PRIVATE -O2)
    target_include_directories(bench_${name} PRIVATE .. ${PROJECT_SOURCE_DIR}/examples)
    target_include_directories(bench_${name} SYSTEM PRIVATE ${WITS_NANOFLANN_INCLUDE_DIR})
    target_link_libraries(bench_${name} PRIVATE wits::wits wits_warnings
        ${WITS_DETOUR_CROWD_LIBRARY} ${WITS_DETOUR_TILE_CACHE_LIBRARY} wits_recast
        benchmark::benchmark TBB::tbb Threads::Threads)
endforeach()
