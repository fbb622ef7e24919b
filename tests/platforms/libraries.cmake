# Given as CMAKE_PROJECT_brazier_INCLUDE by builds that cannot link conda-forge's libraries for Linux on x86-64.

set(BRAZIER_DRACO OFF CACHE BOOL "" FORCE) # Its interface is C++, so it needs the standard library that it was built with.

# brazier_answer_for(PACKAGE): find_package then finds the targets that are defined here.
function(brazier_answer_for package)
  file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}Config.cmake" "")
  file(WRITE "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}ConfigVersion.cmake" "set(PACKAGE_VERSION_COMPATIBLE TRUE)")
endfunction()

set(GOOGLETEST_SOURCES /usr/src/googletest/googletest CACHE PATH "Where Debian's package googletest puts them")
if(NOT EXISTS "${GOOGLETEST_SOURCES}")
  message(FATAL_ERROR "Install GoogleTest's sources: see the packages that .ci/run names")
endif()
foreach(name gtest gtest_main)
  string(REGEX REPLACE "^gtest$" gtest-all source ${name})
  add_library(${name} STATIC "${GOOGLETEST_SOURCES}/src/${source}.cc")
  target_include_directories(${name} SYSTEM PUBLIC "${GOOGLETEST_SOURCES}/include" PRIVATE "${GOOGLETEST_SOURCES}")
  target_compile_options(${name} PRIVATE -O0 -w)
  if(BRAZIER_SANITIZE)
    target_compile_options(${name} PRIVATE -fsanitize=${BRAZIER_SANITIZE})
  endif()
  add_library(GTest::${name} ALIAS ${name})
endforeach()
target_link_libraries(gtest_main PUBLIC gtest)
brazier_answer_for(GTest)

if(NOT CMAKE_CROSSCOMPILING)
  return()
endif()

# Headers that are the same for every system, apart from those beside them that are not.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name boost CLI fast_float GLFW glm hwy meshoptimizer.h rapidjson webgpu.h wgpu.h)
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/.deps/build/include/${name}" "${headers}/${name}" SYMBOLIC)
endforeach()
list(PREPEND CMAKE_INCLUDE_PATH "${headers}")
include_directories(SYSTEM "${headers}")

foreach(target glm::glm-header-only CLI11::CLI11)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
add_library(stand_ins STATIC "${CMAKE_CURRENT_LIST_DIR}/highway.cpp" "${CMAKE_CURRENT_LIST_DIR}/meshoptimizer.cpp")
target_compile_features(stand_ins PRIVATE cxx_std_20)
target_compile_definitions(stand_ins INTERFACE BRAZIER_STAND_INS)
foreach(package hwy meshoptimizer)
  add_library(${package}::${package} INTERFACE IMPORTED)
  target_link_libraries(${package}::${package} INTERFACE stand_ins)
endforeach()
foreach(package CLI11 glfw3 glm hwy meshoptimizer)
  brazier_answer_for(${package})
endforeach()

if(NOT WIN32)
  return()
endif()

# brazier_delay_load(DLL PATTERN HEADER...): an import library by which a program needs the DLL only if it calls it.
function(brazier_delay_load name pattern)
  set(calls "")
  foreach(header IN LISTS ARGN)
    file(READ "${headers}/${header}" text)
    string(REGEX MATCHALL " ${pattern}[A-Za-z0-9]+\\(" found "${text}")
    list(APPEND calls ${found})
  endforeach()
  list(REMOVE_DUPLICATES calls)
  string(REGEX REPLACE "\\(;?" "\n" calls "${calls}")
  file(WRITE "${PROJECT_BINARY_DIR}/${name}.def" "LIBRARY ${name}.dll\nEXPORTS\n${calls}")
  if(NOT EXISTS "${PROJECT_BINARY_DIR}/lib${name}.dll.a")
    execute_process(COMMAND "${CMAKE_DLLTOOL}" --input-def ${name}.def --output-delaylib lib${name}.dll.a
                    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}" COMMAND_ERROR_IS_FATAL ANY)
  endif()
endfunction()

brazier_delay_load(wgpu_native "wgpu[A-Z]" webgpu.h wgpu.h)
set(WgpuNative_LIBRARY "${PROJECT_BINARY_DIR}/libwgpu_native.dll.a" CACHE FILEPATH "")
brazier_delay_load(glfw3 "glfw[A-Z]" GLFW/glfw3.h GLFW/glfw3native.h)
add_library(glfw INTERFACE)
target_link_libraries(glfw INTERFACE "${PROJECT_BINARY_DIR}/libglfw3.dll.a")

add_executable(compile_hlsl "${CMAKE_CURRENT_LIST_DIR}/compile_hlsl.cpp")
set_target_properties(compile_hlsl PROPERTIES CXX_STANDARD 20 RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
