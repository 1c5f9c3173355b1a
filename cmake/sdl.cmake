find_package(SDL3 3.2 CONFIG QUIET)
if(NOT SDL3_FOUND)
    include(FetchContent)
    FetchContent_Declare(SDL3
        GIT_REPOSITORY https://github.com/libsdl-org/SDL.git GIT_TAG release-3.2.10 GIT_SHALLOW ON SYSTEM)
    FetchContent_MakeAvailable(SDL3)
endif()
