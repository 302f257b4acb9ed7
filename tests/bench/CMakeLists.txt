add_custom_target(benchmarks DEPENDS toroidctl)

find_package(benchmark QUIET)
if(benchmark_FOUND)
    add_executable(toroid_bench EXCLUDE_FROM_ALL engine_bench.cpp fidelity_bench.cpp history_bench.cpp layout_bench.cpp)
    target_include_directories(toroid_bench PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(toroid_bench PRIVATE engine_fixtures benchmark::benchmark)
    add_dependencies(benchmarks toroid_bench)
endif()
