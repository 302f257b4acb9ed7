# Whoever makes the package is its maintainer, named by the variables that Debian's own tools read.
set(CPACK_DEBIAN_PACKAGE_MAINTAINER "$ENV{DEBFULLNAME}")
if(NOT CPACK_DEBIAN_PACKAGE_MAINTAINER)
    set(CPACK_DEBIAN_PACKAGE_MAINTAINER "The authors of Toroid")
endif()
if(NOT "$ENV{DEBEMAIL}" STREQUAL "")
    string(APPEND CPACK_DEBIAN_PACKAGE_MAINTAINER " <$ENV{DEBEMAIL}>")
endif()
