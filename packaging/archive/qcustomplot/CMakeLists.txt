# QCustomPlot comes as one header and one source file, in the folder SOURCES. This makes them a static library.
cmake_minimum_required(VERSION 3.25)
project(QCustomPlot LANGUAGES CXX)

find_package(Qt6 REQUIRED COMPONENTS Widgets PrintSupport)
add_library(QCustomPlotQt6 STATIC ${SOURCES}/qcustomplot.h ${SOURCES}/qcustomplot.cpp)
set_target_properties(QCustomPlotQt6 PROPERTIES AUTOMOC ON PUBLIC_HEADER ${SOURCES}/qcustomplot.h)
target_link_libraries(QCustomPlotQt6 PRIVATE Qt6::Widgets Qt6::PrintSupport)
install(TARGETS QCustomPlotQt6 ARCHIVE DESTINATION lib PUBLIC_HEADER DESTINATION include)
