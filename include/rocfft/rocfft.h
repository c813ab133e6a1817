/* Generated from src/abi/rocfft/ by `make headers`. */
/* clang-format off */

#ifndef ANYROC_ROCFFT_ROCFFT_H
#define ANYROC_ROCFFT_ROCFFT_H

#include <stddef.h>
#include "rocfft-export.h"
#include "rocfft-version.h"

/**
 * What every call returns. Set ANYROC_LOG=warn to read why a call was refused.
 */
enum rocfft_status_e {
    /**
     * The call did what was asked.
     */
    rocfft_status_success,
    /**
     * An unusable plan or device, too little memory, or a feature that is not implemented.
     */
    rocfft_status_failure,
    /**
     * A bad argument that no other status covers.
     */
    rocfft_status_invalid_arg_value,
    /**
     * The rank is not 1, 2 or 3.
     */
    rocfft_status_invalid_dimensions,
    /**
     * An array type does not suit the transform or its placement.
     */
    rocfft_status_invalid_array_type,
    /**
     * Strides are too few or too large, or make output elements share an address.
     */
    rocfft_status_invalid_strides,
    /**
     * A distance is too large, or makes the outputs of two transforms overlap.
     */
    rocfft_status_invalid_distance,
    /**
     * An offset is too large.
     */
    rocfft_status_invalid_offset,
    /**
     * The work buffer is null or too short.
     */
    rocfft_status_invalid_work_buffer,
};

/**
 * What one side of a transform holds. Planar data is two buffers: real parts, then imaginary.
 * Hermitian data is the first `lengths[0] / 2 + 1` bins of each row of a real array's spectrum.
 */
enum rocfft_array_type_e {
    rocfft_array_type_complex_interleaved,
    rocfft_array_type_complex_planar,
    rocfft_array_type_real,
    rocfft_array_type_hermitian_interleaved,
    rocfft_array_type_hermitian_planar,
    /**
     * Real or interleaved, whichever the transform needs.
     */
    rocfft_array_type_unset,
};

/**
 * How the processes that share a transform talk to each other.
 */
enum rocfft_comm_type_e {
    rocfft_comm_none,
    rocfft_comm_mpi,
};

/**
 * Where the result goes.
 */
enum rocfft_result_placement_e {
    /**
     * Over the input.
     */
    rocfft_placement_inplace,
    /**
     * To other buffers. The input is left as it was.
     */
    rocfft_placement_notinplace,
};

/**
 * Forward transforms use exp(-i...), inverse ones exp(+i...). Neither is normalised.
 */
enum rocfft_transform_type_e {
    rocfft_transform_type_complex_forward,
    rocfft_transform_type_complex_inverse,
    /**
     * Real to Hermitian.
     */
    rocfft_transform_type_real_forward,
    /**
     * Hermitian to real.
     */
    rocfft_transform_type_real_inverse,
};

/**
 * How numbers are stored. Half is computed in single and rounded once.
 */
enum rocfft_precision_e {
    rocfft_precision_single,
    rocfft_precision_double,
    rocfft_precision_half,
};

struct rocfft_brick_t;

struct rocfft_execution_info_t;

struct rocfft_field_t;

struct rocfft_plan_description_t;

struct rocfft_plan_t;

typedef enum rocfft_status_e rocfft_status;

/**
 * The optional parts of a plan: its data layout and its scale.
 */
typedef struct rocfft_plan_description_t *rocfft_plan_description;

/**
 * The optional parts of an execution: its stream, its work buffer and its callbacks.
 */
typedef struct rocfft_execution_info_t *rocfft_execution_info;

typedef enum rocfft_array_type_e rocfft_array_type;

/**
 * An array that is spread over several devices, as a list of bricks.
 */
typedef struct rocfft_field_t *rocfft_field;

/**
 * The box of a field that one device holds.
 */
typedef struct rocfft_brick_t *rocfft_brick;

typedef enum rocfft_comm_type_e rocfft_comm_type;

/**
 * A transform that is ready to run. Many threads may execute one plan at once.
 */
typedef struct rocfft_plan_t *rocfft_plan;

typedef enum rocfft_result_placement_e rocfft_result_placement;

typedef enum rocfft_transform_type_e rocfft_transform_type;

