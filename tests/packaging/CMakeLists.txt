add_test(NAME installation
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installation ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(installation PROPERTIES TIMEOUT 600)
