find_package(benchmark REQUIRED)

add_library(gauge_protocol STATIC companions.c health.c protocol.c shared_matrix.c stopwatch.c)
target_link_libraries(gauge_protocol PUBLIC gauge_suites)

add_library(gauge_harness STATIC attendance.c burn.c interrupt.c ledger.c plan.c pool.c process.c progress.c
  repro.c resume.c retime.c roster.c run.c run_facts.c task_record.c)
target_link_libraries(gauge_harness PUBLIC gauge_protocol)

add_executable(worker worker/bench.c worker/calls.c worker/errand.c worker/execute.c worker/float_mode.c worker/main.c worker/soname.c
  worker/numerics_trial.c worker/placement.c worker/soak.c worker/status_trial.c worker/timing.c
  worker/timing_shim.cpp worker/watch.c)
target_link_libraries(worker PRIVATE gauge_protocol benchmark::benchmark ${CMAKE_DL_LIBS})
set_target_properties(worker PROPERTIES OUTPUT_NAME sparsegauge-worker
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/libexec)

# sg_add_plugin(NAME source...): NAME.so, which sees backend.h and exports only its table.
function(sg_add_plugin name)
  add_library(${name} MODULE ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/include)
  target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
  set_target_properties(${name} PROPERTIES PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${SG_PLUGIN_DIR}
    C_VISIBILITY_PRESET hidden CUDA_VISIBILITY_PRESET hidden)
endfunction()

# sg_add_own_backend(NAME PLATFORM TARGET LIBRARY): a build of libsg_sddmm as a backend.
function(sg_add_own_backend name platform target library)
  sg_add_plugin(backend-${name} backends/sg.c)
  target_compile_definitions(backend-${name} PRIVATE
    BACKEND_NAME="${name}" BACKEND_PLATFORM="${platform}" BACKEND_TARGET=${target})
  target_link_libraries(backend-${name} PRIVATE ${library})
endfunction()

sg_add_plugin(device-host devices/host.c)
target_link_libraries(device-host PRIVATE OpenMP::OpenMP_C)
sg_add_own_backend(cpu host sg_target_host sg_sddmm)

if(SG_HAVE_CUDA)
  # The shared runtime, so that it sees the launch errors of a backend that links it too.
  sg_add_plugin(device-cuda devices/gpu.c devices/gpu_kernels.cu devices/nvidia.c)
  target_include_directories(device-cuda PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(device-cuda PRIVATE CUDA::cudart OpenMP::OpenMP_C ${CMAKE_DL_LIBS})
  set_target_properties(device-cuda PROPERTIES CUDA_RUNTIME_LIBRARY Shared)

  sg_add_own_backend(sg cuda sg_target_gpu sg_sddmm)
  sg_add_plugin(backend-cusparse backends/cusparse.c)
  target_link_libraries(backend-cusparse PRIVATE CUDA::cusparse)
endif()

if(SG_HAVE_HIP)
  sg_add_plugin(device-hip devices/gpu.c devices/amd.c)
  target_include_directories(device-hip PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(device-hip PRIVATE OpenMP::OpenMP_C)
  sg_hip_sources(device-hip devices/gpu_kernels.cu)

  if(SG_HIP_KERNELS)
    sg_add_own_backend(sg-hip hip sg_target_gpu sg_sddmm_hip)
  endif()
  foreach(name rocsparse hipsparse)
    find_path(SG_${name}_INCLUDE_DIR ${name}/${name}.h HINTS ${SG_ROCM_ROOT}/include)
    find_library(SG_${name}_LIBRARY ${name} HINTS ${SG_ROCM_ROOT}/lib)
    if(SG_${name}_INCLUDE_DIR AND SG_${name}_LIBRARY)
      sg_add_plugin(backend-${name} backends/${name}.c)
      target_include_directories(backend-${name} SYSTEM PRIVATE ${SG_${name}_INCLUDE_DIR})
      target_link_libraries(backend-${name} PRIVATE sg_hip_runtime ${SG_${name}_LIBRARY})
      # ROCm 5's rocsparse.h has an attribute in double brackets.
      set_target_properties(backend-${name} PROPERTIES C_STANDARD 23)
    else()
      message(STATUS "The ${name} backend is left out: its header or library is missing")
    endif()
  endforeach()
endif()

# The program starts or loads all of these, so building it builds them.
get_directory_property(parts BUILDSYSTEM_TARGETS)
add_custom_target(gauge_parts)
add_dependencies(gauge_parts ${parts})

add_subdirectory(sensors)
