# The oracle of the tests and the tools. It sees the public structs and nothing else of the library.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(clresample_reference STATIC ${sources})
clresample_target_defaults(clresample_reference)
target_include_directories(clresample_reference PUBLIC .. ${PROJECT_SOURCE_DIR}/include)
find_package(OpenCL REQUIRED)
target_link_libraries(clresample_reference PUBLIC OpenCL::OpenCL)
