# `run` builds these outside the checkout. They are listed here for the linter's sake.
file(GLOB examples ${PROJECT_SOURCE_DIR}/docs/examples/*.cpp)
add_library(hosts OBJECT EXCLUDE_FROM_ALL ${examples} host/cxx/other_clhpp.cpp)
set_target_properties(hosts PROPERTIES CXX_STANDARD 17 CXX_EXTENSIONS OFF)
target_include_directories(hosts SYSTEM PRIVATE /usr/include/opencv4)
target_link_libraries(hosts PRIVATE clresample::clresample)
