# Finds wgpu-native and webgpu.h, which come with no CMake package, as WgpuNative::WgpuNative.
find_path(WgpuNative_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu)
find_path(WgpuNative_WEBGPU_INCLUDE_DIR webgpu.h PATH_SUFFIXES webgpu)
find_library(WgpuNative_LIBRARY wgpu_native)

include(FindPackageHandleStandardArgs)
find_package_handle_standard_args(WgpuNative
  REQUIRED_VARS WgpuNative_LIBRARY WgpuNative_INCLUDE_DIR WgpuNative_WEBGPU_INCLUDE_DIR)

if(WgpuNative_FOUND AND NOT TARGET WgpuNative::WgpuNative)
  if(WgpuNative_LIBRARY MATCHES "\\.so$")
    # It has no SONAME, so linking it by its path would write that path into every program.
    add_library(WgpuNative::WgpuNative SHARED IMPORTED)
    set_target_properties(WgpuNative::WgpuNative PROPERTIES IMPORTED_NO_SONAME TRUE)
  else()
    add_library(WgpuNative::WgpuNative UNKNOWN IMPORTED)
  endif()
  set_target_properties(WgpuNative::WgpuNative PROPERTIES
    IMPORTED_LOCATION "${WgpuNative_LIBRARY}"
    INTERFACE_INCLUDE_DIRECTORIES "${WgpuNative_INCLUDE_DIR};${WgpuNative_WEBGPU_INCLUDE_DIR}")
endif()
