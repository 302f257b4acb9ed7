# The folders of src/, lowest first. A file may include only its own folder and those before it. A subfolder that isn't
# listed counts as its parent, and the folders that a * stands for may not include each other.
set(TOROID_LAYERS
    base slurmtext layouts cluster hardware config
    scheduler/plan scheduler/priority scheduler/machine scheduler/tables scheduler/admission scheduler/passes
    forecast
    history/codec history/file history/import history/queries
    commands/core commands/launchers commands/submit commands/reports commands/scontrol commands/accounting commands
    launch
    backends backends/emulated backends/recorded backends/local backends/slurm backends/open
    studies
    gui/session gui/kit gui/charts gui/torus gui/actions gui/inspector gui/open gui/pages gui/pages/* gui/shell
    cli permapi)

file(GLOB_RECURSE layered_files CONFIGURE_DEPENDS src/*.h src/*.cpp)
list(JOIN TOROID_LAYERS "," layer_list)
add_custom_command(
    OUTPUT layers-checked
    COMMAND ${CMAKE_COMMAND} -D SOURCES=${PROJECT_SOURCE_DIR}/src -D LAYERS=${layer_list}
            -P ${PROJECT_SOURCE_DIR}/cmake/CheckLayers.cmake
    COMMAND ${CMAKE_COMMAND} -E touch layers-checked
    DEPENDS ${layered_files} cmake/CheckLayers.cmake cmake/Layers.cmake
    COMMENT "Checking which folders include which"
    VERBATIM)
add_custom_target(check_layers DEPENDS layers-checked)
