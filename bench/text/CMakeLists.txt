pkg_check_modules(allegro_text REQUIRED IMPORTED_TARGET allegro-5 allegro_font-5 allegro_image-5 allegro_ttf-5)
add_executable(bench_text_allegro allegro.c)
target_link_libraries(bench_text_allegro PRIVATE PkgConfig::allegro_text)
