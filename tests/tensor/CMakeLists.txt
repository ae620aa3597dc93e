argand_test(tensor_tests SOURCES axis.cu broadcast.cu kron.cu kron_dtype.cu scatter.cu)
argand_test(out_of_memory_tests SOURCES out_of_memory.cpp)
