cmake_minimum_required(VERSION 3.16)
project(quarrel_tests C)
find_package(quarrel 0.1 REQUIRED)
find_package(Threads REQUIRED)

set(CMAKE_C_STANDARD 99)
# A fused multiply-add in the scenario's own arithmetic would change its hash.
add_compile_options(-Wall -Wextra -Wpedantic -Werror -ffp-contract=off)

add_executable(checks checks.c boundary.c effects.c formulas.c level.c shells.c steering.c
  arcade.c changes.c crowds.c storing.c world.c)
target_link_libraries(checks quarrel::quarrel Threads::Threads m)

add_executable(scenario scenario.c)
target_link_libraries(scenario quarrel::static)
