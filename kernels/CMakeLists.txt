cmake_minimum_required(VERSION 3.25)

file(STRINGS include/sg_sddmm.h sg_version REGEX "^#define SG_VERSION_")
list(TRANSFORM sg_version REPLACE "[^0-9]" "")
list(JOIN sg_version . sg_version)
project(sg_sddmm VERSION ${sg_version} LANGUAGES C CXX)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  add_compile_options("$<$<COMPILE_LANGUAGE:C>:-Wall;-Wextra;-Wshadow>")
endif()

include(GNUInstallDirs)
include(cmake/SgCuda.cmake)
include(cmake/SgHip.cmake)
find_package(OpenMP REQUIRED COMPONENTS C)

# Everything but the GPU engine.
add_library(sg_sddmm_common OBJECT
  src/api/check.c src/api/dnmat.c src/api/handle.c src/api/normalize.c src/api/objects.c
  src/api/report.c src/api/spmat.c src/api/stages.c src/api/validate.c
  src/host/engine.c src/host/update.c src/packing.c src/plan.c src/problem.c src/workspace.c)
target_include_directories(sg_sddmm_common PUBLIC include src)
target_link_libraries(sg_sddmm_common PUBLIC OpenMP::OpenMP_C)

# The GPU engine's sources that CUDA and HIP share.
set(SG_GPU_C_SOURCES src/gpu/engine.c)
set(SG_GPU_PORTABLE_SOURCES
  src/gpu/device.cu src/gpu/gather.cu src/gpu/gather_list.cu src/gpu/list.cu src/gpu/pack.cu)

# sg_add_library(NAME): libsg_NAME, also known as sg::NAME, still without its GPU engine.
function(sg_add_library name)
  set(exports ${PROJECT_SOURCE_DIR}/cmake/exports.map)
  add_library(sg_${name} SHARED)
  add_library(sg::${name} ALIAS sg_${name})
  target_include_directories(sg_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(sg_${name} PRIVATE sg_sddmm_common)
  target_link_options(sg_${name} PRIVATE LINKER:--version-script=${exports})
  set_target_properties(sg_${name} PROPERTIES
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR} EXPORT_NAME ${name}
    PUBLIC_HEADER include/sg_sddmm.h LINK_DEPENDS ${exports})
  set_target_properties(sg_${name} sg_sddmm_common PROPERTIES
    C_STANDARD 11 C_EXTENSIONS OFF C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  install(TARGETS sg_${name} EXPORT sg_sddmm)
endfunction()

sg_add_library(sddmm)
if(SG_HAVE_CUDA)
  target_sources(sg_sddmm PRIVATE ${SG_GPU_C_SOURCES} ${SG_GPU_PORTABLE_SOURCES}
    src/cuda/build.cu src/cuda/cluster.cu src/cuda/copies.cu src/cuda/cost.c src/cuda/dense.cu
    src/cuda/planner.c src/cuda/split.cu src/cuda/steps.cu src/cuda/strips.cu src/cuda/survey.cu)
  target_compile_definitions(sg_sddmm PRIVATE SG_CUDA_PLANNER)
  target_link_libraries(sg_sddmm PRIVATE m)
  target_compile_options(sg_sddmm PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:-Xcompiler=-Wall,-Wextra>")
  set_target_properties(sg_sddmm PROPERTIES
    CUDA_STANDARD 17 CUDA_VISIBILITY_PRESET hidden CUDA_RUNTIME_LIBRARY Static)
else()
  target_sources(sg_sddmm PRIVATE src/gpu/absent.c)
endif()

if(SG_HAVE_HIP AND SG_HIP_KERNELS)
  sg_add_library(sddmm_hip)
  target_sources(sg_sddmm_hip PRIVATE ${SG_GPU_C_SOURCES})
  sg_hip_sources(sg_sddmm_hip ${SG_GPU_PORTABLE_SOURCES})
endif()

install(EXPORT sg_sddmm NAMESPACE sg:: FILE sg_sddmm-config.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/sg_sddmm)

include(CMakePackageConfigHelpers)
write_basic_package_version_file(sg_sddmm-config-version.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/sg_sddmm-config-version.cmake
  DESTINATION ${CMAKE_INSTALL_LIBDIR}/cmake/sg_sddmm)

# Relative to the file itself, so that the installed tree can be moved.
file(RELATIVE_PATH sg_include_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
  ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/sg_sddmm.pc.in sg_sddmm.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/sg_sddmm.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
