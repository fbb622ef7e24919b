# Install rules, with a CMake package and pkg-config files that work wherever the folder is moved.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/brazier")
set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

set_target_properties(brazier brazier_gltf PROPERTIES INSTALL_RPATH "${origin}")
install(TARGETS brazier brazier_gltf EXPORT brazier INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES ${BRAZIER_PACKAGE_DLLS} TYPE BIN)
install(DIRECTORY include/brazier TYPE INCLUDE)
install(DIRECTORY schema library/effects DESTINATION "${CMAKE_INSTALL_DATADIR}/brazier")
install(DIRECTORY src/render/cpu/generated/ DESTINATION "${CMAKE_INSTALL_DATADIR}/brazier/shaders" FILES_MATCHING PATTERN "list*")
install(FILES LICENSE DESTINATION "${CMAKE_INSTALL_DATADIR}/licenses/brazier")
if(TARGET brazier_cli)
  file(RELATIVE_PATH to_libraries "${CMAKE_INSTALL_FULL_BINDIR}" "${CMAKE_INSTALL_FULL_LIBDIR}")
  set_target_properties(brazier_cli PROPERTIES INSTALL_RPATH "${origin}/${to_libraries}")
  install(TARGETS brazier_cli)
endif()

install(EXPORT brazier NAMESPACE brazier:: FILE brazierTargets.cmake DESTINATION "${package_folder}")
configure_package_config_file(cmake/brazierConfig.cmake.in brazierConfig.cmake INSTALL_DESTINATION "${package_folder}")
write_basic_package_version_file(brazierConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/FindWgpuNative.cmake "${PROJECT_BINARY_DIR}/brazierConfig.cmake"
              "${PROJECT_BINARY_DIR}/brazierConfigVersion.cmake" DESTINATION "${package_folder}")

file(RELATIVE_PATH to_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
if(BRAZIER_WEBGPU)
  set(wgpu_flag " -lwgpu_native")
endif()
foreach(name brazier brazier-gltf)
  configure_file(cmake/${name}.pc.in ${name}.pc @ONLY)
  install(FILES "${PROJECT_BINARY_DIR}/${name}.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
endforeach()
