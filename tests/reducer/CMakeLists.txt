argand_test(reducer_tests SOURCES axes.cu statistics.cu tuples.cu exact_sum.cu)
