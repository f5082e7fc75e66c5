clresample_add_tests(sampling clresample_objects)
clresample_add_capped_tests(sampling "limits are refused*")
