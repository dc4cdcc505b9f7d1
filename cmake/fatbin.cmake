# Compiles kernels to a fatbin. CMake's CUDA language is not used, because it would link the CUDA runtime.
find_program(TINTWARP_NVCC nvcc HINTS ENV CUDA_PATH PATHS /usr/local/cuda PATH_SUFFIXES bin)
if(NOT TINTWARP_NVCC)
  message(FATAL_ERROR "nvcc was not found. Install the CUDA toolkit 12 or 13, or conda-forge's cuda-nvcc, and put "
                      "nvcc on PATH or name it with -DTINTWARP_NVCC=FILE. scripts/build does this for you.")
endif()

execute_process(COMMAND ${TINTWARP_NVCC} --version OUTPUT_VARIABLE nvcc_banner COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "release ([0-9]+\\.[0-9]+)" nvcc_banner "${nvcc_banner}")
set(nvcc_version ${CMAKE_MATCH_1})
if(nvcc_version VERSION_LESS 12)
  message(FATAL_ERROR "${TINTWARP_NVCC} is CUDA ${nvcc_version}; CUDA 12 or 13 is needed.")
endif()

# nvcc may be a wrapper far from its toolkit, so it is asked where its headers are.
execute_process(COMMAND ${TINTWARP_NVCC} --dryrun -E -x cu /dev/null ERROR_VARIABLE nvcc_steps
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "INCLUDES=\"-I([^\"]+)\"" nvcc_steps "${nvcc_steps}")
find_path(TINTWARP_CUDA_INCLUDE cudaTypedefs.h REQUIRED HINTS ${CMAKE_MATCH_1})

# Code for 8.6 also runs on 8.9. Any newer card compiles the PTX of the first architecture.
set(usual_architectures 75 86 90)
if(nvcc_version VERSION_LESS 13)
  list(PREPEND usual_architectures 61)
endif()
if(nvcc_version VERSION_GREATER_EQUAL 12.8)
  list(APPEND usual_architectures 120)
endif()
set(TINTWARP_CUDA_ARCHITECTURES "${usual_architectures}" CACHE STRING "Compute capabilities to compile for")

function(tintwarp_add_fatbin output source)
  list(GET TINTWARP_CUDA_ARCHITECTURES 0 oldest)
  set(flags -gencode=arch=compute_${oldest},code=compute_${oldest})
  foreach(architecture IN LISTS TINTWARP_CUDA_ARCHITECTURES)
    list(APPEND flags -gencode=arch=compute_${architecture},code=sm_${architecture})
  endforeach()
  # Under _GNU_SOURCE, glibc 2.41 declares functions that clash with CUDA 12's.
  list(APPEND flags -U_GNU_SOURCE -D_DEFAULT_SOURCE)
  if(CMAKE_COMPILE_WARNING_AS_ERROR)
    list(APPEND flags -Werror=all-warnings)
  endif()
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    list(APPEND flags -ccbin=${CMAKE_CXX_COMPILER})
  endif()
  add_custom_command(OUTPUT ${output} DEPENDS ${source} DEPFILE ${output}.d VERBATIM
    COMMAND ${TINTWARP_NVCC} -fatbin -std=c++20 ${flags} --threads=0 -Xfatbin=-compress-all -Wno-deprecated-gpu-targets
            -prec-div=false -prec-sqrt=false -ftz=true -I${PROJECT_SOURCE_DIR} -MD -MF ${output}.d -o ${output} ${source})
endfunction()
