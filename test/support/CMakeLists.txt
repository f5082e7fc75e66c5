# The harness. It reports faults as text and needs no test framework.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
add_library(clresample_harness STATIC ${sources})
clresample_target_defaults(clresample_harness)
target_include_directories(clresample_harness PUBLIC ..)
target_link_libraries(clresample_harness PUBLIC clresample_reference PRIVATE clresample_platform)
