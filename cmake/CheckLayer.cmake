# cmake -D FOLDER=src/cluster -D "ALLOWED=base|cluster" -P CheckLayer.cmake
file(GLOB_RECURSE files ${FOLDER}/*.h ${FOLDER}/*.cpp)
foreach(file IN LISTS files)
    file(STRINGS ${file} includes REGEX "^#include \"[^\"]*/")
    list(FILTER includes EXCLUDE REGEX "\"(${ALLOWED})/")
    if(includes)
        message(SEND_ERROR "${file} reaches above its layer, which may use ${ALLOWED}: ${includes}")
    endif()
endforeach()
