tintwarp_add_test(record-test record_test.cpp program.cpp)
add_dependencies(record-test tintwarp-record)