typedef enum rocfft_precision_e rocfft_precision;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

/**
 * Copies the kernels in the user's cache to a new buffer, for `rocfft_cache_deserialize` in any
 * process. Free it with `rocfft_cache_buffer_free`.
 *
 * # Safety
 * Both pointers are null or writable.
 */
rocfft_status rocfft_cache_serialize(void **buffer, size_t *buffer_len_bytes);

/**
 * Frees a buffer from `rocfft_cache_serialize`. Null succeeds.
 */
rocfft_status rocfft_cache_buffer_free(void *buffer);

/**
 * Adds the kernels in a buffer from `rocfft_cache_serialize` to the user's cache. A damaged buffer
 * fails and adds none. Kernels are machine code: trust the buffer as you would a library.
 *
 * # Safety
 * `buffer` is null or holds `buffer_len_bytes`.
 */
rocfft_status rocfft_cache_deserialize(const void *buffer, size_t buffer_len_bytes);

/**
 * Makes plans take each input element, exactly once, from a device function that is linked into their
 * kernels: `extern "C" T load(T* buffer, size_t offset, void* data, void* shared)`, for the input's
 * element `T`. It gets the pointer that `rocfft_execute` got, an offset in elements, the data from
 * `rocfft_execution_info_set_load_callback_data`, and null.
 *
 * The code is what `hiprtcGetBitcode` gives: LLVM bitcode or SPIR-V on AMD, and LTO-IR on NVIDIA. It
 * is copied, and `rocfft_plan_create` fails if it does not link. A null name, null code or a length
 * of 0 clears the callback. `shared_mem_bytes` must be 0. Planar data cannot have callbacks.
 *
 * # Safety
 * `symbol_name` is null or a C string, and `bitcode_data` is null or holds its bytes.
 */
rocfft_status rocfft_plan_description_set_load_callback(rocfft_plan_description description,
                                                        const char *symbol_name,
                                                        const void *bitcode_data,
                                                        size_t bitcode_len_bytes,
                                                        size_t shared_mem_bytes);

/**
 * The same for each output element, once scaled, with
 * `extern "C" void store(T* buffer, size_t offset, T element, void* data, void* shared)`.
 *
 * # Safety
 * `symbol_name` is null or a C string, and `bitcode_data` is null or holds its bytes.
 */
rocfft_status rocfft_plan_description_set_store_callback(rocfft_plan_description description,
                                                         const char *symbol_name,
                                                         const void *bitcode_data,
                                                         size_t bitcode_len_bytes,
                                                         size_t shared_mem_bytes);

/**
 * Gives the load callback its `data`: one pointer for each brick of the input, and so one in all if
 * that has no field. The list is copied. With a `count` of 0 the callback gets null.
 *
 * # Safety
 * `cb_data` is null or holds `count` pointers.
 */
rocfft_status rocfft_execution_info_set_load_callback_data(rocfft_execution_info info,
                                                           void **cb_data,
                                                           size_t count);

/**
 * The same for the store callback and the output.
 *
 * # Safety
 * `cb_data` is null or holds `count` pointers.
 */
rocfft_status rocfft_execution_info_set_store_callback_data(rocfft_execution_info info,
                                                            void **cb_data,
                                                            size_t count);

/**
 * A load callback as the address of a device function, `cb_functions[0]`, which gets `cb_data[0]`.
 * That cannot be inlined, and NVIDIA's GPUs refuse it: `rocfft_plan_description_set_load_callback`
 * serves better. A null list or function clears the callback. `shared_mem_bytes` must be 0.
 *
 * If the input has several bricks, each list has an entry for each, and is read when a plan runs.
 *
 * # Safety
 * Each list is null or holds its pointers, and the function has a load callback's type.
 */
rocfft_status rocfft_execution_info_set_load_callback(rocfft_execution_info info,
                                                      void **cb_functions,
                                                      void **cb_data,
                                                      size_t shared_mem_bytes);

/**
 * The same for a store callback.
 *
 * # Safety
 * Each list is null or holds its pointers, and the function has a store callback's type.
 */
rocfft_status rocfft_execution_info_set_store_callback(rocfft_execution_info info,
                                                       void **cb_functions,
                                                       void **cb_data,
                                                       size_t shared_mem_bytes);

