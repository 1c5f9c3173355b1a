add_executable(bench_tiles tiles.c sdl.c)
target_link_libraries(bench_tiles PRIVATE minnow_tool "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_sdl>")
# The bake finds its resources beside the program.
set_target_properties(bench_tiles PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
