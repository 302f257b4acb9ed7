# Paths come through the environment, which keeps them out of the objects.
set(test_environment TZ=UTC DBUS_SESSION_BUS_ADDRESS=disabled: LC_ALL=C.UTF-8 TOROID_SOURCE=${PROJECT_SOURCE_DIR}
    TOROID_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ASAN_OPTIONS=allow_addr2line=1)

# toroid_add_test(NAME COMMAND...)
function(toroid_add_test name)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT "${test_environment}")
endfunction()

# toroid_add_test_program(NAME SOURCES files... LIBRARIES libraries...)
function(toroid_add_test_program name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
    add_executable(${name} ${arg_SOURCES})
    toroid_compile_in_batches(${name})
    set_target_properties(${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
    # Optimising the tests themselves would take far longer than it saves.
    target_compile_options(${name} PRIVATE -O0)
    # GCC takes each file of a batch for a header, where a member of a file-local type would be a mistake.
    target_compile_options(${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
    target_link_libraries(${name} PRIVATE Qt6::Test test_support ${arg_LIBRARIES})
    add_dependencies(${name} toroidctl)
endfunction()

# The NAME of a tst_NAME.cpp, which selects it in its program and in CTest.
function(toroid_test_name source result)
    string(REGEX REPLACE ".*/tst_(.*)\\.cpp" "\\1" name ${source})
    set(${result} ${name} PARENT_SCOPE)
endfunction()

# clang-tidy looks for its rules beside the batches, which are in the build folder.
configure_file(.clang-tidy .clang-tidy COPYONLY)

add_subdirectory(support)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS tst_*.cpp)
list(FILTER sources EXCLUDE REGEX "/tests/gui/")
toroid_add_test_program(engine_tests SOURCES ${sources} support/engine_main.cpp
    LIBRARIES PkgConfig::sqlite3 PkgConfig::zlib PkgConfig::libzstd PkgConfig::yaml-cpp)
add_subdirectory(permapi)
foreach(source IN LISTS sources)
    toroid_test_name(${source} name)
    toroid_add_test(${name} engine_tests ${name})
endforeach()

add_subdirectory(bench)
if(TOROID_WINDOW)
    add_subdirectory(gui)
    add_subdirectory(packaging)
endif()
