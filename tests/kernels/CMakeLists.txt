set(example_sources array.c example.c sparse.c test_values.c)

find_package(Threads REQUIRED)
sg_add_test(kernels_status SOURCES test_status.c trace.c LIBRARIES sg_sddmm Threads::Threads)
sg_add_test(kernels_host SOURCES ${example_sources} memory_host.c LIBRARIES sg_sddmm)
sg_add_test(kernels_page_end SOURCES page_end.c LIBRARIES sg_sddmm)
if(SG_HAVE_CUDA)
  find_package(CUDAToolkit REQUIRED)
  sg_add_test(kernels_gpu SOURCES ${example_sources} memory_cuda.c
    LIBRARIES sg_sddmm CUDA::cudart_static)
  string(FIND "${CMAKE_CUDA_ARCHITECTURES}" 90a place_of_90a)
  target_compile_definitions(test_kernels_gpu PRIVATE BUILT_FOR_90A=$<NOT:$<EQUAL:${place_of_90a},-1>>)
endif()
