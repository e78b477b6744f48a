add_library(gauge_suites STATIC axes.c burn_suite.c case.c coverage.c covering.c emit.c numerics_suite.c observation.c
  problem.c rules.c selection.c shrink.c spoils.c status_suite.c template.c values.c verdict.c)
target_link_libraries(gauge_suites PUBLIC gauge_reference)
sg_add_data(. data/contracts.csv data/known.csv data/met.csv data/statuses.csv)
file(GLOB programs CONFIGURE_DEPENDS programs/*.txt)
sg_add_data(programs ${programs})
# As in reference/, so that choices between values vectorise.
set_source_files_properties(values.c PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
