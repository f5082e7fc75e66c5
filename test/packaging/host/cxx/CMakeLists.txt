enable_language(CXX)
set(CMAKE_CXX_STANDARD 20)

add_executable(first_resize ${EXAMPLES}/first_resize.cpp)

find_package(OpenCL REQUIRED)
add_executable(other_clhpp other_clhpp.cpp)
target_link_libraries(other_clhpp PRIVATE OpenCL::OpenCL)
