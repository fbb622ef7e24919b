# Ways not to compile the same headers again for every file.

# brazier_precompile(TARGET [HEADER...]): parses other people's headers once for all its files.
function(brazier_precompile target)
  set(standard algorithm array bit cmath functional map memory optional set span stdexcept string variant vector)
  list(TRANSFORM standard REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${standard} ${ARGN})
endfunction()

set(glm_headers <glm/common.hpp> <glm/ext/matrix_float3x3.hpp> <glm/ext/quaternion_float.hpp> <glm/geometric.hpp>)

# brazier_unite_by_folder(TARGET): in a unity build each folder of src/ is one file, with its subfolders, so private
# names need only differ there. Those of the runtime and the back ends stay apart, so that an edit is quick to test.
function(brazier_unite_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "^[a-z_]+/")
  foreach(source IN LISTS sources)
    string(REGEX MATCH "^(runtime/[a-z_]+/|render/cpu/[a-z_]+/|render/cpu/|render/gl/|[a-z_]+/)" folder "${source}")
    string(REGEX REPLACE "/$" "" folder "${folder}")
    string(MAKE_C_IDENTIFIER "${folder}" group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()