/**
 * Makes a description of packed, unscaled data.
 *
 * # Safety
 * `description` is null or writable.
 */
rocfft_status rocfft_plan_description_create(rocfft_plan_description *description);

/**
 * Frees a description. Plans made from it keep their own copy. Null succeeds.
 */
rocfft_status rocfft_plan_description_destroy(rocfft_plan_description description);

/**
 * Multiplies the result by `scale_factor`, which may be any finite number.
 */
rocfft_status rocfft_plan_description_set_scale_factor(rocfft_plan_description description,
                                                       double scale_factor);

/**
 * Says where the elements of the input and the output lie. `rocfft_plan_create` checks that the
 * layout suits the transform.
 *
 * Offsets, strides and distances count each side's own elements: reals on a real side, complex
 * values elsewhere. Strides go with `lengths`, one each; any further ones are ignored. A distance
 * is the step from one transform of a batch to the next. Inputs may overlap; outputs may not.
 *
 * The array types are always replaced. Null offsets, null strides and a distance of 0 keep what
 * was set before, or else the default: no offset, packed strides, and the last length times the
 * last stride. In place, the rows of a real side are padded to `2 * (lengths[0] / 2 + 1)`.
 *
 * # Safety
 * Offsets are null or hold one value, or two for a planar side. Strides are null or hold as many
 * values as their size says. The array types are initialised, to any value.
 */
rocfft_status rocfft_plan_description_set_data_layout(rocfft_plan_description description,
                                                      rocfft_array_type in_array_type,
                                                      rocfft_array_type out_array_type,
                                                      const size_t *in_offsets,
                                                      const size_t *out_offsets,
                                                      size_t in_strides_size,
                                                      const size_t *in_strides,
                                                      size_t in_distance,
                                                      size_t out_strides_size,
                                                      const size_t *out_strides,
                                                      size_t out_distance);

/**
 * Makes a field with no bricks. A field is a transform's input or output, cut into bricks.
 *
 * # Safety
 * `field` is null or writable.
 */
rocfft_status rocfft_field_create(rocfft_field *field);

/**
 * Frees a field. Descriptions keep their own copy. Null succeeds.
 */
rocfft_status rocfft_field_destroy(rocfft_field field);

/**
 * Makes a brick on device `deviceID`, from `field_lower` up to but not including `field_upper`.
 *
 * Each list has `dim` values: one for each of the transform's lengths, in their order, and then one
 * for the batch. Coordinates and strides count the side's own elements. `rocfft_plan_create`
 * checks the values.
 *
 * # Safety
 * `brick` is null or writable, and each list is null or holds `dim` values.
 */
rocfft_status rocfft_brick_create(rocfft_brick *brick,
                                  const size_t *field_lower,
                                  const size_t *field_upper,
                                  const size_t *brick_stride,
                                  size_t dim,
                                  int deviceID);

/**
 * Frees a brick. Fields keep their own copy. Null succeeds.
 */
rocfft_status rocfft_brick_destroy(rocfft_brick brick);

/**
 * Appends a brick to a field. `rocfft_execute` takes a pointer for each brick, in this order.
 */
rocfft_status rocfft_field_add_brick(rocfft_field field, rocfft_brick brick);

/**
 * Takes a plan's input from a field, in place of the layout's offsets, strides and distance. The
 * bricks must hold every element once, and may not be planar. A description has one such field.
 */
rocfft_status rocfft_plan_description_add_infield(rocfft_plan_description description,
                                                  rocfft_field field);

/**
 * Sends a plan's output to a field, likewise. In place, each brick has the pointer of the input
 * brick in the same position.
 */
rocfft_status rocfft_plan_description_add_outfield(rocfft_plan_description description,
                                                   rocfft_field field);

/**
 * Says which processes share a plan. The default is `rocfft_comm_none`. For MPI, `comm_handle`
 * points to an `MPI_Comm`, which is copied, and anyroc must have been installed with `MPI=1`.
 *
 * Every rank then makes this call, `rocfft_plan_create` and `rocfft_execute` together. Each
 * describes only its own bricks, and adds no field for a side of which it has none.
 *
 * # Safety
 * `comm_type` is initialised, to any value. For MPI, `comm_handle` is null or as described.
 */
