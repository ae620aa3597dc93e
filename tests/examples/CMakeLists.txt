argand_test(example_tests SOURCES workloads.cu solver.cu LIBRARIES CUDA::cublas CUDA::cufft)
target_include_directories(example_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples)

add_executable(with_gpu with_gpu.cpp)
target_link_libraries(with_gpu PRIVATE argand_development CUDA::cudart_static)
