add_library(tintwarp-test-program STATIC program.cpp)
target_link_libraries(tintwarp-test-program PUBLIC tintwarp-test-support)

tintwarp_add_test(record-test record_test.cpp)
target_link_libraries(record-test PRIVATE tintwarp-test-program)
add_dependencies(record-test tintwarp-record)

tintwarp_add_test(reference-test reference_test.cpp)
target_link_libraries(reference-test PRIVATE tintwarp-test-program)
add_dependencies(reference-test settings-reference)
