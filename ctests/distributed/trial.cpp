#include "distributed/trial.h"

#include <gtest/gtest.h>

#include <iomanip>
#include <iostream>

#include "fft/negator.h"
#include "fft/trial.h"
#include "support/options.h"
#include "support/text.h"

namespace {

Field bricks_of(const Field& field, int rank) {
    Field ours = field;
    std::erase_if(ours, [&](const Brick& brick) { return brick.rank != rank; });
    return ours;
}

void add_field(const Description& description, const Field& bricks, auto add) {
    if (bricks.empty()) return;
    rocfft_field field = nullptr;
    ROCFFT_OK(rocfft_field_create(&field));
    for (const Brick& it : bricks) {
        rocfft_brick brick = nullptr;
        ROCFFT_OK(rocfft_brick_create(&brick, it.lower.data(), it.upper.data(), it.strides.data(),
                                      it.lower.size(), it.device));
        ROCFFT_OK(rocfft_field_add_brick(field, brick));
        ROCFFT_OK(rocfft_brick_destroy(brick));
    }
    ROCFFT_OK(add(description.get(), field));
    ROCFFT_OK(rocfft_field_destroy(field));
}

// What one rank holds of one side.
class Holding {
  public:
    // `number` counts the reals of the whole packed side, and `position` those from a pointer.
    struct Scalar {
        size_t number, pointer, position;
    };

    std::vector<Scalar> scalars;
    // For each pointer.
    std::vector<int> devices;

    Holding(const Side& side, const Sizes& shape, const Field& field, int rank) {
        for (const Brick& brick : bricks_of(field, rank)) {
            add(brick, shape, side.is_real() ? 1 : 2, shape.size(), 0, 0);
            devices.push_back(brick.device);
        }
        if (!field.empty()) return;
        devices.resize(side.planes());
        for (size_t batch = 0; batch < shape.back(); ++batch)
            side.for_each_scalar(batch, [&](size_t number, size_t plane, size_t position) {
                scalars.push_back({batch * side.scalars() + number, plane, position});
            });
    }

    // One for each pointer, on its device.
    std::vector<Negator> negators(bool is_real) const {
        const size_t width = is_real ? 1 : 2;
        std::vector<std::vector<unsigned>> calls(devices.size());
        for (const Scalar& it : scalars) {
            auto& own = calls[it.pointer];
            own.resize(std::max(own.size(), it.position / width + 1));
            own[it.position / width] += it.number % width == 0;
        }
        std::vector<Negator> negators;
        for (size_t i = 0; i < devices.size(); ++i) {
            HIP_OK(hipSetDevice(devices[i]));
            negators.emplace_back(calls[i]);
        }
        return negators;
    }

  private:
    void add(const Brick& brick, const Sizes& shape, size_t width, size_t dims, size_t number,
             size_t position) {
        if (dims-- == 0) {
            for (size_t part = 0; part < width; ++part)
                scalars.push_back({number * width + part, devices.size(), position * width + part});
            return;
        }
        for (size_t i = brick.lower[dims]; i < brick.upper[dims]; ++i)
            add(brick, shape, width, dims, number * shape[dims] + i,
                position + (i - brick.lower[dims]) * brick.strides[dims]);
    }
};

// One rank's buffers: the input's, and then, out of place, the output's.
class Memory {
  public:
    Memory(const Split& split, int rank)
        : problem_(split.problem),
          input_(Side::input_of(problem_), input_shape(problem_), split.input, rank),
          output_(Side::output_of(problem_), output_shape(problem_), split.output, rank),
          first_output_(problem_.in_place ? 0 : input_.devices.size()),
          devices_(input_.devices) {
        devices_.resize(std::max(devices_.size(), first_output_ + output_.devices.size()));
        std::ranges::copy(output_.devices, devices_.begin() + first_output_);
        Sizes reals(devices_.size());
        for (auto [holding, first] : {std::pair{&input_, size_t{0}}, {&output_, first_output_}})
            for (const auto& it : holding->scalars)
                reals[first + it.pointer] = std::max(reals[first + it.pointer], it.position + 1);
        for (size_t count : reals)
            images_.emplace_back(count * bytes_of(problem_.precision), images_.size() + 1);
        if (split.loads) loads_ = input_.negators(problem_.transform == r2c);
        if (split.stores) stores_ = output_.negators(problem_.transform == c2r);
    }

    // Adds this rank's part of the result to `output`.
    template <typename T>
    void transform(const Plan& plan, const Signal& input, Signal& output) {
        for (const auto& it : input_.scalars)
            images_[it.pointer].as<T>()[it.position] = static_cast<double>(input[it.number]);
        std::vector<Image> results = execute(plan);
        const auto accept = [&](size_t pointer, size_t position) {
            return images_[pointer].as<T>()[position] = results[pointer].as<T>()[position];
        };
        for (const auto& it : output_.scalars)
            output[it.number] += accept(first_output_ + it.pointer, it.position);
        if (problem_.in_place)
            for (const auto& it : input_.scalars) accept(it.pointer, it.position);
        for (size_t pointer = 0; pointer < images_.size(); ++pointer)
            results[pointer].require_same_as(images_[pointer], text("buffer ", pointer));
        for (const auto* side : {&loads_, &stores_})
            if (!std::ranges::all_of(*side, &Negator::saw_each_element_once))
                throw std::runtime_error("a callback did not see each element once");
    }

