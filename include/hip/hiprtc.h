/* Generated from src/abi/hiprtc/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIP_HIPRTC_H
#define ANYROC_HIP_HIPRTC_H

#include <stddef.h>

typedef enum hiprtcResult {
    HIPRTC_SUCCESS = 0,
    HIPRTC_ERROR_OUT_OF_MEMORY = 1,
    HIPRTC_ERROR_PROGRAM_CREATION_FAILURE = 2,
    HIPRTC_ERROR_INVALID_INPUT = 3,
    HIPRTC_ERROR_INVALID_PROGRAM = 4,
    HIPRTC_ERROR_INVALID_OPTION = 5,
    HIPRTC_ERROR_COMPILATION = 6,
    HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE = 7,
    HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION = 8,
    HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION = 9,
    HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID = 10,
    HIPRTC_ERROR_INTERNAL_ERROR = 11,
    HIPRTC_ERROR_LINKING = 100,
} hiprtcResult;

typedef struct _hiprtcProgram _hiprtcProgram;

typedef struct _hiprtcProgram *hiprtcProgram;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Gives 9.0, as every hiprtc does.
 */
enum hiprtcResult hiprtcVersion(int *major, int *minor);

/**
 * Copies a program's source, and the headers that it may include by `header_names`. `name` is for
 * messages, and may be null.
 */
enum hiprtcResult hiprtcCreateProgram(hiprtcProgram *program,
                                             const char *source,
                                             const char *name,
                                             int header_count,
                                             const char *const *headers,
                                             const char *const *header_names);

/**
 * Frees a program, and its lowered names with it.
 */
enum hiprtcResult hiprtcDestroyProgram(hiprtcProgram *program);

/**
 * Asks for a kernel, such as `scale<float>`, or a variable, such as `&table`, before compiling.
 */
enum hiprtcResult hiprtcAddNameExpression(hiprtcProgram program, const char *expression);

/**
 * Compiles for this thread's device, whichever GPU the options name.
 */
enum hiprtcResult hiprtcCompileProgram(hiprtcProgram program,
                                              int option_count,
                                              const char *const *options);

/**
 * Gives the name by which the module knows an expression that was added.
 */
enum hiprtcResult hiprtcGetLoweredName(hiprtcProgram program,
                                              const char *expression,
                                              const char **name);

/**
 * Gives the size of the compiler's messages with a terminating zero, or 0 if there are none.
 */
enum hiprtcResult hiprtcGetProgramLogSize(hiprtcProgram program, size_t *bytes);

/**
 * Copies the compiler's messages.
 */
enum hiprtcResult hiprtcGetProgramLog(hiprtcProgram program, char *log);

/**
 * Gives the size of the code.
 */
enum hiprtcResult hiprtcGetCodeSize(hiprtcProgram program, size_t *bytes);

/**
 * Copies the code, for `hipModuleLoadData`.
 */
enum hiprtcResult hiprtcGetCode(hiprtcProgram program, char *code);

/**
 * The name of a result. The text is never freed.
 */
const char *hiprtcGetErrorString(enum hiprtcResult result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
