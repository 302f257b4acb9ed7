add_subdirectory(../support support)

foreach(name base blocks check codec facility hwloc inputs launch layouts local placement properties scenarios settings switch toroidctl traces)
    toroid_add_test(${name} LIBRARIES engine_fixtures ZLIB::ZLIB)
endforeach()
add_dependencies(tst_check toroidctl)
add_dependencies(tst_hwloc toroidctl)
add_dependencies(tst_local toroidctl)
add_dependencies(tst_toroidctl toroidctl)
