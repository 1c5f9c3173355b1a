# What `minnow ship` and the development server add to the tool.
pkg_check_modules(serve_libraries REQUIRED IMPORTED_TARGET libwebsockets libcrypto)
target_link_libraries(minnow_tool PUBLIC PkgConfig::serve_libraries)

file(GLOB target_sources CONFIGURE_DEPENDS tool/ship/targets/*.c)
target_sources(minnow_tool PRIVATE ${target_sources})
minnow_add_table(minnow_tool target tool/ship/ship.h "${target_sources}")

# Another target's compiler does not see this system's headers, so the runtime's few lie among the resources.
find_path(MINNOW_STB_FOLDER stb_truetype.h PATH_SUFFIXES stb REQUIRED)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/minnow/third_party)
file(CREATE_LINK ${MINNOW_STB_FOLDER} ${PROJECT_BINARY_DIR}/share/minnow/third_party/stb SYMBOLIC)
