# Finds wgpu-native and webgpu.h, which come with no CMake package, as WgpuNative::WgpuNative.
find_path(WgpuNative_INCLUDE_DIR wgpu.h PATH_SUFFIXES webgpu)
find_path(WgpuNative_WEBGPU_INCLUDE_DIR webgpu.h PATH_SUFFIXES webgpu)
find_library(WgpuNative_LIBRARY NAMES wgpu_native.dll wgpu_native)

# conda-forge's package for Windows has a DLL, but a library only of the static kind. With that, a game and Brazier's
# DLL would each have a WebGPU of their own. So this writes the DLL's import library.
if(MSVC AND WgpuNative_LIBRARY MATCHES "wgpu_native\\.lib$" AND EXISTS "${WgpuNative_INCLUDE_DIR}/../bin/wgpu_native.dll")
  file(READ "${WgpuNative_WEBGPU_INCLUDE_DIR}/webgpu.h" _wgpu_standard)
  file(READ "${WgpuNative_INCLUDE_DIR}/wgpu.h" _wgpu_own)
  string(REGEX MATCHALL " wgpu[A-Z][A-Za-z0-9]+\\(" _wgpu_calls "${_wgpu_standard}${_wgpu_own}")
  list(REMOVE_DUPLICATES _wgpu_calls)
  string(REGEX REPLACE "\\(;?" "\n" _wgpu_calls "${_wgpu_calls}")
  file(WRITE "${CMAKE_CURRENT_BINARY_DIR}/wgpu_native.def" "LIBRARY wgpu_native.dll\nEXPORTS\n${_wgpu_calls}")
  set(WgpuNative_LIBRARY "${CMAKE_CURRENT_BINARY_DIR}/wgpu_native.dll.lib")
  execute_process(COMMAND "${CMAKE_AR}" /nologo /machine:x64 /def:wgpu_native.def /out:wgpu_native.dll.lib
                  WORKING_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)
endif()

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
  if(WgpuNative_LIBRARY MATCHES "wgpu_native\\.(a|lib)$") # A static one needs the system's.
    target_link_libraries(WgpuNative::WgpuNative INTERFACE ${CMAKE_DL_LIBS}
      "$<$<PLATFORM_ID:Windows>:bcrypt;d3dcompiler;ntdll;opengl32;propsys;runtimeobject;userenv;ws2_32>"
      "$<$<PLATFORM_ID:Darwin>:-framework Foundation;-framework Metal;-framework QuartzCore>")
  endif()
endif()
