# Finds what the library is built from, as the target brazier_dependencies.
add_library(brazier_dependencies INTERFACE)

# brazier_find_headers(HEADER...): for libraries that are only headers, which are the same for every processor.
function(brazier_find_headers)
  foreach(header IN LISTS ARGN)
    string(MAKE_C_IDENTIFIER "BRAZIER_FOLDER_OF_${header}" folder)
    find_path(${folder} ${header} REQUIRED NO_CMAKE_FIND_ROOT_PATH)
    target_include_directories(brazier_dependencies SYSTEM INTERFACE "${${folder}}")
  endforeach()
endfunction()

# uri.h is not in RapidJSON 1.1.0, which some systems still have, and which crashes on very small numbers.
set(text_headers boost/archive/iterators/binary_from_base64.hpp fast_float/fast_float.h rapidjson/uri.h)

if(EMSCRIPTEN)
  brazier_find_headers(glm/glm.hpp hwy/highway.h meshoptimizer.h ${text_headers}) # The page provides the rest.
  # Size matters more than speed here, but for the parts that src/CMakeLists.txt names.
  set(CMAKE_CXX_FLAGS_RELEASE "-Oz -DNDEBUG")
  add_compile_options(-flto -fno-rtti -fwasm-exceptions -mbulk-memory -mnontrapping-fptoint)
  return()
endif()

set(CMAKE_FIND_FRAMEWORK LAST) # On a Mac, Mono's framework has an old png.h.

# The rarest of the libraries show whether the machine has been set up for Brazier.
if(BRAZIER_WEBGPU)
  set(rarest WgpuNative)
else()
  set(rarest meshoptimizer)
endif()
find_package(${rarest} QUIET GLOBAL)
set(is_set_up ${${rarest}_FOUND})
set(rare_headers ${text_headers} hwy/highway.h)
if(BRAZIER_DRACO)
  list(APPEND rare_headers draco/compression/decode.h)
endif()
foreach(header IN LISTS rare_headers)
  unset(folder_of_header)
  find_path(folder_of_header ${header} NO_CACHE)
  if(NOT folder_of_header)
    set(is_set_up OFF)
  endif()
endforeach()
include(packages)
if(NOT is_set_up AND BRAZIER_FETCH_DEPENDENCIES AND NOT CMAKE_CROSSCOMPILING)
  brazier_install_packages()
endif()
brazier_use_packages()

if(BRAZIER_WEBGPU)
  find_package(WgpuNative REQUIRED GLOBAL)
endif()
if(BRAZIER_DRACO)
  find_package(draco 1.5 REQUIRED GLOBAL)
endif()
find_package(Threads REQUIRED)
find_package(glm REQUIRED)
find_package(hwy 1.4 REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(PNG REQUIRED)
find_package(libjpeg-turbo REQUIRED)
find_package(WebP REQUIRED)
brazier_find_headers(${text_headers})
target_link_libraries(brazier_dependencies INTERFACE
  Threads::Threads glm::glm-header-only hwy::hwy meshoptimizer::meshoptimizer PNG::PNG libjpeg-turbo::turbojpeg WebP::webp)
