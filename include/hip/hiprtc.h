/* Generated from src/abi/hiprtc/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_HIP_HIPRTC_H
#define ANYROC_HIP_HIPRTC_H

#include <stddef.h>
#include "linker_types.h"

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

typedef struct ihiprtcLinkState ihiprtcLinkState;

typedef struct _hiprtcProgram *hiprtcProgram;

typedef struct ihiprtcLinkState *hiprtcLinkState;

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
 * Gives the size of the bitcode of a program that was compiled with `-fgpu-rdc`.
 */
enum hiprtcResult hiprtcGetBitcodeSize(hiprtcProgram program, size_t *bytes);

/**
 * Copies the bitcode, for `hiprtcLinkAddData` or as an FFT's callback. It is LTO-IR on NVIDIA, and a
 * relocatable object on the CPU.
 */
enum hiprtcResult hiprtcGetBitcode(hiprtcProgram program,
                                          char *bitcode);

/**
 * Begins a link. The buffer for the error log, if the options name one, must outlast it.
 */
enum hiprtcResult hiprtcLinkCreate(unsigned int option_count,
                                          hipJitOption *options,
                                          void **values,
                                          hiprtcLinkState *link);

/**
 * Copies what `hiprtcGetBitcode` gave. The name and the options are ignored.
 */
enum hiprtcResult hiprtcLinkAddData(hiprtcLinkState link,
                                           hipJitInputType input_type,
                                           void *image,
                                           size_t image_bytes,
                                           const char *_name,
                                           unsigned int _option_count,
                                           hipJitOption *_options,
                                           void **_values);

/**
 * The same from a file.
 */
enum hiprtcResult hiprtcLinkAddFile(hiprtcLinkState link,
                                           hipJitInputType input_type,
                                           const char *path,
                                           unsigned int _option_count,
                                           hipJitOption *_options,
                                           void **_values);

/**
 * Links for this thread's device. The module, for `hipModuleLoadData`, lasts as long as the link.
 */
enum hiprtcResult hiprtcLinkComplete(hiprtcLinkState link, void **module, size_t *bytes);

/**
 * Frees a link, and its module with it.
 */
enum hiprtcResult hiprtcLinkDestroy(hiprtcLinkState link);

/**
 * The name of a result. The text is never freed.
 */
const char *hiprtcGetErrorString(enum hiprtcResult result);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

/* The end of hiprtc.h: its own names for what linker_types.h has. */
#define hiprtcJIT_option hipJitOption
#define HIPRTC_JIT_MAX_REGISTERS hipJitOptionMaxRegisters
#define HIPRTC_JIT_THREADS_PER_BLOCK hipJitOptionThreadsPerBlock
#define HIPRTC_JIT_WALL_TIME hipJitOptionWallTime
#define HIPRTC_JIT_INFO_LOG_BUFFER hipJitOptionInfoLogBuffer
#define HIPRTC_JIT_INFO_LOG_BUFFER_SIZE_BYTES hipJitOptionInfoLogBufferSizeBytes
#define HIPRTC_JIT_ERROR_LOG_BUFFER hipJitOptionErrorLogBuffer
#define HIPRTC_JIT_ERROR_LOG_BUFFER_SIZE_BYTES hipJitOptionErrorLogBufferSizeBytes
#define HIPRTC_JIT_OPTIMIZATION_LEVEL hipJitOptionOptimizationLevel
#define HIPRTC_JIT_TARGET_FROM_HIPCONTEXT hipJitOptionTargetFromContext
#define HIPRTC_JIT_TARGET hipJitOptionTarget
#define HIPRTC_JIT_FALLBACK_STRATEGY hipJitOptionFallbackStrategy
#define HIPRTC_JIT_GENERATE_DEBUG_INFO hipJitOptionGenerateDebugInfo
#define HIPRTC_JIT_LOG_VERBOSE hipJitOptionLogVerbose
#define HIPRTC_JIT_GENERATE_LINE_INFO hipJitOptionGenerateLineInfo
#define HIPRTC_JIT_CACHE_MODE hipJitOptionCacheMode
#define HIPRTC_JIT_NEW_SM3X_OPT hipJitOptionSm3xOpt
#define HIPRTC_JIT_FAST_COMPILE hipJitOptionFastCompile
#define HIPRTC_JIT_GLOBAL_SYMBOL_NAMES hipJitOptionGlobalSymbolNames
#define HIPRTC_JIT_GLOBAL_SYMBOL_ADDRESS hipJitOptionGlobalSymbolAddresses
#define HIPRTC_JIT_GLOBAL_SYMBOL_COUNT hipJitOptionGlobalSymbolCount
#define HIPRTC_JIT_LTO hipJitOptionLto
#define HIPRTC_JIT_FTZ hipJitOptionFtz
#define HIPRTC_JIT_PREC_DIV hipJitOptionPrecDiv
#define HIPRTC_JIT_PREC_SQRT hipJitOptionPrecSqrt
#define HIPRTC_JIT_FMA hipJitOptionFma
#define HIPRTC_JIT_POSITION_INDEPENDENT_CODE hipJitOptionPositionIndependentCode
#define HIPRTC_JIT_MIN_CTA_PER_SM hipJitOptionMinCTAPerSM
#define HIPRTC_JIT_MAX_THREADS_PER_BLOCK hipJitOptionMaxThreadsPerBlock
#define HIPRTC_JIT_OVERRIDE_DIRECT_VALUES hipJitOptionOverrideDirectiveValues
#define HIPRTC_JIT_NUM_OPTIONS hipJitOptionNumOptions
#define HIPRTC_JIT_IR_TO_ISA_OPT_EXT hipJitOptionIRtoISAOptExt
#define HIPRTC_JIT_IR_TO_ISA_OPT_COUNT_EXT hipJitOptionIRtoISAOptCountExt
#define hiprtcJITInputType hipJitInputType
#define HIPRTC_JIT_INPUT_CUBIN hipJitInputCubin
#define HIPRTC_JIT_INPUT_PTX hipJitInputPtx
#define HIPRTC_JIT_INPUT_FATBINARY hipJitInputFatBinary
#define HIPRTC_JIT_INPUT_OBJECT hipJitInputObject
#define HIPRTC_JIT_INPUT_LIBRARY hipJitInputLibrary
#define HIPRTC_JIT_INPUT_NVVM hipJitInputNvvm
#define HIPRTC_JIT_NUM_LEGACY_INPUT_TYPES hipJitNumLegacyInputTypes
#define HIPRTC_JIT_INPUT_LLVM_BITCODE hipJitInputLLVMBitcode
#define HIPRTC_JIT_INPUT_LLVM_BUNDLED_BITCODE hipJitInputLLVMBundledBitcode
#define HIPRTC_JIT_INPUT_LLVM_ARCHIVES_OF_BUNDLED_BITCODE hipJitInputLLVMArchivesOfBundledBitcode
#define HIPRTC_JIT_INPUT_SPIRV hipJitInputSpirv
#define HIPRTC_JIT_NUM_INPUT_TYPES hipJitNumInputTypes

#endif
