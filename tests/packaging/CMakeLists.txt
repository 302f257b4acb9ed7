add_test(NAME installation
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installation ${CMAKE_COMMAND} ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR})
set_tests_properties(installation PROPERTIES TIMEOUT 600)

add_test(NAME manual
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_links.py ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/docs/make-pictures)
set_tests_properties(installation manual PROPERTIES LABELS files)
