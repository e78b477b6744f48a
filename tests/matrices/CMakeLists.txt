find_package(LibArchive REQUIRED)
find_package(Threads REQUIRED)

add_library(matrix_test_support STATIC canonical.c loading.c server.c)
target_link_libraries(matrix_test_support
  PUBLIC test_support gauge_formats PRIVATE LibArchive::LibArchive Threads::Threads)

foreach(name cases commands damage decimal download formats generators inputs mmio properties smtx)
  sg_add_test(matrices_${name} SOURCES ${name}.c LIBRARIES matrix_test_support)
endforeach()
target_link_libraries(test_matrices_download PRIVATE gauge_download)
