add_subdirectory(../support support)

foreach(name base blocks check codec facility hwloc inputs layouts placement properties scenarios settings toroidctl traces)
    toroid_add_test(${name} LIBRARIES engine_fixtures ZLIB::ZLIB)
endforeach()
add_dependencies(tst_check toroidctl)
add_dependencies(tst_hwloc toroidctl)
add_dependencies(tst_toroidctl toroidctl)

foreach(name launchers mode_drivers real_boots real_launchers)
    toroid_add_test(${name} LIBRARIES engine_fixtures)
endforeach()
add_dependencies(tst_real_boots toroidctl)
add_dependencies(tst_real_launchers toroidctl)
