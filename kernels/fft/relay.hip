// Several passes in one launch, so that what one writes is still in L2 when the next reads it.
//
// The data falls into groups that the passes treat independently. Work is laid out in steps: step
// s holds the first pass's tiles of group s, the second's of group s - LAG, and so on. A block
// takes its tile by drawing a ticket, not by its index, and waits only for tiles with earlier
// tickets. Those are already running, so no order of scheduling can leave a block waiting for ever.

INLINE void wait_for(const u32* counter, u32 count) {
    u32 seen;
    do {
#ifdef __CUDA_ARCH__
        asm volatile("ld.acquire.gpu.u32 %0, [%1];" : "=r"(seen) : "l"(counter) : "memory");
#else
        seen = __atomic_load_n(counter, __ATOMIC_ACQUIRE);
#endif
    } while (seen < count);
}

// `arguments.units` counts groups. `arguments.counters` starts as zeros: the tickets drawn, then
// each group's finished tiles. If RING is not 0, a group reuses the memory of the one RING before.
template <u32 LAG, u32 RING, typename... Passes>
struct Relay {
    static constexpr u32 TILES = (Passes::TILES + ...);
    static constexpr int FIRST_GROUP_COUNTER = 32;  // On another cache line than the tickets.

    static INLINE void run(const Arguments& arguments, void* shared) {
        // Unlike a fill, a kernel can be launched early, and lets the next one be.
        if (arguments.clearing > 0) {
            const u32 index = blockIdx.x * blockDim.x + threadIdx.x;
            if (index < arguments.clearing) arguments.counters[index] = 0;
            return;
        }
        u32* const mailbox = static_cast<u32*>(shared);
        if (threadIdx.x == 0) *mailbox = draw(arguments);
        __syncthreads();
        const Job job = job_of(*mailbox);
        if (job.group >= arguments.units) return;
        __syncthreads();  // The tile overwrites the mailbox.

        u32 pass = 0;
        ((job.pass == pass++ ? Passes::run(arguments, shared, job.group, job.tile) : void()), ...);

        if (RING == 0 && job.pass + 1 == sizeof...(Passes)) return;
        __syncthreads();
        if (threadIdx.x == 0) {
            __threadfence();
            atomicAdd(arguments.counters + FIRST_GROUP_COUNTER + job.group, 1u);
        }
    }

  private:
    // `group` wraps round, out of range, in the first steps of the later passes.
    struct Job {
        u32 group, pass, tile, tiles_before;
    };

    static INLINE Job job_of(u32 ticket) {
        Job job{ticket / TILES, 0, ticket % TILES, 0};
        const auto skips = [&](u32 tiles) {
            if (job.tile < tiles) return false;
            job = {job.group - LAG, job.pass + 1, job.tile - tiles, job.tiles_before + tiles};
            return true;
        };
        static_cast<void>((skips(Passes::TILES) && ...));
        return job;
    }

    // Returns a ticket once its tile may start.
    static INLINE u32 draw(const Arguments& arguments) {
        const u32 ticket = atomicAdd(arguments.counters, 1u);
        const Job job = job_of(ticket);
        if (job.group >= arguments.units) return ticket;
        const u32* finished = arguments.counters + FIRST_GROUP_COUNTER;
        if (job.pass > 0) {
            wait_for(finished + job.group, job.tiles_before);
        } else if (RING > 0 && job.group + 1 > RING) {
            wait_for(finished + (job.group - RING), TILES);
        }
        return ticket;
    }
};
