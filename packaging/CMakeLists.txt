include(GNUInstallDirs)
# The default folder would be doc/Toroid, with the capital letter of the project's name.
set(CMAKE_INSTALL_DOCDIR ${CMAKE_INSTALL_DATAROOTDIR}/doc/toroid)

# This step comes first, so that nothing has been installed yet if it refuses the prefix.
configure_file(InstallLaunchers.cmake.in InstallLaunchers.cmake @ONLY)
install(SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/InstallLaunchers.cmake)

# The window looks for toroidctl beside itself. Nothing is installed under a Slurm command's name, and nothing in
# share/toroid, which under the prefix ~/.local is the user's own data.
install(TARGETS toroid toroidctl)
# toroidctl and the library find each other by this relative path.
install(TARGETS permapi LIBRARY DESTINATION lib/toroid)
install(FILES ../src/permapi/permapi.h DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/toroid)

foreach(program toroid toroidctl)
    add_custom_command(
        OUTPUT ${program}.1.gz
        COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man/make-page $<TARGET_FILE:${program}> ${program}.1
        COMMAND gzip -9 --no-name --force ${program}.1
        DEPENDS ${program} man/make-page man/help.awk man/${program}.1.in
        COMMENT "Writing ${program}(1)"
        VERBATIM)
    install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${program}.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
    install(FILES completion/${program}.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME ${program})
endforeach()
add_custom_target(installable ALL DEPENDS toroid.1.gz toroidctl.1.gz)
add_dependencies(installable programs)

install(FILES ../resources/icons/toroid.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES toroid.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES toroid.mime.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/mime/packages RENAME toroid.xml)

# These keep the source tree's layout, so that the manual's links and its paths to the examples still work.
install(FILES ../README.md ../CHANGELOG.md ../LICENSE copyright TYPE DOC)
install(DIRECTORY ../docs TYPE DOC PATTERN make-pictures EXCLUDE)
install(DIRECTORY ../resources/examples DESTINATION ${CMAKE_INSTALL_DOCDIR}/resources)

include(debian/Package.cmake)
