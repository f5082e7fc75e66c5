# The command line and the benchmark, built on the public API alone.
add_subdirectory(bench)
add_subdirectory(cli)
