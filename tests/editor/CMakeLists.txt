# Hit-testing and drag maths, with no OBS.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
tintwarp_add_test(editor-test ${sources})
target_link_libraries(editor-test PRIVATE tintwarp-editor)
target_compile_options(editor-test PRIVATE -O0)
