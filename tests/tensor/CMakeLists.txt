argand_test(tensor_tests SOURCES axis.cu broadcast.cu kron.cu kron_dtype.cu scatter.cu)
