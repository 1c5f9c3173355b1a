add_executable(bench_rewind rewind.c)
target_link_libraries(bench_rewind PRIVATE minnow_tool "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_null>")
