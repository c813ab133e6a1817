#include "fft/buffers.h"

#include <optional>

#include "support/text.h"

static std::vector<Image> poisoned_images(const Problem& problem) {
    const Side input = Side::input_of(problem), output = Side::output_of(problem);
    std::vector<Image> images;
    const auto add = [&](size_t reals) {
        images.emplace_back(reals * bytes_of(problem.precision), images.size() + 1);
    };
    for (size_t plane = 0; plane < input.planes(); ++plane)
        add(std::max(input.extent(plane), problem.in_place ? output.extent(plane) : 0));
    if (!problem.in_place)
        for (size_t plane = 0; plane < output.planes(); ++plane) add(output.extent(plane));
    return images;
}

Buffers::Buffers(const Problem& problem) : Buffers(problem, poisoned_images(problem)) {}

Buffers::Buffers(const Problem& problem, std::vector<Image> images)
    : problem_(problem),
      input_(Side::input_of(problem)),
      output_(Side::output_of(problem)),
      images_(std::move(images)),
      first_output_(problem.in_place ? 0 : input_.planes()) {}

void Buffers::write_input(size_t batch, const Signal& signal, double factor) {
    if (signal.size() != input_.scalars()) throw std::logic_error("the signal has another shape");
    with_scalar_type(problem_.precision, [&]<typename T>(T) {
        input_.for_each_scalar(batch, [&](size_t number, size_t plane, size_t position) {
            images_[plane].as<T>()[position] = static_cast<double>(signal[number]) * factor;
        });
    });
}

Signal Buffers::read_input(size_t batch) const { return read(input_, 0, batch); }

Signal Buffers::read_output(size_t batch) const { return read(output_, first_output_, batch); }

Signal Buffers::read(const Side& side, size_t first_image, size_t batch) const {
    Signal signal(side.scalars());
    with_scalar_type(problem_.precision, [&]<typename T>(T) {
        side.for_each_scalar(batch, [&](size_t number, size_t plane, size_t position) {
            signal[number] = images_[first_image + plane].as<T>()[position];
        });
    });
    return signal;
}

void Buffers::copy_elements(const Side& side, size_t first_image, const Buffers& from) {
    with_scalar_type(problem_.precision, [&]<typename T>(T) {
        for (size_t batch = 0; batch < problem_.batch; ++batch)
            side.for_each_scalar(batch, [&](size_t, size_t plane, size_t position) {
                const size_t image = first_image + plane;
                images_[image].as<T>()[position] = from.images_[image].as<T>()[position];
            });
    });
}

void Buffers::require_same_as(const Buffers& original) const {
    for (size_t image = 0; image < images_.size(); ++image) {
        const std::string name = image < input_.planes()
                                     ? text("in_buffer[", image, ']')
                                     : text("out_buffer[", image - first_output_, ']');
        images_[image].require_same_as(original.images_[image], name);
    }
}

// Nothing waits between the uploads, the transform and the downloads: stream order must hold.
Buffers Buffers::after(const Queue& queue) const {
    const Stream stream = problem_.own_stream ? create_stream() : Stream{};
    std::vector<GuardedBuffer> buffers;
    std::vector<void*> pointers;
    for (const Image& image : images_)
        pointers.push_back(buffers.emplace_back(image, stream).data());
    queue(pointers.data(), &pointers[first_output_], stream);
    std::vector<Image> images;
    for (const GuardedBuffer& buffer : buffers) images.push_back(buffer.download());

    Buffers result(problem_, std::move(images));
    Buffers allowed = *this;
    allowed.copy_elements(output_, first_output_, result);
    if (problem_.in_place) allowed.copy_elements(input_, 0, result);
    result.require_same_as(allowed);
    return result;
}

void require_guards_intact(const GuardedBuffer& work, const Image& original) {
    Image used = work.download();
    std::copy_n(original.as<std::byte>(), original.size(), used.as<std::byte>());
    used.require_same_as(original, "the work buffer");
}

Buffers Buffers::after(const Plan& plan, size_t runs) const {
    const Image work_image(problem_.given_work ? work_bytes(plan) : 0, 0);
    std::optional<GuardedBuffer> work;
    Buffers result = after([&](void** inputs, void** outputs, const Stream& stream) {
        // Freed as soon as the calls return, which is allowed even while the transform runs.
        ExecutionInfo info;
        if (problem_.own_stream || problem_.given_work) info = create_execution_info();
        if (problem_.own_stream)
            ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        if (problem_.given_work) {
            work.emplace(work_image, stream);
            ROCFFT_OK(
                rocfft_execution_info_set_work_buffer(info.get(), work->data(), work_image.size()));
        }
        if (problem_.in_place) outputs = nullptr;
        for (size_t run = 0; run < runs; ++run)
            ROCFFT_OK(rocfft_execute(plan.get(), inputs, outputs, info.get()));
    });
    if (work) require_guards_intact(*work, work_image);
    return result;
}
