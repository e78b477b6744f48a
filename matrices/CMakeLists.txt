add_library(gauge_matrices STATIC
  assemble.c collection.c decimal.c entries.c file_name.c generator.c input.c lines.c matrix.c
  matrix_file.c mmio.c mmio_entries.c mmio_plain.c mmio_write.c patterns.c set.c smtx.c sort.c storage.c
  thumbnail.c)
target_link_libraries(gauge_matrices PUBLIC gauge_core OpenMP::OpenMP_C)

# Apart from the rest, so that worker processes do not load libcurl.
find_package(CURL REQUIRED)
add_library(gauge_download STATIC download.c)
target_link_libraries(gauge_download PUBLIC gauge_matrices PRIVATE CURL::libcurl)

file(GLOB sets CONFIGURE_DEPENDS sets/*.list)
sg_add_data(sets ${sets})
