// Puts the compiled kernels into the program as tintwarpFatbin.
asm(".pushsection .rodata\n"
    ".balign 16\n"
    ".globl tintwarpFatbin\n"
    ".hidden tintwarpFatbin\n"
    "tintwarpFatbin:\n"
    ".incbin \"" TINTWARP_FATBIN "\"\n"
    ".popsection");
