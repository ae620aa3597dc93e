# A relocatable package: the headers, argand::argand and a version file.
include(CMakePackageConfigHelpers)

set(config_dir ${CMAKE_INSTALL_DATADIR}/cmake/argand)
write_basic_package_version_file(argand-config-version.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)

install(DIRECTORY include/argand TYPE INCLUDE)
install(TARGETS argand EXPORT argand-targets)
install(EXPORT argand-targets NAMESPACE argand:: DESTINATION ${config_dir})
install(FILES cmake/argand-config.cmake cmake/toolkit.cmake ${PROJECT_BINARY_DIR}/argand-config-version.cmake
        DESTINATION ${config_dir})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_FILE_NAME argand-${PROJECT_VERSION})
  include(CPack)
endif()
