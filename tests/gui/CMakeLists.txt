set(xvfb xvfb-run --auto-servernum "--server-args=-screen 0 1400x900x24 -nolisten tcp")
set(offscreen env QT_QPA_PLATFORM=offscreen)
list(APPEND test_environment LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/leak_suppressions.txt)
set(needs_display window program qml)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS tst_*.cpp)
toroid_add_test_program(gui_tests SOURCES ${sources} support/gui_main.cpp LIBRARIES toroid_gui Qt6::QuickTest)
add_dependencies(gui_tests toroid)
foreach(source IN LISTS sources)
    toroid_test_name(${source} name)
    if(name IN_LIST needs_display)
        toroid_add_test(${name} ${xvfb} $<TARGET_FILE:gui_tests> ${name})
    else()
        toroid_add_test(${name} ${offscreen} $<TARGET_FILE:gui_tests> ${name})
    endif()
endforeach()
# The same tests again, as a computer without OpenGL sees them.
toroid_add_test(window_without_opengl ${offscreen} $<TARGET_FILE:gui_tests> window)
# Two servers that start together may pick the same display number.
set_tests_properties(${needs_display} PROPERTIES RESOURCE_LOCK xvfb LABELS display)

add_test(NAME translations
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_translations.py ${PROJECT_SOURCE_DIR}/translations
        $<TARGET_FILE:Qt6::lupdate> $<TARGET_PROPERTY:update_translations,LUPDATE_ARGUMENTS>
    COMMAND_EXPAND_LISTS)
set_tests_properties(translations PROPERTIES LABELS files)
