# brazier_precompile(TARGET [HEADER...]): parses other people's headers once for all its files.
function(brazier_precompile target)
  set(standard algorithm array bit cmath functional map memory optional set span stdexcept string variant vector)
  list(TRANSFORM standard REPLACE "(.+)" "<\\1>")
  target_precompile_headers(${target} PRIVATE ${standard} ${ARGN})
endfunction()

set(glm_headers <glm/common.hpp> <glm/ext/matrix_float3x3.hpp> <glm/ext/quaternion_float.hpp> <glm/geometric.hpp>)
