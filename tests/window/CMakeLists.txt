find_package(Qt6 6.4 REQUIRED COMPONENTS QuickTest)

set(xvfb xvfb-run --auto-servernum "--server-args=-screen 0 1400x900x24 -nolisten tcp")
set(offscreen env QT_QPA_PLATFORM=offscreen)

toroid_add_test(models LIBRARIES toroid_models WRAPPER ${offscreen})
toroid_add_test(window LIBRARIES toroid_app WRAPPER ${xvfb})
toroid_add_test(tables LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(program LIBRARIES toroid_backends Qt6::Gui WRAPPER ${xvfb})
toroid_add_test(qml LIBRARIES toroid_app Qt6::QuickTest WRAPPER ${xvfb})
toroid_add_test(pages LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(torus LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(features_page LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(layouts_page LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(network_page LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(history_pages LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(shell LIBRARIES toroid_app WRAPPER ${offscreen})
toroid_add_test(local_window LIBRARIES toroid_app engine_fixtures WRAPPER ${offscreen})
toroid_add_test(live_window LIBRARIES toroid_app engine_fixtures WRAPPER ${offscreen})
toroid_add_test(live_forms LIBRARIES toroid_app engine_fixtures WRAPPER ${offscreen})
add_dependencies(tst_local_window toroidctl)
add_dependencies(tst_program toroid)

add_test(NAME translations
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/check_translations.py ${PROJECT_SOURCE_DIR}/translations
        $<TARGET_FILE:Qt6::lupdate> $<TARGET_PROPERTY:update_translations,LUPDATE_ARGUMENTS>
    COMMAND_EXPAND_LISTS)

# The same tests again, as a computer without OpenGL sees them.
add_test(NAME window_without_opengl COMMAND ${offscreen} $<TARGET_FILE:tst_window>)
get_test_property(window ENVIRONMENT environment)
set_tests_properties(window_without_opengl PROPERTIES ENVIRONMENT "${environment}")
# Two servers that start together may pick the same display number.
set_tests_properties(window program qml PROPERTIES RESOURCE_LOCK xvfb)
