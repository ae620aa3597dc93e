argand_test(thrust_tests SOURCES conversions.cu elementwise.cu reductions.cu)
