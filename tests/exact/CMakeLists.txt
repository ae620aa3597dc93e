argand_test(exact_tests LIBRARIES OpenMP::OpenMP_CXX SOURCES sums.cu forms.cu host.cpp)