rocfft_status rocfft_plan_description_set_comm(rocfft_plan_description description,
                                               rocfft_comm_type comm_type,
                                               void *comm_handle);

/**
 * Queues the plan's transforms on the info's stream. On the CPU they are done on return.
 *
 * `in_buffer` and `out_buffer` each list one device pointer, or two for planar data: real parts,
 * then imaginary. In place, `out_buffer` is ignored and may be null. Out of place, the input is
 * left as it was. On a GPU, each pointer must be aligned to one real number.
 *
 * A side that has a field lists a pointer for each brick instead, and the transform is then done on
 * return.
 *
 * A null `info` means the null stream and automatic work memory.
 *
 * # Safety
 * Each list is null or holds its pointers. Those and the work buffer are null or reach all the
 * memory that the plan describes, and nothing else writes to it until the transform is done.
 */
rocfft_status rocfft_execute(rocfft_plan plan,
                             void **in_buffer,
                             void **out_buffer,
                             rocfft_execution_info info);

/**
 * Makes an execution info with the null stream and automatic work memory.
 *
 * # Safety
 * `info` is null or writable.
 */
rocfft_status rocfft_execution_info_create(rocfft_execution_info *info);

/**
 * Frees an execution info, which may be done as soon as `rocfft_execute` returns. Null succeeds.
 */
rocfft_status rocfft_execution_info_destroy(rocfft_execution_info info);

/**
 * Lends device memory to executions, which otherwise allocate what they need each time. It may
 * have any alignment. Null is refused, and the earlier buffer is kept.
 */
rocfft_status rocfft_execution_info_set_work_buffer(rocfft_execution_info info,
                                                    void *work_buffer,
                                                    size_t size_in_bytes);

/**
 * Chooses the stream. Pass the `hipStream_t` or `cudaStream_t` itself, not its address.
 */
rocfft_status rocfft_execution_info_set_stream(rocfft_execution_info info, void *stream);

/**
 * Reads the variables of the logs and of the kernel cache, opens the device, and fails if that
 * cannot be used. Plans work without this call, and it may be repeated.
 */
rocfft_status rocfft_setup(void);

/**
 * Closes the logs, and a kernel cache that rocFFT's variables name. Plans own what they need, so
 * they stay usable, and this call may be repeated or left out.
 */
rocfft_status rocfft_cleanup(void);

/**
 * Writes the version, as `major.minor.patch.tag` and a NUL, to `buf`. 30 bytes are enough.
 *
 * # Safety
 * `buf` is null or holds `len` bytes.
 */
rocfft_status rocfft_get_version_string(char *buf, size_t len);

/**
 * Plans `number_of_transforms` transforms of rank `dimensions`, 1 to 3, on the current device.
 *
 * `lengths` starts with the fastest dimension, and gives the real side's lengths for both real
 * transforms. Any lengths will do, up to 2^34 each and 2^38 points in the whole batch. A null
 * `description` means packed, unscaled data.
 *
 * A handle is stored even when the call fails. That one can only be destroyed.
 *
 * # Safety
 * `plan` is null or writable, `lengths` is null or holds `dimensions` values, and the enums are
 * initialised, to any value.
 */
rocfft_status rocfft_plan_create(rocfft_plan *plan,
                                 rocfft_result_placement placement,
                                 rocfft_transform_type transform_type,
                                 rocfft_precision precision,
                                 size_t dimensions,
                                 const size_t *lengths,
                                 size_t number_of_transforms,
                                 rocfft_plan_description description);

/**
 * Frees a plan. Work that was queued with it still finishes. Null succeeds.
 */
rocfft_status rocfft_plan_destroy(rocfft_plan plan);

/**
 * Stores how many bytes of work memory one execution of the plan needs. That may be 0. It is
 * for a plan with fields, which owns its memory on each device.
 *
 * # Safety
 * `size_in_bytes` is null or writable.
 */
rocfft_status rocfft_plan_get_work_buffer_size(rocfft_plan plan, size_t *size_in_bytes);

/**
 * Prints the plan's transform, its layout and how it is computed to standard output, for people
 * to read.
 */
rocfft_status rocfft_plan_get_print(rocfft_plan plan);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif
