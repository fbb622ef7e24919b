find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" *.cpp)
if(NOT TARGET quake_game)
  list(FILTER sources EXCLUDE REGEX "^quake/")
endif()
add_executable(brazier_tests ${sources})
target_include_directories(brazier_tests PRIVATE . ../src)
target_link_libraries(brazier_tests PRIVATE
  brazier_gltf_core $<TARGET_NAME_IF_EXISTS:quake_game> glm::glm-header-only GTest::gtest_main libjpeg-turbo::turbojpeg WebP::webp)
if(NOT MSVC)
  target_compile_options(brazier_tests PRIVATE -O0) # They wait on the GPU, and optimising them only slows the build.
endif()
brazier_precompile(brazier_tests ${glm_headers} <gtest/gtest.h>)
brazier_check(brazier_tests)
gtest_discover_tests(brazier_tests WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)

if(NOT BRAZIER_BUILD_TOOLS)
  return()
endif()

# add_script_tests(SUITE SCRIPT SECONDS): a test for each of the script's test_ functions.
function(add_script_tests suite script seconds)
  file(STRINGS ${script} cases REGEX "^test_[a-z_]+\\(\\)")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${script})
  foreach(case IN LISTS cases)
    string(REGEX REPLACE "^test_([a-z_]+).*" "\\1" case "${case}")
    add_test(NAME ${suite}.${case} COMMAND bash "${CMAKE_CURRENT_SOURCE_DIR}/${script}" "${PROJECT_BINARY_DIR}" ${case})
    set_tests_properties(${suite}.${case} PROPERTIES TIMEOUT ${seconds} ${ARGN})
  endforeach()
endfunction()

add_script_tests(Cli cli/cli_test.sh 300)
add_script_tests(Source package/source_test.sh 1200 PROCESSORS 2)

# These need what `./run test` sets up.
if(BRAZIER_SHARED AND EXISTS "${PROJECT_SOURCE_DIR}/.deps/build")
  set(packages "${PROJECT_BINARY_DIR}/dist")
  add_test(NAME Package.is_written COMMAND "${PROJECT_SOURCE_DIR}/run" package "${packages}")
  set_tests_properties(Package.is_written PROPERTIES FIXTURES_SETUP packages TIMEOUT 1200)
  add_script_tests(Package package/package_test.sh 300 FIXTURES_REQUIRED packages)

  file(GLOB suites CONFIGURE_DEPENDS ../web/tests/*.test.js)
  foreach(suite IN LISTS suites)
    cmake_path(GET suite STEM name)
    add_test(NAME Web.${name} COMMAND node --test --test-reporter=spec "${suite}")
    set_tests_properties(Web.${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "BRAZIER_BUILD_DIR=${PROJECT_BINARY_DIR}")
  endforeach()
  set_tests_properties(Web.package PROPERTIES FIXTURES_REQUIRED packages)
  set_tests_properties(Web.quake PROPERTIES PROCESSORS 2) # Its match goes on in real time.
endif()
