argand_test(thrust_tests SOURCES elementwise.cu reductions.cu)
