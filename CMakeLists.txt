cmake_minimum_required(VERSION 3.25)
project(Toroid VERSION 0.1.0 LANGUAGES CXX)

option(TOROID_WINDOW "Build the window and its tests, and not only the engine and toroidctl" ON)
option(TOROID_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(TOROID_WARNINGS_AS_ERRORS "Stop at any compiler warning" OFF)

include(cmake/Toolchain.cmake)
include(cmake/Layers.cmake)

find_package(fmt REQUIRED)
find_package(tl-expected REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(zstd REQUIRED)
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_writer.hpp REQUIRED)

add_subdirectory(src)

option(BUILD_TESTING "Build the tests" ON)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
