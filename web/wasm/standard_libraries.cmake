# wasm_standard_libraries: what a module links in place of Emscripten's default C and C++ libraries.
#
# Emscripten comes with no libc++ that can throw, and with only its checked libc. At the first link it would compile both
# whole, which takes longer than all of Brazier. So we take the libc that is there, and compile the few files of libc++
# that we call. If a link lacks a symbol of std::, add the file that defines it.
set(libcxx "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src")
set(libcxx_sources
  algorithm charconv functional hash memory new new_helpers optional ryu/d2fixed ryu/d2s ryu/f2s stdexcept string variant)
list(TRANSFORM libcxx_sources REPLACE ".+" "${libcxx}/\\0.cpp")

add_library(wasm_standard_libraries STATIC ${libcxx_sources})
set_target_properties(wasm_standard_libraries PROPERTIES CXX_STANDARD 20 UNITY_BUILD OFF)
target_include_directories(wasm_standard_libraries PRIVATE "${libcxx}")
# As in Emscripten's tools/system_libs.py.
target_compile_options(wasm_standard_libraries PRIVATE -fno-lto -frtti -fno-inline-functions -w)
target_compile_definitions(wasm_standard_libraries PRIVATE
  LIBCXX_BUILDING_LIBCXXABI=1 _LIBCPP_BUILDING_LIBRARY _LIBCPP_DISABLE_VISIBILITY_ANNOTATIONS __USING_WASM_EXCEPTIONS__)
target_link_options(wasm_standard_libraries INTERFACE -fwasm-exceptions -nostdlib++ -nolibc -sSUPPORT_LONGJMP=0)
target_link_libraries(wasm_standard_libraries INTERFACE
  -lc++abi -lunwind -lc_optz -lbulkmemory -lstandalonewasm -lnoexit -lc-debug -ldlmalloc)
