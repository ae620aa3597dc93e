argand_test(segment_tests SOURCES scan_axis.cu ragged.cu by_key.cu)
