cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

include(FetchContent)
FetchContent_Declare(brazier GIT_REPOSITORY "${BRAZIER_URL}" GIT_TAG main)
FetchContent_MakeAvailable(brazier)

add_executable(game ../hello_fire.cpp)
target_link_libraries(game PRIVATE brazier::brazier)
