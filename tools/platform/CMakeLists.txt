# For the tools and the tests. The library's own is in src/platform.
add_library(clresample_platform STATIC signals.cpp $<IF:$<BOOL:${WIN32}>,windows.cpp,posix.cpp>)
clresample_target_defaults(clresample_platform)
target_include_directories(clresample_platform PUBLIC ..)
if(WIN32)
  target_link_libraries(clresample_platform PRIVATE shlwapi)
endif()
