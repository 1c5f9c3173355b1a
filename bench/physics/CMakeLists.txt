enable_language(CXX)

# Chipmunk with its own release flags, and in floats, which is its fastest.
find_path(MINNOW_CHIPMUNK_SOURCE src/cpSpace.c
    PATHS $ENV{XDG_CACHE_HOME}/minnow/chipmunk $ENV{HOME}/.cache/minnow/chipmunk)
if(NOT MINNOW_CHIPMUNK_SOURCE)
    return() # `./dev bench` fetches it.
endif()
file(GLOB chipmunk_sources ${MINNOW_CHIPMUNK_SOURCE}/src/*.c)
list(FILTER chipmunk_sources EXCLUDE REGEX Hasty)
add_library(chipmunk STATIC ${chipmunk_sources})
target_include_directories(chipmunk SYSTEM PUBLIC ${MINNOW_CHIPMUNK_SOURCE}/include)
target_compile_definitions(chipmunk PUBLIC CP_USE_DOUBLES=0)
target_compile_options(chipmunk PRIVATE -ffast-math -w)

add_library(physics_scene OBJECT scene.c)
foreach(source minnow.c chipmunk.c box2d.cpp)
    cmake_path(GET source STEM engine)
    add_executable(physics_${engine} ${source})
    target_link_libraries(physics_${engine} PRIVATE physics_scene m)
endforeach()
target_link_libraries(physics_minnow PRIVATE "$<LINK_LIBRARY:WHOLE_ARCHIVE,minnow_null>")
target_link_libraries(physics_chipmunk PRIVATE chipmunk)
target_link_libraries(physics_box2d PRIVATE box2d)
