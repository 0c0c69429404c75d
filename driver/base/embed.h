/* Puts a file of the source tree into the program, as a NUL-terminated string. The Makefile tracks the dependency. */
#pragma once

#define EMBED(symbol, path)                                                                                            \
    __asm__(".pushsection .rodata\n.globl " #symbol "\n" #symbol ":\n.incbin \"" path "\"\n.byte 0\n.popsection");     \
    extern const char symbol[] /* NOLINT(bugprone-macro-parentheses) */
