# CPack adds scripts that run ldconfig for lib/toroid/libpermapi.so, which poe loads by its path. This takes them out.
foreach(package IN LISTS CPACK_PACKAGE_FILES)
    execute_process(COMMAND dpkg-deb --raw-extract ${package} ${package}.files COMMAND_ERROR_IS_FATAL ANY)
    file(REMOVE ${package}.files/DEBIAN/postinst ${package}.files/DEBIAN/postrm)
    execute_process(COMMAND dpkg-deb --root-owner-group -Zxz --build ${package}.files ${package}
        OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endforeach()
