# Tests of what the compilers make of the headers.
set(by_host ${CMAKE_CXX_COMPILER} -std=c++17 -fsyntax-only -x c++ -I${PROJECT_SOURCE_DIR}/include
            -I${CUDAToolkit_TARGET_DIR}/include -I${CUDAToolkit_TARGET_DIR}/include/cccl)
set(by_nvcc ${CMAKE_CUDA_COMPILER} -std=c++17 --extended-lambda -ptx -o /dev/null -I${PROJECT_SOURCE_DIR}/include)

function(refused compiler group case message)
  add_test(NAME "does not compile: ${case}"
           COMMAND ${${compiler}} -D${group} -D${case} ${CMAKE_CURRENT_SOURCE_DIR}/refused.cu)
  set_tests_properties("does not compile: ${case}" PROPERTIES PASS_REGULAR_EXPRESSION "error[^\n]*${message}")
endfunction()

refused(by_nvcc OPERATORS FOREIGN_OPERATOR_FIRST "more than one operator")
refused(by_host OPERATORS FOREIGN_OPERATOR_LAST "ambiguous")
refused(by_host SCALAR LONG_DOUBLE "long double is not supported")
refused(by_host SCALAR COMPLEX_LONG_DOUBLE "long double is not supported")
refused(by_host SCALAR COMPLEX_TO_REAL "does not convert to a real")
refused(by_host SCALAR OTHER_PRECISION "cannot change the precision")
refused(by_host SCALAR OTHER_LAYOUT "cannot change the layout")
refused(by_host SCALAR THRUST_PRODUCT "ambiguous")
refused(by_host SCALAR THRUST_COMPARISON "(ambiguous|deleted)")
refused(by_host ALGORITHMS NO_POLICY "a raw pointer does not say where its memory is")
refused(by_host ALGORITHMS HOST_COMPILER "must be compiled by nvcc")
refused(by_host ALGORITHMS HOST_POLICY "a host policy cannot reach")
refused(by_host ALGORITHMS COMPLEX_COEFFICIENT "a complex coefficient needs a complex array")
refused(by_host ALGORITHMS NARROW_INDEX "written as an int64_t")
refused(by_host ALGORITHMS REALS_INTO_INTEGERS "needs integer values")
refused(by_host ALGORITHMS EXACT_PRODUCT "argand: [^\n]*exact")
refused(by_nvcc ALGORITHMS HOST_FUNCTOR "calling a __host__ function")
refused(by_nvcc ALGORITHMS HOST_OPERATOR "calling a __host__ function")
refused(by_nvcc ALGORITHMS FUNCTION_POINTER "a function pointer cannot be called on the device")
refused(by_nvcc ALGORITHMS HIDDEN_RESULT "give it a trailing return type")

add_library(ptx_subjects OBJECT scalar_cost.cu library_kernels.cu other_kernels.cu)
target_link_libraries(ptx_subjects PRIVATE argand_development)
set_target_properties(ptx_subjects PROPERTIES CUDA_PTX_COMPILATION ON CUDA_ARCHITECTURES 90-virtual)

argand_test(ptx_tests SOURCES ptx.cpp)
add_dependencies(ptx_tests ptx_subjects)
target_compile_definitions(ptx_tests PRIVATE PTX_FILES="$<JOIN:$<TARGET_OBJECTS:ptx_subjects>,\"$<COMMA>\">")
