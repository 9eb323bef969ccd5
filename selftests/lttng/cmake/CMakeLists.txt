# SPDX-License-Identifier: GPL-2.0
cmake_minimum_required(VERSION 3.6)
project(like_cmake C)

find_package(LTTngUST 2.13 REQUIRED)
message(STATUS "version ${LTTNGUST_VERSION_STRING}, tracef ${LTTNGUST_HAS_TRACEF}, tracelog ${LTTNGUST_HAS_TRACELOG}")

add_executable(app ../qemu/main.c ../qemu/tp.c)
target_include_directories(app PRIVATE ..)
target_link_libraries(app LTTng::UST)
