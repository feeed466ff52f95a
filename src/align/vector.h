/* Compiles one source for plain and for wide vector instructions, and picks at run time. */
#pragma once

/* For the body of a VECTOR_FUNCTION and all that it calls in its loops. */
#define VECTOR_INLINE static inline __attribute__((always_inline))

/* Defines `static void name parameters`, which runs `body arguments`. The compilers' own
 * target_clones would pick before the thread sanitizer has started. */
// NOLINTBEGIN(bugprone-macro-parentheses)
#ifdef __x86_64__
#define VECTOR_FUNCTION(name, body, parameters, arguments)                                         \
    __attribute__((target("avx2"))) static void name##_wide parameters                             \
    {                                                                                              \
        body arguments;                                                                            \
    }                                                                                              \
    static void name parameters                                                                    \
    {                                                                                              \
        if (__builtin_cpu_supports("avx2"))                                                        \
            name##_wide arguments;                                                                 \
        else                                                                                       \
            body arguments;                                                                        \
    }
#else
#define VECTOR_FUNCTION(name, body, parameters, arguments)                                         \
    static void name parameters                                                                    \
    {                                                                                              \
        body arguments;                                                                            \
    }
#endif
// NOLINTEND(bugprone-macro-parentheses)
