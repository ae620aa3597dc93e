argand_test(scalar_tests SOURCES traits.cpp casts.cpp complex.cpp arithmetic.cpp io.cpp)
argand_test(kernel_tests SOURCES kernels.cu)
argand_test(nvrtc_tests SOURCES nvrtc.cpp LIBRARIES argand_nvrtc)

# The same arithmetic where the host compiler fuses multiplies and adds as it likes.
argand_test(fused_tests SOURCES arithmetic.cpp)
target_compile_options(fused_tests PRIVATE -march=native -ffp-contract=fast)
target_compile_definitions(fused_tests PRIVATE BUILD_NAME=" with fusing")
