set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME toroid)
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "desktop workbench for Slurm-style clusters")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
"Toroid emulates a cluster from its slurm.conf and schedules jobs on it. It
keeps the whole history in one file, rewinds to any moment, and forks it to
show what a change would do. It also runs jobs on this computer, and
administers and records real Slurm clusters.

This package has the window, toroid, and the command line, toroidctl.")
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/Changelog.cmake)
set(CPACK_POST_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/DropScripts.cmake)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/Maintainer.cmake)

# The files are staged through DESTDIR, so that the install scripts see the real prefix.
set(CPACK_SET_DESTDIR ON)
set(CPACK_INSTALL_PREFIX /usr)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION admin)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
# ./dev adds the packages of ../run-time-packages, under the names that they have on this system.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# hwloc finds GPUs through its plugins.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libhwloc-plugins)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "openssh-client, bash-completion, qt6-wayland, sqlite3")

include(CPack)
