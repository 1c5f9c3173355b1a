# What any code that touches a game's state needs, to give the same bits on every device. The tool, the
# installed packages and `minnow ship source` all take these two lists from here.
add_library(minnow_headers INTERFACE)
target_include_directories(minnow_headers INTERFACE ${PROJECT_SOURCE_DIR}/include)
set(minnow_exact_flags -ffp-contract=off -fsigned-char -fno-math-errno)
target_compile_options(minnow_headers INTERFACE ${minnow_exact_flags})
# What a game is built with. -Wp reaches past clang 14's driver, and suits gcc too.
set(minnow_game_flags ${minnow_exact_flags} -fwrapv -fno-strict-aliasing -Wp,-ftrivial-auto-var-init=zero)

# What Minnow's own code is built with.
add_library(minnow_internal INTERFACE)
target_link_libraries(minnow_internal INTERFACE minnow_headers)
target_include_directories(minnow_internal INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_compile_options(minnow_internal INTERFACE
    -ffunction-sections -fdata-sections
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes -Wvla -Wundef
    -Wformat=2 -Wwrite-strings -Wimplicit-fallthrough -Wno-overlength-strings -Wno-missing-field-initializers
    $<$<BOOL:${MINNOW_STRICT}>:-Werror>)

if(MINNOW_SANITIZE)
    set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
    target_compile_options(minnow_internal INTERFACE ${sanitizers} -fno-omit-frame-pointer)
    target_link_options(minnow_internal INTERFACE ${sanitizers})
endif()
