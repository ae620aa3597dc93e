# How the project's own programs are compiled. None of this reaches a consumer.
option(ARGAND_WARNINGS_AS_ERRORS "Fail on a compiler warning" OFF)

if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
  set(choose_architecture ON)
endif()
if(NOT CMAKE_CUDA_COMPILER AND NOT DEFINED ENV{CUDACXX})
  # The toolkit's installer does not put nvcc on the PATH.
  find_program(CMAKE_CUDA_COMPILER nvcc PATHS /usr/local/cuda/bin REQUIRED)
endif()
enable_language(CUDA)
find_package(CUDAToolkit REQUIRED)
if(choose_architecture)
  # `native` is an error without a GPU.
  set(architecture 90)
  if(CMAKE_CUDA_ARCHITECTURES_NATIVE MATCHES "^[0-9]")
    set(architecture ${CMAKE_CUDA_ARCHITECTURES_NATIVE})
  endif()
  set(CMAKE_CUDA_ARCHITECTURES ${architecture} CACHE STRING "CUDA architectures" FORCE)
endif()

if(NOT CMAKE_CXX_STANDARD)
  set(CMAKE_CXX_STANDARD 17)
endif()
set(CMAKE_CUDA_STANDARD ${CMAKE_CXX_STANDARD})
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CUDA_EXTENSIONS OFF)

# Link to this for argand with the project's warnings.
add_library(argand_development INTERFACE)
target_link_libraries(argand_development INTERFACE argand::argand)
target_compile_options(argand_development INTERFACE
  $<$<COMPILE_LANGUAGE:CXX>:-Wall -Wextra -Wshadow -Wconversion -Wpedantic>
  $<$<COMPILE_LANGUAGE:CUDA>:--extended-lambda -Xcompiler=-Wall,-Wextra>)
if(ARGAND_WARNINGS_AS_ERRORS)
  target_compile_options(argand_development INTERFACE
    $<$<COMPILE_LANGUAGE:CXX>:-Werror> $<$<COMPILE_LANGUAGE:CUDA>:-Werror=all-warnings -Xcompiler=-Werror>)
endif()

# For programs that compile kernels at run time.
add_library(argand_nvrtc INTERFACE)
target_link_libraries(argand_nvrtc INTERFACE CUDA::nvrtc CUDA::cudart_static)
target_compile_definitions(argand_nvrtc INTERFACE ARGAND_INCLUDE="${PROJECT_SOURCE_DIR}/include"
                                                  TOOLKIT_INCLUDE="${CUDAToolkit_TARGET_DIR}/include")

# What the demo prints: the sequence, its first square, and the sum of the squares.
set(demo_output "\\(0,0.1\\) \\(0.2,0.3\\) \\(0.4,0.5\\) ... \\(6.2,6.3\\).*\\(-0.01,0\\).*\\(-20.16,853.12\\)")

# Does nothing without micromamba, or if the package is there already.
function(argand_install_from_conda package prefix)
  find_program(ARGAND_MICROMAMBA micromamba)
  if(ARGAND_MICROMAMBA AND NOT EXISTS ${prefix}/include)
    message(STATUS "Installing ${package} into ${prefix}")
    execute_process(COMMAND ${ARGAND_MICROMAMBA} create --yes --quiet --no-deps --prefix ${prefix} --override-channels
                            --channel conda-forge ${package})
  endif()
endfunction()

# Finds a package: an installed copy, else conda-forge's in the build folder, else a pinned download.
function(argand_require name version)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "CONDA;REPOSITORY;TAG" "")
  set(prefix ${PROJECT_BINARY_DIR}/_deps/${name}-conda)
  find_package(${name} ${version} CONFIG QUIET GLOBAL PATHS ${prefix})
  if(NOT ${name}_FOUND)
    argand_install_from_conda(${arg_CONDA} ${prefix})
    find_package(${name} ${version} CONFIG QUIET GLOBAL PATHS ${prefix})
  endif()
  if(${name}_FOUND)
    set(${name}_MODULES ${${name}_DIR} PARENT_SCOPE)
    return()
  endif()
  include(FetchContent)
  FetchContent_Declare(${name} GIT_REPOSITORY ${arg_REPOSITORY} GIT_TAG ${arg_TAG} GIT_SHALLOW ON SYSTEM)
  FetchContent_MakeAvailable(${name})
  string(TOLOWER ${name} lower)
  set(${name}_MODULES ${${lower}_SOURCE_DIR}/extras PARENT_SCOPE)
endfunction()
