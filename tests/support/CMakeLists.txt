# Links nothing of the engine, so it can't borrow the allocator's mistakes.
add_library(schedule_checker STATIC schedule_checker.cpp)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/(schedule_checker|engine_main)\\.cpp$")
add_library(test_support STATIC ${sources})
toroid_compile_in_batches(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(test_support PUBLIC toroid_studies schedule_checker)
