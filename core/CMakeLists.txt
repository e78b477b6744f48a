find_package(LibArchive REQUIRED)
find_package(ZLIB REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)

add_library(gauge_core STATIC condition.c csv_cut.c csv_file.c error.c fields.c memory.c paths.c record.c
  run_folder.c run_folder_reopen.c run_reader.c shard.c shell.c source.c statistics.c status_codes.c text_file.c text_set.c
  unpacker.c version.c
  ${CMAKE_CURRENT_BINARY_DIR}/build.c)
add_custom_target(gauge_build_facts
  COMMAND ${CMAKE_COMMAND} -DSOURCE=${PROJECT_SOURCE_DIR} -DVERSION=${PROJECT_VERSION}
    -DOUTPUT=${CMAKE_CURRENT_BINARY_DIR}/build.c -P ${CMAKE_CURRENT_SOURCE_DIR}/build.cmake
  BYPRODUCTS build.c)
add_dependencies(gauge_core gauge_build_facts)
target_include_directories(gauge_core PUBLIC ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(gauge_core PUBLIC _GNU_SOURCE)
# Contraction into FMA depends on the processor, and a case must give the same bytes everywhere.
target_compile_options(gauge_core PUBLIC $<$<COMPILE_LANGUAGE:C>:-ffp-contract=off>)
# Or no function that a header declares is inlined in position-independent code.
target_compile_options(gauge_core PUBLIC $<$<COMPILE_LANGUAGE:C>:-fno-semantic-interposition>)
target_link_libraries(gauge_core PRIVATE LibArchive::LibArchive ZLIB::ZLIB ${CSV_LIBRARY} OpenMP::OpenMP_C PUBLIC m)
sg_add_data(. status-codes.csv)
