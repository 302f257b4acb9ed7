toroid_add_library(base
    PUBLIC absl::function_ref absl::inlined_vector tl::expected Threads::Threads
        $<IF:$<BOOL:${TOROID_STATIC}>,fmt::fmt-header-only,fmt::fmt>
    PRIVATE absl::strings PkgConfig::zlib)
toroid_add_library(slurmtext PUBLIC toroid_base)
toroid_add_library(layouts PUBLIC toroid_slurmtext)
toroid_add_library(cluster PUBLIC toroid_layouts)
toroid_add_library(hardware PUBLIC toroid_cluster PRIVATE absl::hash PkgConfig::hwloc PkgConfig::expat)
toroid_add_library(config PUBLIC toroid_cluster PRIVATE toroid_hardware PkgConfig::yaml-cpp)
toroid_add_library(scheduler PUBLIC toroid_hardware)
toroid_add_library(forecast PUBLIC toroid_scheduler)
toroid_add_library(history
    PUBLIC toroid_cluster
    PRIVATE toroid_hardware nlohmann_json::nlohmann_json PkgConfig::sqlite3 PkgConfig::zlib PkgConfig::libzstd absl::time)
target_include_directories(toroid_history SYSTEM PUBLIC ${PROTOZERO_INCLUDE_DIR})
toroid_add_library(commands PUBLIC toroid_config toroid_forecast PRIVATE nlohmann_json::nlohmann_json PkgConfig::yaml-cpp)
toroid_add_library(launch
    PUBLIC toroid_commands nlohmann_json::nlohmann_json PRIVATE PkgConfig::hwloc PkgConfig::libsodium)
toroid_add_library(backends PUBLIC toroid_history toroid_launch PRIVATE absl::time)
toroid_add_library(studies PUBLIC toroid_backends PRIVATE absl::strings)
toroid_add_library(cli PUBLIC toroid_studies PRIVATE PkgConfig::ncursesw)

# Every scheduled job passes through these. At -O2, GCC neither vectorises their loops nor inlines their many moves.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT TOROID_SANITIZE)
    foreach(library base cluster hardware scheduler)
        target_compile_options(toroid_${library} PRIVATE -O3)
    endforeach()
endif()

add_executable(toroidctl cli/main.cpp)
target_link_libraries(toroidctl PRIVATE toroid_cli)
target_compile_definitions(toroidctl PRIVATE TOROID_VERSION="${PROJECT_VERSION}")

add_subdirectory(permapi)

# glibc stays shared, because it loads the modules that find users in LDAP.
if(TOROID_STATIC)
    foreach(target toroidctl permapi)
        target_link_options(${target} PRIVATE -static-libstdc++ -static-libgcc)
    endforeach()
endif()

add_custom_target(programs DEPENDS toroidctl permapi)
if(NOT TOROID_WINDOW)
    return()
endif()

set(CMAKE_AUTOMOC ON)

toroid_add_library(gui
    PUBLIC toroid_studies Qt6::Concurrent Qt6::Widgets Qt6::Quick Qt6::Quick3D Qt6::QuickWidgets
    PRIVATE toroid_qmlplugin Qt6::DBus Qt6::Svg QCustomPlot Fontconfig::Fontconfig)

# The engine is optimised even with sanitizers, because its tests would be slow. The window gains too little from that.
if(TOROID_SANITIZE)
    target_compile_options(toroid_gui PRIVATE -O0)
endif()

# The generated code that registers types with QML includes their headers by bare name.
file(GLOB_RECURSE gui_folders CONFIGURE_DEPENDS gui/*.h)
list(TRANSFORM gui_folders REPLACE "/[^/]*$" "")
target_include_directories(toroid_gui PRIVATE ${gui_folders})
qt_add_qml_module(toroid_gui
    URI Toroid.Models
    VERSION 1.0
    RESOURCE_PREFIX /
    OUTPUT_DIRECTORY ${QML_BUILD_DIR}/Toroid/Models
    DEPENDENCIES QtQuick QtQuick3D)
target_link_libraries(toroid_gui INTERFACE toroid_guiplugin)

file(GLOB_RECURSE forms CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/*.ui)
qt_wrap_ui(form_headers ${forms})
target_sources(toroid_gui PRIVATE ${form_headers})
target_include_directories(toroid_gui PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(toroid_gui resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

file(GLOB_RECURSE translatable CONFIGURE_DEPENDS gui/* ${PROJECT_SOURCE_DIR}/qml/*.qml)
file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_lrelease(toroid_gui TS_FILES ${catalogues} QM_FILES_OUTPUT_VARIABLE compiled_catalogues OPTIONS -silent)
qt_add_resources(toroid_gui toroid_gui_translations
    PREFIX /i18n BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled_catalogues})

# English needs only its plurals, and qt_add_lupdate() would give all catalogues the same options.
set(english ${PROJECT_SOURCE_DIR}/translations/toroid_en.ts)
list(REMOVE_ITEM catalogues ${english})
set(lupdate_arguments -locations none -no-obsolete -I ${CMAKE_CURRENT_SOURCE_DIR} ${translatable} ${forms})
add_custom_target(update_translations
    COMMAND Qt6::lupdate ${lupdate_arguments} -pluralonly -ts ${english}
    COMMAND Qt6::lupdate ${lupdate_arguments} -ts ${catalogues}
    VERBATIM)
# The test of the catalogues reads the same sources.
set_target_properties(update_translations PROPERTIES LUPDATE_ARGUMENTS "${lupdate_arguments}")

add_executable(toroid gui/shell/main.cpp)
target_link_libraries(toroid PRIVATE toroid_gui)
target_compile_definitions(toroid PRIVATE TOROID_VERSION="${PROJECT_VERSION}")
add_dependencies(toroid toroidctl)
add_dependencies(programs toroid)
