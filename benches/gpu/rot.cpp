// The race of plane rotations.
#include <cstdio>

#include "gpu/peers.h"
#include "harness/library.h"

namespace {

// A case's type is that of the elements, and may say by how many x and y miss a boundary: f32+1+3.
struct Placement {
    std::string type;
    size_t x_offset = 0, y_offset = 0;

    explicit Placement(const std::string& text) : type(text.substr(0, text.find('+'))) {
        const char* const offsets = text.c_str() + type.size();
        char rest;
        if (*offsets && std::sscanf(offsets, "+%zu+%zu%c", &x_offset, &y_offset, &rest) != 2)
            fail("unknown type '" + text + "'");
    }
};

// The address of every vector, in device memory.
Buffer pointer_table(char* first, size_t stride_bytes, size_t vectors) {
    std::vector<char*> pointers(vectors);
    for (size_t i = 0; i < vectors; ++i) pointers[i] = first + i * stride_bytes;
    const size_t bytes = vectors * sizeof(char*);
    Buffer table = allocate(bytes);
    CHECK(cudaMemcpyAsync(table.get(), pointers.data(), bytes, cudaMemcpyHostToDevice,
                          cuda_stream()));
    finish();
    return table;
}

// The sine has as many parts as an element.
template <class Real>
Result race_rotation(const Case& c, const Placement& placement, Real cosine,
                     const std::vector<Real>& sine) {
    const int length = c.shape[0], batch = c.batch;
    // A gap keeps a strided batch from being taken for one long vector.
    const int64_t stride = length + (c.op == "rot-gapped");
    const size_t element_bytes = sine.size() * sizeof(Real), stride_bytes = stride * element_bytes;
    const size_t moved = 4 * c.batch * length * element_bytes;
    Result result;
    result.peer_name = vendor.rot_library;
    result.floor_us = copy_floor_us(moved);

    constexpr size_t boundary = 256;
    const size_t slack = std::max(placement.x_offset, placement.y_offset) * element_bytes;
    const size_t half = (batch * stride_bytes + slack + boundary - 1) / boundary * boundary;
    const size_t bytes = 2 * half;
    const Buffer data = allocate(bytes), want = allocate(bytes);
    char* const both = static_cast<char*>(data.get());
    char* const x = both + placement.x_offset * element_bytes;
    char* const y = both + half + placement.y_offset * element_bytes;
    const Buffer xs = pointer_table(x, stride_bytes, batch),
                 ys = pointer_table(y, stride_bytes, batch);
    const auto list = [](const Buffer& table) { return static_cast<void**>(table.get()); };
    const Rotation rotation{c.op, placement.type, length,   batch,   stride,     x,
                            y,    list(xs),       list(ys), &cosine, sine.data()};

    const auto measure = [&](const Starter& start, const Action& after_first) {
        Figures figures;
        Action rotate;
        randomize(both, bytes, sizeof(Real));
        figures.first_ms = wall_ms([&] { (rotate = start())(); });
        after_first();
        figures.us = median_us(moved, rotate);
        return figures;
    };
    result.peer = measure(peer_rotator(rotation), [&] { copy(want.get(), both, bytes); });
    result.ours = measure(rocblas_rotator_in(library_folder, rotation), [&] {
        const double tolerance = sizeof(Real) == 4 ? 1e-6 : 1e-14;
        result.judge(relative_l2(both, want.get(), bytes, sizeof(Real)), tolerance);
    });
    return result;
}

}  // namespace

Starter rocblas_rotator_in(const std::string& folder, const Rotation& r) {
    const auto letter =
        lookup<std::string>({{"f32", "s"}, {"f64", "d"}, {"c32", "c"}, {"c64", "z"}}, r.type);
    const auto suffix = lookup<std::string>({{"rot", ""},
                                             {"rot-batched", "_batched"},
                                             {"rot-strided", "_strided_batched"},
                                             {"rot-gapped", "_strided_batched"}},
                                            r.op);
    const Library library(folder + "/librocblas.so");
    const Entry create = library["rocblas_create_handle"],
                set_stream = library["rocblas_set_stream"],
                rot = library["rocblas_" + letter + "rot" + suffix],
                destroy = library["rocblas_destroy_handle"];
    return [=]() -> Action {
        void* handle = nullptr;
        create(&handle);
        const std::shared_ptr<void> owner(handle, [=](void* it) { destroy.unchecked(it); });
        set_stream(handle, work_stream());
        if (r.op == "rot")
            return [=] { rot(owner.get(), r.length, r.x, 1, r.y, 1, r.cosine, r.sine); };
        if (r.op == "rot-batched")
            return [=] { rot(owner.get(), r.length, r.xs, 1, r.ys, 1, r.cosine, r.sine, r.batch); };
        return [=] {
            rot(owner.get(), r.length, r.x, 1, r.stride, r.y, 1, r.stride, r.cosine, r.sine,
                r.batch);
        };
    };
}

Result race_rot(const Case& c) {
    const Placement p(c.type);
    if (p.type == "f32") return race_rotation(c, p, 0.6f, {0.8f});
    if (p.type == "f64") return race_rotation(c, p, 0.6, {0.8});
    if (p.type == "c32") return race_rotation(c, p, 0.6f, {0.48f, 0.64f});
    if (p.type == "c64") return race_rotation(c, p, 0.6, {0.48, 0.64});
    fail("unknown type '" + c.type + "'");
}
