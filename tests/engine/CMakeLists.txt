add_subdirectory(../support support)

foreach(name base codec inputs placement properties scenarios toroidctl traces)
    toroid_add_test(${name} LIBRARIES engine_fixtures ZLIB::ZLIB)
endforeach()
add_dependencies(tst_toroidctl toroidctl)
