add_executable(bench_mixer mixer.c)
target_compile_definitions(bench_mixer PRIVATE _GNU_SOURCE)
target_link_libraries(bench_mixer PRIVATE
    minnow_internal "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_null>" SDL3::SDL3)
