# brazier_check(TARGET): our warnings for its sources. `./run test` also lints whatever has them.

if(BRAZIER_SANITIZE)
  add_compile_options(-fsanitize=${BRAZIER_SANITIZE} -D_GLIBCXX_ASSERTIONS -fno-sanitize-recover=all)
  add_link_options(-fsanitize=${BRAZIER_SANITIZE})
endif()

if(MSVC)
  add_compile_options(/utf-8 /bigobj /Zc:preprocessor /Zc:__cplusplus /MP)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
elseif(MINGW)
  add_compile_options(-Wa,-mbig-obj)
endif()
if(WIN32)
  add_compile_definitions(NOMINMAX)
endif()

function(brazier_check target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # It misfires on std::string: GCC bug 105329.
  endif()
  set_target_properties(${target} PROPERTIES C_EXTENSIONS OFF CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${BRAZIER_WERROR})
endfunction()
