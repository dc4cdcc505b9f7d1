tintwarp_add_test(record-test record_test.cpp)
add_dependencies(record-test tintwarp-record)

tintwarp_add_test(reference-test reference_test.cpp)
add_dependencies(reference-test settings-reference)
