argand_test(exact_tests LIBRARIES OpenMP::OpenMP_CXX SOURCES sums.cu forms.cu host.cpp)

# Exact sums must survive the flag that flushes subnormal floats.
set_source_files_properties(sums.cu PROPERTIES COMPILE_OPTIONS --use_fast_math)
