# brazier_check(TARGET): our warnings for its sources, and clang-tidy on them in the `lint` target.

if(BRAZIER_SANITIZE)
  add_compile_options(-fsanitize=${BRAZIER_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  add_link_options(-fsanitize=${BRAZIER_SANITIZE})
endif()

if(BRAZIER_CLANG_TIDY)
  add_custom_target(lint)
  add_custom_target(lint_commands
    COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${PROJECT_BINARY_DIR}" -P "${PROJECT_SOURCE_DIR}/cmake/lint_commands.cmake")
endif()

function(brazier_check target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8)
  else()
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict) # It misfires on std::string: GCC bug 105329.
  endif()
  set_target_properties(${target} PROPERTIES C_EXTENSIONS OFF CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${BRAZIER_WERROR})
  if(NOT BRAZIER_CLANG_TIDY)
    return()
  endif()

  if(EMSCRIPTEN)
    set(tidy_arguments --extra-arg=--target=wasm32-unknown-emscripten "--extra-arg=--sysroot=${EMSCRIPTEN_SYSROOT}"
                       "--extra-arg=-isystem${EMSCRIPTEN_SYSROOT}/include/compat" --extra-arg=-Wno-unused-command-line-argument)
  endif()
  # A stamp follows its source's object file, so a file is linted again only if it or a header changed.
  get_target_property(sources ${target} SOURCES)
  set(stamps "")
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${source}" generated)
    cmake_path(IS_PREFIX CMAKE_CURRENT_SOURCE_DIR "${source}" NORMALIZE own) # A borrowed one is linted where it lives.
    if(generated OR NOT own OR NOT source MATCHES "\\.c(pp)?$")
      continue()
    endif()
    cmake_path(RELATIVE_PATH source OUTPUT_VARIABLE name)
    set(object "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/${name}${CMAKE_CXX_OUTPUT_EXTENSION}")
    add_custom_command(OUTPUT "${object}.linted"
      COMMAND "${BRAZIER_CLANG_TIDY}" --quiet ${tidy_arguments} -p "${PROJECT_BINARY_DIR}/lint" "${source}"
      COMMAND "${CMAKE_COMMAND}" -E touch "${object}.linted"
      DEPENDS "${object}" "${PROJECT_SOURCE_DIR}/.clang-tidy"
      COMMENT "Linting ${name}" VERBATIM)
    list(APPEND stamps "${object}.linted")
  endforeach()
  add_custom_target(lint_${target} DEPENDS ${stamps})
  add_dependencies(lint_${target} ${target} lint_commands)
  add_dependencies(lint lint_${target})
endfunction()
