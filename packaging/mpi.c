/* The few things that anyroc asks of MPI, behind an ABI that is the same for every MPI.
 * src/fft/distributed/mpi.rs loads it. Each call gives null, or the reason why it failed. */

#include <mpi.h>
#include <stdlib.h>

typedef const char* Reason;

typedef struct {
    void* data;
    int bytes, peer;
} Parcel;

static Reason explain(int code) {
    static _Thread_local char text[MPI_MAX_ERROR_STRING];
    int length;
    if (code == MPI_SUCCESS) return NULL;
    return MPI_Error_string(code, text, &length) == MPI_SUCCESS ? text : "an MPI call failed";
}

/* Most calls abort the program unless this holds. */
static int is_running(void) {
    int initialized = 0, finalized = 0;
    MPI_Initialized(&initialized);
    MPI_Finalized(&finalized);
    return initialized && !finalized;
}

static const char not_running[] = "this is not between MPI_Init and MPI_Finalize";
static const char no_memory[] = "there is no memory for MPI's handles";

static Reason duplicate(const MPI_Comm* given, MPI_Comm** copy, int* rank, int* size) {
    int joins_two_groups = 0;
    if (!is_running()) return not_running;
    if (*given == MPI_COMM_NULL) return "the communicator is MPI_COMM_NULL";
    MPI_Comm_test_inter(*given, &joins_two_groups);
    if (joins_two_groups) return "the communicator is an intercommunicator";
    if (!(*copy = malloc(sizeof(MPI_Comm)))) return no_memory;

    const Reason reason = explain(MPI_Comm_dup(*given, *copy));
    if (reason) {
        free(*copy);
        return reason;
    }
    MPI_Comm_set_errhandler(**copy, MPI_ERRORS_RETURN);
    MPI_Comm_rank(**copy, rank);
    MPI_Comm_size(**copy, size);
    return NULL;
}

static void release(MPI_Comm* comm) {
    if (is_running()) MPI_Comm_free(comm);
    free(comm);
}

static Reason least(const MPI_Comm* comm, int* value) {
    if (!is_running()) return not_running;
    return explain(MPI_Allreduce(MPI_IN_PLACE, value, 1, MPI_INT, MPI_MIN, *comm));
}

/* Each rank has filled in its own part of `all`. */
static Reason gather(const MPI_Comm* comm, void* all, const int* sizes, const int* starts) {
    return explain(
        MPI_Allgatherv(MPI_IN_PLACE, 0, MPI_DATATYPE_NULL, all, sizes, starts, MPI_BYTE, *comm));
}

/* The first `incoming` parcels are received and the rest are sent, all at once. */
static Reason trade(const MPI_Comm* comm, const Parcel* parcels, int incoming, int count) {
    MPI_Request* requests = malloc(count * sizeof(MPI_Request));
    if (!requests) return no_memory;
    int code = MPI_SUCCESS;
    for (int i = 0; i < count && code == MPI_SUCCESS; ++i) {
        const Parcel it = parcels[i];
        code = i < incoming
                   ? MPI_Irecv(it.data, it.bytes, MPI_BYTE, it.peer, 0, *comm, &requests[i])
                   : MPI_Isend(it.data, it.bytes, MPI_BYTE, it.peer, 0, *comm, &requests[i]);
    }
    for (int i = 0; i < count && code == MPI_SUCCESS; ++i)
        code = MPI_Wait(&requests[i], MPI_STATUS_IGNORE);
    free(requests);
    return explain(code);
}

typedef struct {
    Reason (*duplicate)(const MPI_Comm*, MPI_Comm**, int*, int*);
    void (*release)(MPI_Comm*);
    Reason (*least)(const MPI_Comm*, int*);
    Reason (*gather)(const MPI_Comm*, void*, const int*, const int*);
    Reason (*trade)(const MPI_Comm*, const Parcel*, int, int);
} Calls;

const Calls anyroc_mpi_calls = {duplicate, release, least, gather, trade};
