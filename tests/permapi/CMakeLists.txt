# Like poe, it links nothing of Toroid and loads the library when it runs.
add_executable(poe_stand_in poe_stand_in.cpp)
target_include_directories(poe_stand_in PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(poe_stand_in PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(poe_stand_in PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
add_dependencies(engine_tests poe_stand_in permapi)
