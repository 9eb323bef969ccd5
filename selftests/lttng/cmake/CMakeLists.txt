# SPDX-License-Identifier: GPL-2.0
#
# The ways in which projects use LTTng-UST. WAYS chooses among them.
cmake_minimum_required(VERSION 3.6)
project(like_cmake C)

set(WAYS target libraries pkg_config plain CACHE STRING "")
include_directories(..)

find_package(LTTngUST 2.13 REQUIRED)
message(STATUS "version ${LTTNGUST_VERSION_STRING}, tracef ${LTTNGUST_HAS_TRACEF}, tracelog ${LTTNGUST_HAS_TRACELOG}")
find_package(PkgConfig REQUIRED)
pkg_check_modules(LTTNG REQUIRED lttng-ust)

include(CheckIncludeFile)
check_include_file(lttng/ust-config.h HAVE_HEADER) # as in MsQuic
include(CheckLibraryExists)
check_library_exists(lttng-ust lttng_ust_init_thread "" HAVE_FUNCTION)
message(STATUS "has the header: ${HAVE_HEADER}, the function: ${HAVE_FUNCTION}")

set(with_target LTTng::UST)
set(with_libraries ${LTTNGUST_LIBRARIES} lttng-ust-fork) # as in Ceph
set(with_pkg_config ${LTTNG_LIBRARIES}) # as in ROS 2
set(with_plain lttng-ust dl)

# A shared library, since that links even if it was compiled against the wrong headers
foreach(way ${WAYS})
  add_library(${way}_probes SHARED ../ros2/tp.c)
  target_link_libraries(${way}_probes PRIVATE ${with_${way}})
  add_executable(${way} ../ros2/main.c)
  target_link_libraries(${way} ${way}_probes)
  install(TARGETS ${way} ${way}_probes RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
endforeach()
