clresample_add_tests(tune clresample_objects)
# These race kernels, which a busy machine can upset.
set_tests_properties(tune PROPERTIES RUN_SERIAL ON)
