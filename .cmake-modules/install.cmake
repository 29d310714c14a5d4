# Source only, so the layout is the same everywhere and the installed folder can be moved.
set_target_properties(wits_deterministic PROPERTIES EXPORT_NAME deterministic)
set_target_properties(wits_compiled PROPERTIES EXPORT_NAME compiled)
install(TARGETS wits wits_deterministic wits_compiled EXPORT wits-targets
        INCLUDES DESTINATION include)
install(EXPORT wits-targets NAMESPACE wits:: DESTINATION share/cmake/wits)
install(DIRECTORY include/wits DESTINATION include)
install(DIRECTORY examples/agents DESTINATION share/wits/examples)
install(FILES LICENSE README.md DESTINATION share/doc/wits)
install(DIRECTORY docs DESTINATION share/doc/wits)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(wits-config-version.cmake
                                 COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES .cmake-modules/wits-config.cmake .cmake-modules/wits-host.cmake
              ${PROJECT_BINARY_DIR}/wits-config-version.cmake
        DESTINATION share/cmake/wits)

configure_file(.cmake-modules/wits.pc.in wits.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/wits.pc DESTINATION share/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ ZIP)
    set(CPACK_PACKAGE_FILE_NAME wits-${PROJECT_VERSION})
    include(CPack)
endif()
