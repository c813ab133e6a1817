// The general kernel: any pass, with the bits that its specialised kernel gives.

template <typename Factor, typename T>
INLINE void apply(const AnyOperation& operation, const AnyPoints<T>& v) {
    using Within = AnyExtent<int>;
    const AnyPlace source{v.phase.source}, target{v.phase.target};
    const AnyTable table{operation.table};
    const Within within{operation.placed, operation.weight, operation.count};
    const Divisor span = operation.span;
    switch (operation.code) {
        case Code::Clear:
            DO_NOT_UNROLL for (int r = 0; r < v.radix; ++r) v[r] = {};
            return;
        case Code::Read:
            return Read<AnyPlace, Within>{source, within}.apply(v);
        case Code::PreProcess:
            return PreProcess<AnyPlace, Within>{source, within}.apply(v);
        case Code::ReadMirrored:
            return ReadMirrored<AnyPlace, Within>{source, within}.apply(v);
        case Code::ReadBins:
            return ReadBins<AnyPlace, AnyTable, Divisor>{source, table, span}.apply(v);
        case Code::Write:
            return Write<AnyPlace, Divisor, Within>{target, span, within}.apply(v);
        case Code::PostProcess:
            return PostProcess<AnyPlace, AnyPlace, Within>{source, target, within}.apply(v);
        case Code::Factor:
            return Factor{span, operation.steps[0], operation.steps[1]}.apply(v);
        case Code::Swap:
            return Swap{}.apply(v);
        case Code::Twiddle:
            return Twiddle<AnyTable, Divisor, false>{table, span}.apply(v);
        case Code::SparseTwiddle:
            return Twiddle<AnyTable, Divisor, true>{table, span}.apply(v);
        case Code::OuterTwiddle:
            return OuterTwiddle<int>{span}.apply(v);
        case Code::Multiply:
            return Multiply<AnyTable, Within>{table, within}.apply(v);
        case Code::Gather:
            return Gather<AnyPlace, AnyTable, AnyOrigins>{source, table, {}}.apply(v);
        case Code::Convolve:
            return Convolve<AnyTable, AnyOrigins>{table, {}}.apply(v);
        case Code::Scatter:
            return Scatter<AnyPlace, AnyTable, AnyOrigins>{target, table, {}}.apply(v);
    }
}

template <typename T>
INLINE void compute_roots(const AnyBlock<T>& block, const Phase& phase) {
    if (phase.roots[0].count + phase.roots[1].count == 0) return;
    if (threadIdx.x < 2 * MOST_ROOTS) {
        const RootsFacts& roots = phase.roots[threadIdx.x / MOST_ROOTS];
        const int k = threadIdx.x % MOST_ROOTS;
        if (k < roots.count)
            block.roots[threadIdx.x] = constant_root<T>(k * roots.step, roots.order);
    }
    __syncthreads();
}

template <int THREADS, typename Factor, typename T>
INLINE void run_phase(const AnyBlock<T>& block, const Phase& phase) {
    compute_roots(block, phase);
    const int butterflies = phase.rows * phase.step;
    DO_NOT_UNROLL for (int index = threadIdx.x; index < butterflies; index += THREADS) {
        const Divisor& width = phase.along ? phase.step : phase.rows;
        const int slow = quotient(index, width), fast = index - slow * width;
        const Slot<int> slot =
            slot_at(block, phase, phase.along ? slow : fast, phase.along ? fast : slow);
        if (!slot.exists) continue;
        const int lane = modulo<HELD_TOGETHER>(index);
        const Held<T> held{block.held + (index - lane) * phase.held_points + lane};
        const AnyPoints<T> v{block, phase, slot, phase.radix, phase.step, held};
        DO_NOT_UNROLL for (int each = 0; each < phase.operation_count; ++each) {
            apply<Factor>(phase.operations[each], v);
        }
    }
    __syncthreads();
}

template <int THREADS, typename Factor, typename T>
INLINE void run_any_pass(const GeneralArguments& arguments, Complex<T>* shared) {
    static_assert(THREADS >= 2 * MOST_ROOTS);
    const Sizes& sizes = arguments.sizes;
    const auto overflow = static_cast<Complex<T>*>(arguments.overflow) +
                          static_cast<i64>(blockIdx.x) * sizes.overflow_points;
    const auto at = [&](int point) {
        return point < sizes.shared_points ? shared + point
                                           : overflow + (point - sizes.shared_points);
    };
    const auto tile = at(0), roots = at(sizes.tile_points);
    const auto origins = roots + 2 * MOST_ROOTS;
    AnyBlock<T> block{arguments, tile, roots, origins, origins + sizes.origin_points, 0};
    for (block.first_unit = blockIdx.x * sizes.tile_units; block.first_unit < sizes.units;
         block.first_unit += sizes.blocks * sizes.tile_units) {
        DO_NOT_UNROLL for (int phase = 0; phase < arguments.phase_count; ++phase) {
            run_phase<THREADS, Factor>(block, arguments.phases[phase]);
        }
    }
}
