set(TOROID_UNITY_BATCH 48 CACHE STRING "The most sources that are compiled together; 0 for all of a target's")

# Parsing headers and instantiating their templates is most of the build, so sources are compiled in batches of equal
# size. A name that is local to a file must therefore be unique in its target.
function(toroid_compile_in_batches target)
    get_target_property(sources ${target} SOURCES)
    list(FILTER sources INCLUDE REGEX "\\.cpp$")
    list(LENGTH sources count)
    set(size 0)
    if(TOROID_UNITY_BATCH GREATER 0)
        math(EXPR batches "(${count} + ${TOROID_UNITY_BATCH} - 1) / ${TOROID_UNITY_BATCH}")
        math(EXPR size "(${count} + ${batches} - 1) / ${batches}")
    endif()
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${size}
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
endfunction()

# toroid_add_library(FOLDER [PUBLIC libraries...] [PRIVATE libraries...])
# Makes src/FOLDER, less any main.cpp, the static library toroid_FOLDER.
# Qt stays out of the engine by not being linked: its headers can't be found there.
function(toroid_add_library folder)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${folder}/*.h ${folder}/*.cpp)
    list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
    add_library(toroid_${folder} STATIC ${files})
    toroid_compile_in_batches(toroid_${folder})
    add_dependencies(toroid_${folder} check_layers)
    target_include_directories(toroid_${folder} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(toroid_${folder} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
