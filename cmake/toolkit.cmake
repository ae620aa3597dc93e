# argand::toolkit gives a host compiler the CUDA and CCCL headers that nvcc finds by itself.
# A project that has already chosen a CCCL keeps it.
find_package(CUDAToolkit 12.2 REQUIRED)

if(NOT TARGET argand::toolkit)
  add_library(argand::toolkit INTERFACE IMPORTED GLOBAL)
  if(TARGET CCCL::CCCL)
    target_link_libraries(argand::toolkit INTERFACE CCCL::CCCL)
  endif()
  foreach(directory IN LISTS CUDAToolkit_INCLUDE_DIRS)
    # From CUDA 13 on, CCCL has a folder of its own.
    if(EXISTS "${directory}/cccl")
      target_include_directories(argand::toolkit INTERFACE "$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:${directory}/cccl>")
    endif()
    target_include_directories(argand::toolkit INTERFACE "$<$<NOT:$<COMPILE_LANGUAGE:CUDA>>:${directory}>")
  endforeach()
endif()
