# A test backend wraps the real one, whose table is renamed so that the wrapper's is the one found.
function(sg_add_test_backend name platform target)
  sg_add_plugin(${name} ${PROJECT_SOURCE_DIR}/harness/backends/sg.c ${ARGN})
  target_compile_definitions(${name} PRIVATE sparsegauge_backend=sound_backend
    sparsegauge_device=sound_device sparsegauge_path=sound_path
    BACKEND_NAME="sound" BACKEND_PLATFORM="${platform}" BACKEND_TARGET=${target})
  target_link_libraries(${name} PRIVATE gauge_reference sg_sddmm)
  set_target_properties(${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
endfunction()

sg_add_test_backend(faulty host sg_target_host faulty.c naive.c
  ${PROJECT_SOURCE_DIR}/harness/devices/host.c)
set_source_files_properties(naive.c PROPERTIES COMPILE_OPTIONS -frounding-math)
sg_add_test_backend(simulated simulated sg_target_host simulated.c
  ${PROJECT_SOURCE_DIR}/harness/devices/host.c)

# sg_add_stand_in(FILE SOURCE): a vendor's library, for tests that put its folder on the path.
function(sg_add_stand_in file source)
  add_library(${file} MODULE ${source})
  target_include_directories(${file} PRIVATE ${PROJECT_SOURCE_DIR})
  set_target_properties(${file} PROPERTIES PREFIX "" SUFFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/stand-ins)
endfunction()

sg_add_stand_in(libnvidia-ml.so.1 nvml.c)
sg_add_stand_in(companion.so companion.c)
if(TARGET sensors-rocm_smi)
  sg_add_stand_in(rocm_smi.so rocm_smi.c)
  target_include_directories(rocm_smi.so SYSTEM PRIVATE ${SG_rocm_smi_INCLUDE_DIR})
endif()

if(SG_HAVE_CUDA)
  sg_add_test_backend(slowed cuda sg_target_gpu slowed.c slowed_delay.cu)
  sg_add_test_backend(overrun cuda sg_target_gpu overrun.c)
endif()