  private:
    std::vector<Image> execute(const Plan& plan) const {
        const Stream stream = problem_.own_stream ? create_stream() : Stream{};
        std::vector<GuardedBuffer> buffers;
        std::vector<void*> pointers;
        for (size_t i = 0; i < images_.size(); ++i) {
            HIP_OK(hipSetDevice(devices_[i]));
            buffers.emplace_back(images_[i], devices_[i] == 0 ? stream : Stream{});
            pointers.push_back(buffers.back().data());
        }
        HIP_OK(hipSetDevice(0));
        const ExecutionInfo info = create_execution_info();
        ROCFFT_OK(rocfft_execution_info_set_stream(info.get(), stream.get()));
        const auto give = [&](auto set, const std::vector<Negator>& negators, size_t first) {
            std::vector<void*> data;
            for (const Negator& negator : negators) {
                // The library would fault if it touched a hidden brick itself.
                void*& pointer = pointers[first + data.size()];
                if (!problem_.in_place) pointer = negator.hide(pointer);
                data.push_back(negator.data());
            }
            ROCFFT_OK(set(info.get(), data.data(), data.size()));
        };
        give(rocfft_execution_info_set_load_callback_data, loads_, 0);
        give(rocfft_execution_info_set_store_callback_data, stores_, first_output_);
        void** outputs = problem_.in_place ? nullptr : pointers.data() + first_output_;
        ROCFFT_OK(rocfft_execute(plan.get(), pointers.data(), outputs, info.get()));
        int selected = -1;
        HIP_OK(hipGetDevice(&selected));
        if (selected != 0) throw std::runtime_error("another device was left selected");

        std::vector<Image> results;
        for (const GuardedBuffer& buffer : buffers) results.push_back(buffer.download());
        return results;
    }

    Problem problem_;
    Holding input_, output_;
    size_t first_output_;
    std::vector<int> devices_;
    std::vector<Image> images_;
    std::vector<Negator> loads_, stores_;
};

Signal joined(size_t count, const auto& part) {
    Signal all;
    for (size_t i = 0; i < count; ++i) std::ranges::copy(part(i), std::back_inserter(all));
    return all;
}

// Rank 0 returns the difference from one device's result, as a fraction of the bound.
double run(const Split& split, const World& world) {
    const Problem& problem = split.problem;
    const Plan plan = create_plan(problem, describe(split, world));
    if (options().trace) ROCFFT_OK(rocfft_plan_get_print(plan.get()));

    const Signal input = joined(problem.batch, [&](size_t batch) { return noise(problem, batch); });
    Signal output(Side::output_of(problem).scalars() * problem.batch);
    // The other ranks wait in `add_up` for this one, whatever happens to it.
    EXPECT_NO_THROW(with_scalar_type(problem.precision, [&]<typename T>(T) {
        Memory(split, world.rank).transform<T>(plan, input, output);
    }));
    world.add_up(output);
    if (world.rank != 0) return 0;

    Buffers single(problem);
    for (size_t batch = 0; batch < problem.batch; ++batch)
        single.write_input(batch, noise(problem, batch));
    const Buffers expected = single.after(create_plan(problem));
    RelativeError error;
    error.add(output, joined(problem.batch, [&](size_t it) { return expected.read_output(it); }));
    return error.require_within_bound(problem, 0);
}

}  // namespace

Description describe(const Split& split, const World& world) {
    const Description description = create_description();
    set_layout(description, split.problem);
    Negator::link(description, split.problem, split.loads, split.stores);
    add_field(description, bricks_of(split.input, world.rank), rocfft_plan_description_add_infield);
    add_field(description, bricks_of(split.output, world.rank),
              rocfft_plan_description_add_outfield);
    if (world.communicator)
        ROCFFT_OK(rocfft_plan_description_set_comm(description.get(), rocfft_comm_mpi,
                                                   world.communicator));
    return description;
}

void check_splits(const std::vector<Split>& splits, const World& world) {
    double worst = 0;
    for (const Split& split : splits) {
        SCOPED_TRACE(text("seed ", options().seed, ": ", split, split.loads ? " loads" : "",
                          split.stores ? " stores" : ""));
        if (options().trace && world.rank == 0) std::cout << "[   CASE   ] " << split << std::endl;
        EXPECT_NO_THROW(worst = std::max(worst, run(split, world)));
    }
    if (world.rank == 0)
        std::cout << text("[ ACCURACY ] ", splits.size(), " splits, worst difference/bound ",
                          std::setprecision(2), worst, '\n');
}

void check_random_splits(size_t count, int devices, const World& world) {
    Random random(options().seed, world.size * 100 + devices);
    std::vector<Split> splits;
    while (splits.size() < options().random_cases.value_or(count)) {
        Split split = random_split(random, world.size, devices, !world.communicator);
        if (!split.problem.input.planar && !split.problem.output.planar && splits.size() % 2 == 1)
            split.loads = splits.size() % 3 != 0, split.stores = splits.size() % 3 != 2;
        splits.push_back(split);
    }
    check_splits(splits, world);
}
