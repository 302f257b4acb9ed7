toroid_add_layer(base PUBLIC absl::function_ref absl::inlined_vector fmt::fmt tl::expected PRIVATE ZLIB::ZLIB)
toroid_add_layer(layouts PUBLIC toroid_base)
toroid_add_layer(cluster PUBLIC toroid_layouts)
toroid_add_layer(hardware PUBLIC toroid_cluster PRIVATE absl::hash PkgConfig::HWLOC EXPAT::EXPAT)
toroid_add_layer(config PUBLIC toroid_cluster PRIVATE toroid_hardware yaml-cpp)
toroid_add_layer(scheduler PUBLIC toroid_hardware)
toroid_add_layer(history PUBLIC toroid_cluster Threads::Threads PRIVATE SQLite::SQLite3 ZLIB::ZLIB zstd::libzstd_shared ${CCTZ_LIBRARY})
toroid_add_layer(commands PUBLIC toroid_config toroid_scheduler)
toroid_add_layer(launch PUBLIC toroid_commands nlohmann_json::nlohmann_json PRIVATE PkgConfig::HWLOC PkgConfig::SODIUM)
toroid_add_layer(backends PUBLIC toroid_commands toroid_history toroid_launch toroid_scheduler Threads::Threads)
toroid_add_layer(cli PUBLIC toroid_backends PRIVATE nlohmann_json::nlohmann_json)

# Every scheduled job passes through these. At -O2, GCC neither vectorises their loops nor inlines their many moves.
if(CMAKE_BUILD_TYPE STREQUAL Release AND NOT TOROID_SANITIZE)
    set_source_files_properties(
        base/bitset.cpp cluster/apply.cpp cluster/state_index.cpp backends/emulator.cpp
        hardware/nodes/node_pool.cpp hardware/torus/block_finder.cpp hardware/torus/block_searches.cpp
        hardware/torus/dynamic_torus.cpp scheduler/candidates.cpp scheduler/demand.cpp scheduler/easy_backfill.cpp
        scheduler/pass.cpp scheduler/pass_plan.cpp scheduler/plan.cpp scheduler/scheduler.cpp
        PROPERTIES COMPILE_OPTIONS "-O3;$<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>")
endif()

add_executable(toroidctl cli/main.cpp)
target_link_libraries(toroidctl PRIVATE toroid_cli)
target_compile_definitions(toroidctl PRIVATE TOROID_VERSION="${PROJECT_VERSION}")

add_custom_target(programs DEPENDS toroidctl)
if(NOT TOROID_WINDOW)
    return()
endif()

set(CMAKE_AUTOMOC ON)

toroid_add_layer(models PUBLIC toroid_backends Qt6::Gui Qt6::Qml Qt6::Quick Qt6::Quick3D)
# The generated registration code includes the models' headers by their bare names.
target_include_directories(toroid_models PRIVATE models)
qt_add_qml_module(toroid_models
    URI Toroid.Models
    VERSION 1.0
    RESOURCE_PREFIX /
    OUTPUT_DIRECTORY ${QML_BUILD_DIR}/Toroid/Models
    DEPENDENCIES QtQuick QtQuick3D)

toroid_add_layer(app
    PUBLIC toroid_models Qt6::Widgets Qt6::QuickWidgets
    PRIVATE toroid_modelsplugin toroid_qmlplugin Qt6::DBus Qt6::Svg Qt6::PrintSupport QCustomPlotQt6::QCustomPlotQt6)
file(GLOB forms CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/ui/*.ui)
qt_wrap_ui(form_headers ${forms})
target_sources(toroid_app PRIVATE ${form_headers})
target_include_directories(toroid_app PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

file(GLOB_RECURSE resources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/*)
qt_add_resources(toroid_app resources PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${resources})

file(GLOB translatable CONFIGURE_DEPENDS models/* app/* ${PROJECT_SOURCE_DIR}/qml/*.qml)
file(GLOB catalogues CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/translations/*.ts)
qt_add_lrelease(toroid_app TS_FILES ${catalogues} QM_FILES_OUTPUT_VARIABLE compiled_catalogues OPTIONS -silent)
qt_add_resources(toroid_app toroid_app_translations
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

add_executable(toroid app/main.cpp)
target_link_libraries(toroid PRIVATE toroid_app)
target_compile_definitions(toroid PRIVATE TOROID_VERSION="${PROJECT_VERSION}")
add_dependencies(toroid toroidctl)
add_dependencies(programs toroid)
