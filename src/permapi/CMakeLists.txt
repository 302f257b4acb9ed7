# The library that IBM's poe loads. It only runs toroidctl, so it takes three files of launch and not the whole engine.
add_library(permapi MODULE permapi.cpp resource_manager.cpp
    ../launch/environment.cpp ../launch/job_events.cpp ../launch/process.cpp)
toroid_compile_in_batches(permapi)
target_link_libraries(permapi PRIVATE toroid_base ${CMAKE_DL_LIBS})
target_link_options(permapi PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(permapi PROPERTIES
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/toroid LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
