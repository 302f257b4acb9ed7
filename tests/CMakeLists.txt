find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

# toroid_add_test(NAME [LIBRARIES libraries...] [WRAPPER command...] [SOURCES files...])
# Builds tst_NAME.cpp of the calling folder. Paths come through the environment, which keeps them out of the objects.
function(toroid_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LIBRARIES;WRAPPER;SOURCES")
    add_executable(tst_${name} tst_${name}.cpp ${arg_SOURCES})
    set_target_properties(tst_${name} PROPERTIES AUTOMOC ON RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_include_directories(tst_${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(tst_${name} PRIVATE Qt6::Test ${arg_LIBRARIES})
    add_test(NAME ${name} COMMAND ${arg_WRAPPER} $<TARGET_FILE:tst_${name}>)
    set_tests_properties(${name} PROPERTIES TIMEOUT 1200 ENVIRONMENT
        "TZ=UTC;DBUS_SESSION_BUS_ADDRESS=disabled:;LC_ALL=C.UTF-8;TOROID_SOURCE=${PROJECT_SOURCE_DIR};TOROID_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

add_subdirectory(engine)
add_subdirectory(bench)
if(TOROID_WINDOW)
    add_subdirectory(window)
    add_subdirectory(packaging)
endif()
