set(CMAKE_AUTOMOC ON)
file(GLOB_RECURSE qml_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.qml)
# The module is flat, so that a file can use a component of any folder without an import.
foreach(file IN LISTS qml_files)
    cmake_path(GET file FILENAME name)
    set_source_files_properties(${file} PROPERTIES QT_RESOURCE_ALIAS ${name})
    list(APPEND flat_files ${name})
endforeach()

# Compiling each file ahead of time costs several seconds a file, and saves only milliseconds at start.
qt_add_qml_module(toroid_qml
    STATIC
    URI Toroid
    VERSION 1.0
    RESOURCE_PREFIX /
    OUTPUT_DIRECTORY ${QML_BUILD_DIR}/Toroid
    IMPORT_PATH ${QML_BUILD_DIR}
    NO_CACHEGEN
    QML_FILES ${qml_files})

add_custom_target(lint_qml
    COMMAND Qt6::qmllint -I ${QML_BUILD_DIR} -i ${QML_BUILD_DIR}/Toroid/qmldir ${flat_files}
    WORKING_DIRECTORY ${QML_BUILD_DIR}/Toroid
    DEPENDS toroid_gui toroid_qml
    COMMENT "qmllint"
    VERBATIM)
