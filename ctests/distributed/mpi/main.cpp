// Every rank runs every test. Rank 0 reports, and the others print only their failures.
#include <gtest/gtest.h>
#include <mpi.h>

#include <cstdlib>
#include <iostream>

#include "distributed/mpi/world.h"
#include "support/device.h"
#include "support/options.h"

static MPI_Comm communicator;
static World everyone;

const World& world() { return everyone; }

class FailurePrinter : public testing::EmptyTestEventListener {
    void OnTestPartResult(const testing::TestPartResult& result) override {
        if (result.failed()) std::cout << "Rank " << everyone.rank << ": " << result;
    }
};

int main(int argc, char** argv) {
    MPI_Init(&argc, &argv);
    testing::InitGoogleTest(&argc, argv);
    parse_options(argc, argv);
    setenv("ANYROC_LOG", "warn", /*overwrite=*/0);

    // Reversed, so that confusing it with MPI_COMM_WORLD would show.
    MPI_Comm_rank(MPI_COMM_WORLD, &everyone.rank);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -everyone.rank, &communicator);
    MPI_Comm_rank(communicator, &everyone.rank);
    MPI_Comm_size(communicator, &everyone.size);
    everyone.communicator = &communicator;
    everyone.add_up = [](Signal& values) {
        MPI_Reduce(everyone.rank == 0 ? MPI_IN_PLACE : values.data(), values.data(), values.size(),
                   MPI_LONG_DOUBLE, MPI_SUM, 0, communicator);
    };

    testing::TestEventListeners& listeners = testing::UnitTest::GetInstance()->listeners();
    if (everyone.rank == 0) {
        std::cout << "Device: " << device_name() << ". Ranks: " << everyone.size << ".\n";
    } else {
        delete listeners.Release(listeners.default_result_printer());
        listeners.Append(new FailurePrinter);
    }
    const int status = RUN_ALL_TESTS();
    MPI_Finalize();
    return status;
}
