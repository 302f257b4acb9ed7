# The folders of src/, lowest first. Each may include only itself and those before it.
set(TOROID_LAYERS base layouts cluster hardware config scheduler history commands launch backends models app cli)
set(TOROID_UNITY_BATCH 12 CACHE STRING "How many sources are compiled together; 0 for a whole layer")

# toroid_add_layer(FOLDER [PUBLIC libraries...] [PRIVATE libraries...])
# Makes src/FOLDER, less any main.cpp, the static library toroid_FOLDER, and checks its includes before each build.
# Qt stays out of the engine by not being linked: its headers can't be found there.
function(toroid_add_layer layer)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${layer}/*.h ${layer}/*.cpp)

    list(FIND TOROID_LAYERS ${layer} position)
    list(SUBLIST TOROID_LAYERS 0 ${position} allowed)
    list(APPEND allowed ${layer})
    list(JOIN allowed "|" allowed)
    set(stamp ${CMAKE_CURRENT_BINARY_DIR}/${layer}.layer-checked)
    add_custom_command(
        OUTPUT ${stamp}
        COMMAND ${CMAKE_COMMAND} -D FOLDER=${CMAKE_CURRENT_SOURCE_DIR}/${layer} -D ALLOWED=${allowed}
                -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayer.cmake
        COMMAND ${CMAKE_COMMAND} -E touch ${stamp}
        DEPENDS ${files}
        COMMENT "Checking what ${layer}/ includes"
        VERBATIM)

    list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
    add_library(toroid_${layer} STATIC ${files} ${stamp})
    # Parsing headers and instantiating their templates is most of the build, so sources are compiled in batches.
    # A name that is local to a file must therefore be unique in its layer.
    set_target_properties(toroid_${layer} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${TOROID_UNITY_BATCH}
        UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
    target_include_directories(toroid_${layer} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
    target_link_libraries(toroid_${layer} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()
