cmake_minimum_required(VERSION 3.25)
project(game LANGUAGES CXX)

find_package(brazier REQUIRED)

add_executable(game ../hello_fire.cpp)
target_link_libraries(game PRIVATE brazier::brazier)
