# The programs that the sprites and lines benchmarks share.
pkg_check_modules(allegro_drawing REQUIRED IMPORTED_TARGET allegro-5 allegro_image-5 allegro_primitives-5)
foreach(name minnow sdl allegro)
    add_executable(bench_drawing_${name} ${name}.c scene.c)
    target_link_libraries(bench_drawing_${name} PRIVATE minnow_tool)
endforeach()
target_link_libraries(bench_drawing_minnow PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_sdl>")
target_link_libraries(bench_drawing_allegro PRIVATE PkgConfig::allegro_drawing)
# The bake finds its resources beside the program.
set_target_properties(bench_drawing_minnow PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
