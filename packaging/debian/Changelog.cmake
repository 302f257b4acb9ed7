# Debian wants a changelog in every package. Toroid's changes are in CHANGELOG.md, so this only names the version.
set(changelog "${CPACK_TEMPORARY_DIRECTORY}/usr/share/doc/toroid/changelog")
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
file(WRITE "${changelog}" "toroid (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * Toroid ${CPACK_PACKAGE_VERSION}.

 -- ${CPACK_DEBIAN_PACKAGE_MAINTAINER}  ${date}
")
execute_process(COMMAND gzip -9 --no-name "${changelog}" COMMAND_ERROR_IS_FATAL ANY)
