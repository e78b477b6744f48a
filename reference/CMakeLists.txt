add_library(gauge_reference STATIC bound.c dot.c operand.c scalar.c sddmm.c)
target_link_libraries(gauge_reference PUBLIC gauge_formats)
# Comparisons vectorise only if they need not raise floating-point flags. Results do not change.
set_source_files_properties(dot.c scalar.c PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
