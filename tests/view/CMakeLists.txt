argand_test(view_tests SOURCES chains.cu outputs.cu algorithms.cu misuse.cu)
