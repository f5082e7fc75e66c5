clresample_add_tests(tensor clresample_harness clresample::clresample)
clresample_add_capped_tests(tensor "sizes that overflow*")
