file(GLOB sources CONFIGURE_DEPENDS fuzz_*.cpp)

# Any compiler can build these, so that the linters see them.
add_library(fuzz_objects OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(fuzz_objects PRIVATE toroid_studies)

if(TOROID_FUZZ)
    add_custom_target(fuzzers)
    foreach(source ${sources})
        cmake_path(GET source STEM name)
        add_executable(${name} ${source})
        target_link_libraries(${name} PRIVATE toroid_studies)
        target_link_options(${name} PRIVATE -fsanitize=fuzzer)
        add_dependencies(fuzzers ${name})
    endforeach()
endif()
