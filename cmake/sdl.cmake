# `./dev` puts SDL3 in the user's cache where the system has none.
find_package(SDL3 3.2 CONFIG QUIET PATHS $ENV{XDG_CACHE_HOME}/minnow/sdl3 $ENV{HOME}/.cache/minnow/sdl3)
if(NOT SDL3_FOUND)
    include(FetchContent)
    FetchContent_Declare(SDL3
        GIT_REPOSITORY https://github.com/libsdl-org/SDL.git GIT_TAG release-3.2.10 GIT_SHALLOW ON SYSTEM)
    FetchContent_MakeAvailable(SDL3)
endif()
