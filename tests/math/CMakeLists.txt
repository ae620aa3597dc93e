add_library(math_reference STATIC reference.cpp samples.cpp)
target_link_libraries(math_reference PUBLIC argand_development)

add_library(math_checks STATIC checks.cpp)
target_link_libraries(math_checks PUBLIC math_reference Catch2::Catch2)

argand_test(math_tests SOURCES device.cu host.cpp interface.cpp LIBRARIES math_checks)

# With -mfma the compiler fuses unasked, which must not spoil the exact steps. Only where this machine can run it.
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return __builtin_cpu_supports(\"fma\") ? 0 : 1; }" ARGAND_HOST_HAS_X86_FMA)
if(ARGAND_HOST_HAS_X86_FMA)
  argand_test(math_tests_fma SOURCES host.cpp LIBRARIES math_checks)
  target_compile_options(math_tests_fma PRIVATE -mfma)
endif()
