add_executable(hello_fire hello_fire.cpp)
target_link_libraries(hello_fire PRIVATE brazier::brazier)
brazier_check(hello_fire)
