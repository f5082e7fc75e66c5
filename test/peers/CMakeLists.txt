# The peer tests run through ./run, not CTest: they need the real frameworks.
add_library(peers_tables MODULE EXCLUDE_FROM_ALL tables.cpp)
clresample_target_defaults(peers_tables)
target_link_libraries(peers_tables PRIVATE clresample_objects)
