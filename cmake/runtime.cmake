# The runtime, and one library a port. A program links the runtime and exactly one port.
file(GLOB runtime_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(minnow_runtime STATIC ${runtime_sources})
target_link_libraries(minnow_runtime PUBLIC minnow_headers m PRIVATE minnow_internal)

foreach(port sdl null)
    file(GLOB port_sources CONFIGURE_DEPENDS src/platform/${port}/*.c)
    add_library(minnow_${port} STATIC ${port_sources})
    target_link_libraries(minnow_${port} PUBLIC minnow_runtime PRIVATE minnow_internal)
endforeach()
target_link_libraries(minnow_sdl PUBLIC SDL3::SDL3)
