# The build tree already has the installed shape, and paths relative to itself.
install(TARGETS sparsegauge DESTINATION bin)
install(TARGETS worker DESTINATION libexec)
install(DIRECTORY ${SG_PLUGIN_DIR} DESTINATION lib USE_SOURCE_PERMISSIONS)
install(DIRECTORY ${SG_DATA_DIR} DESTINATION share)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/sparsegauge DESTINATION include)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/scripts/nightly ${PROJECT_SOURCE_DIR}/scripts/slurm
  DESTINATION share/sparsegauge/scripts USE_SOURCE_PERMISSIONS)
install(FILES completion.bash DESTINATION share/bash-completion/completions RENAME sparsegauge)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/LICENSE
  DESTINATION share/doc/sparsegauge)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs ${PROJECT_SOURCE_DIR}/examples
  DESTINATION share/doc/sparsegauge)

add_custom_command(OUTPUT sparsegauge.1
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/man-page $<TARGET_FILE:sparsegauge> > sparsegauge.1
  DEPENDS sparsegauge man-page)
add_custom_target(man_page ALL DEPENDS sparsegauge.1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/sparsegauge.1 DESTINATION share/man/man1)

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_CONTACT "The sparsegauge project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Conformance and benchmark suite for GPU sparse libraries")
set(CPACK_PACKAGE_DESCRIPTION "Checks the statuses, numbers and speed of SDDMM.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)

# Only what the program and the worker need. The GPU libraries of the plug-ins stay optional, which
# CPack's own search would not allow.
find_program(SG_DPKG_QUERY dpkg-query)
set(depends libc6 libgomp1 libstdc++6 zlib1g)
foreach(library IN ITEMS archive benchmark csv curl)
  find_library(SG_${library}_FILE ${library})
  if(SG_DPKG_QUERY AND SG_${library}_FILE)
    file(REAL_PATH ${SG_${library}_FILE} file)
    execute_process(COMMAND ${SG_DPKG_QUERY} --search ${file} OUTPUT_VARIABLE owner ERROR_QUIET)
    string(REGEX MATCH "^[^:]+" package "${owner}")
    list(APPEND depends ${package})
  endif()
endforeach()
list(JOIN depends ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
include(CPack)
