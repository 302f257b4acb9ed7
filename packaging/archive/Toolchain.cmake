# Builds with what make-toolchain has put in TOROID_ARCHIVE_TOOLS, and with none of this system's libraries.
list(APPEND CMAKE_TRY_COMPILE_PLATFORM_VARIABLES TOROID_ARCHIVE_TOOLS)
set(CMAKE_CXX_COMPILER ${TOROID_ARCHIVE_TOOLS}/engine/bin/x86_64-conda-linux-gnu-g++)
set(CMAKE_PREFIX_PATH ${TOROID_ARCHIVE_TOOLS}/engine ${TOROID_ARCHIVE_TOOLS}/qt)
set(CMAKE_FIND_USE_CMAKE_SYSTEM_PATH OFF)
set(ENV{PKG_CONFIG_LIBDIR} ${TOROID_ARCHIVE_TOOLS}/engine/lib/pkgconfig)
# For the test of the installation. The archive gets other paths.
set(CMAKE_INSTALL_RPATH ${TOROID_ARCHIVE_TOOLS}/qt/lib)

# Before glibc 2.34, these were libraries of their own. The static libraries need them.
set(CMAKE_CXX_STANDARD_LIBRARIES "-ldl -lrt -lpthread")
# Qt's libraries may need a later libstdc++ than the compiler's. The archive has theirs.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-Wl,--as-needed -Wl,--allow-shlib-undefined")
