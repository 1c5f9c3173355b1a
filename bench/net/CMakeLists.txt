# The duel is linked in as a shipped game is, so that only the features that it calls join each tick.
set(duel ${PROJECT_SOURCE_DIR}/examples/duel)
set(made ${CMAKE_CURRENT_BINARY_DIR}/duel)
add_custom_command(OUTPUT ${made}/entry.c COMMAND minnow ship source ${duel} -o ${made} DEPENDS minnow ${duel}/game.c)
add_library(bench_duel OBJECT ${duel}/game.c ${made}/entry.c)
set_target_properties(bench_duel PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(bench_duel PRIVATE ${made} ${PROJECT_SOURCE_DIR}/src)
target_compile_definitions(bench_duel PRIVATE main=unused_main)
target_compile_options(bench_duel PRIVATE -O2 -ffunction-sections ${minnow_game_flags})
target_link_libraries(bench_duel PRIVATE minnow_headers)

add_executable(bench_rollback rollback.c ${PROJECT_SOURCE_DIR}/tests/support/match.c)
target_link_libraries(bench_rollback PRIVATE bench_duel minnow_tool "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_null>")
target_link_options(bench_rollback PRIVATE LINKER:--gc-sections)

add_executable(bench_relay_load relay_load.c)
target_link_libraries(bench_relay_load PRIVATE minnow_tool)
