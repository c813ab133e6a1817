// Generation in stream order, from many threads, and in graphs.
#include <array>
#include <list>

#include "rand/fit.h"
#include "rand/generator.h"
#include "support/cuda.h"
#include "support/parallel.h"
#include "support/text.h"

namespace {

// Keeps a GPU's stream busy for milliseconds, so that work which does not wait for it overtakes it.
class Delay {
  public:
    void queue_on(const Stream& stream) const {
        for (int value = 0; value < 50; ++value)
            HIP_OK(hipMemsetAsync(memory_.get(), value, bytes_, stream.get()));
    }

  private:
    size_t bytes_ = PerDevice<size_t>{.cpu = 1, .emulated = 1, .gpu = 256 << 20}.here();
    DeviceMemory memory_ = allocate_on_device(bytes_);
};

TEST(RandStreamOrder, AGeneratorWaitsForEarlierWorkOnItsStream) {
    const Delay delay;
    const Call call = parse_call("uint:5001");
    for_each_engine([&](const Engine& engine) {
        const Stream stream = create_stream();
        Generator generator(engine);
        generator.use_stream(stream);
        const Generator reference(engine);
        // The first round also sets the engine up.
        for (int round = 0; round < 2; ++round) {
            const Output output(call, stream);
            delay.queue_on(stream);
            HIP_OK(hipMemsetAsync(output.data(), 0, call.count * sizeof(unsigned), stream.get()));
            RAND_OK(invoke(Library::rocrand, generator.handle(), call, output.data()));
            EXPECT_EQ(output.read(), reference.run(text(call))) << "round " << round;
        }
    });
}

TEST(RandStreamOrder, TheSequenceGoesOnAfterAChangeOfStream) {
    for_each_engine([](const Engine& engine) {
        Generator generator(engine);
        const Generator reference(engine);
        for (const Stream& stream : {create_stream(), Stream{}, create_stream()}) {
            generator.use_stream(stream);
            EXPECT_EQ(generator.run("uint:1001"), reference.run("uint:1001"));
        }
    });
}

// No call waits for the last, so a table that is replaced too early spoils the call that reads it.
TEST(RandStreamOrder, QueuedPoissonCallsEachKeepTheirTable) {
    const Engine engine = engine_named("philox4x32_10");
    const Stream stream = create_stream();
    std::vector<Call> calls;
    std::list<Output> outputs;
    for (int lambda = 1; lambda <= 100; ++lambda) {
        calls.push_back({"poisson", {text(lambda)}, 100});
        outputs.emplace_back(calls.back(), stream);
    }
    const Delay delay;
    {
        Generator generator(engine);
        generator.use_stream(stream);
        delay.queue_on(stream);
        auto output = outputs.begin();
        for (const Call& call : calls)
            RAND_OK(invoke(Library::rocrand, generator.handle(), call, output++->data()));
    }  // It may be destroyed with its work still queued.
    const Generator reference(engine, Place::host);
    auto output = outputs.begin();
    for (const Call& call : calls) EXPECT_EQ(output++->read(), reference.run(text(call))) << call;
}

// The second call sends no table, and the first one's is held up.
TEST(RandStreamOrder, APoissonCallWaitsForTheTableThatAnotherStreamSends) {
    const Engine engine = engine_named("philox4x32_10");
    const Call call = parse_call("poisson(300):1000");
    const std::array streams{create_stream(), create_stream()};
    const Output first(call, streams[0]), second(call, streams[1]);
    Generator generator(engine);
    const Generator reference(engine, Place::host);
    ASSERT_EQ(generator.run("poisson(3):8"), reference.run("poisson(3):8"));

    const Delay delay;
    delay.queue_on(streams[0]);
    generator.use_stream(streams[0]);
    RAND_OK(invoke(Library::rocrand, generator.handle(), call, first.data()));
    generator.use_stream(streams[1]);
    RAND_OK(invoke(Library::rocrand, generator.handle(), call, second.data()));
    EXPECT_EQ(first.read(), reference.run(text(call)));
    EXPECT_EQ(second.read(), reference.run(text(call)));
}

TEST(RandStreamOrder, AHostGeneratorThatDoesNotBlockTakesItsTurnInTheStream) {
    const Engine engine = engine_named("xorwow");
    const Call call = parse_call("uint:5001");
    const size_t bytes = call.count * sizeof(unsigned);
    const Stream stream = create_stream();
    const Output output(call, stream);
    Generator generator(engine, Place::host_in_stream_order);
    generator.use_stream(stream);
    void* pinned = nullptr;
    HIP_OK(hipHostMalloc(&pinned, bytes, 0));
    const std::shared_ptr<void> owner(pinned, hipHostFree);

    const Delay delay;
    delay.queue_on(stream);
    HIP_OK(hipMemcpyAsync(pinned, output.data(), bytes, hipMemcpyDeviceToHost, stream.get()));
    RAND_OK(invoke(Library::rocrand, generator.handle(), call, pinned));
    HIP_OK(hipMemcpyAsync(output.data(), pinned, bytes, hipMemcpyHostToDevice, stream.get()));
    EXPECT_EQ(output.read(), Generator(engine, Place::host).run(text(call)));
}

TEST(RandStreamOrder, ThreadsWithGeneratorsOfTheirOwnDoNotDisturbEachOther) {
    const size_t threads = PerDevice<size_t>{.cpu = 16, .emulated = 2, .gpu = 16}.here();
    const char* const names[] = {"philox4x32_10", "xorwow", "sobol32", "mtgp32"};
    all_at_once(threads, [&](size_t thread) {
        const Engine engine = engine_named(names[kernels_are_costly() ? 0 : thread % 4]);
        Generator generator(engine);
        generator.use_stream(create_stream());
        const Generator reference(engine, Place::host);
        for (size_t round = 0; round < 4; ++round) {
            const std::string script =
                text("set_seed(", thread, "),uint:1001,poisson(", 1 + thread + round, "):777");
            EXPECT_EQ(generator.run(script), reference.run(script)) << engine.name << ' ' << script;
        }
    });
}

TEST(RandStreamOrder, ThreadsThatShareAGeneratorTakeTurns) {
    const Generator shared(engine_named("philox4x32_10"));
    std::vector<std::vector<double>> parts(8);
    all_at_once(parts.size(),
                [&](size_t thread) { parts[thread] = shared.run("uint:1001").values(); });
    const Sample whole = draw("philox4x32_10", "uint:8008");
    for (size_t turn = 0; turn < parts.size(); ++turn)
        EXPECT_EQ(std::ranges::count(parts, whole.slice(1001 * turn, 1001).values()), 1) << turn;
}

// Captures the calls in one graph. Only initialisation comes first, as rocRAND asks.
void expect_graph_draws_as_calls_do(const Engine& engine, const std::vector<Call>& calls) {
    const Stream stream = create_stream();
    Generator generator(engine);
    const Generator reference(engine);
    generator.run("set_seed(7),initialize_generator");
    reference.run("set_seed(7)");
    generator.use_stream(stream);
    std::vector<Output> outputs;
    for (const Call& call : calls) outputs.emplace_back(call, stream);
    HIP_OK(hipDeviceSynchronize());

    const Graph graph(stream, [&] {
        for (size_t i = 0; i < calls.size(); ++i)
            RAND_OK(invoke(Library::rocrand, generator.handle(), calls[i], outputs[i].data()));
    });
    for (const Output& output : outputs) output.read(/*written=*/false);

    graph.replay();
    std::vector<Sample> first;
    for (size_t i = 0; i < calls.size(); ++i) {
        first.push_back(outputs[i].read());
        EXPECT_EQ(first[i], reference.run(text(calls[i]))) << calls[i];
    }
    // The generator goes on from there, and other tables do not displace those of the graph.
    for (int lambda = 100; lambda < 140; ++lambda) {
        const std::string call = text("poisson(", lambda, "):100");
        ASSERT_EQ(generator.run(call), reference.run(call)) << call << " after the graph";
    }

    // A position that is a counter is recorded with the call. Other engines' states move on.
    const bool repeats = engine.family == Family::counter || engine.family == Family::sobol;
    for (int replay = 2; replay <= 3; ++replay) {
        for (const Output& output : outputs) output.spoil();
        graph.replay();
        for (size_t i = 0; i < calls.size(); ++i) {
            const Sample sample = outputs[i].read();
            EXPECT_LT(misfit(calls[i], sample.values()), 1) << calls[i] << " in replay " << replay;
            if (repeats) {
                EXPECT_EQ(sample, first[i]) << calls[i] << " in replay " << replay;
            }
        }
    }
}

// One engine at a time, since what other threads do would spoil a capture.
TEST(RandGraph, DrawsWhatTheSameCallsDrawAndCanBeReplayed) {
    const std::vector<Call> calls = parse_calls(
        "uint:140001,normal(2,5):5001,poisson(10):5000,uniform_double:5000,poisson(500):5000");
    for (const Engine& engine : engines()) {
        if (kernels_are_costly() && engine.name != "philox4x32_10") continue;
        SCOPED_TRACE(engine.name);
        EXPECT_NO_THROW(expect_graph_draws_as_calls_do(engine, calls));
    }
}

TEST(RandGraph, AGeneratorThatIsFirstUsedInACaptureIsSeededOutsideIt) {
    const Call call = parse_call("uint:1000");
    for (const char* name : {"xorwow", "mtgp32", "mt19937"}) {
        if (kernels_are_costly() && name != std::string("xorwow")) continue;
        const Stream stream = create_stream();
        const Output output(call, stream);
        const auto capture_with = [&](Generator& generator) {
            generator.use_stream(stream);
            return Graph(stream, [&] {
                RAND_OK(invoke(Library::rocrand, generator.handle(), call, output.data()));
            });
        };
        Generator launched(engine_named(name)), abandoned(engine_named(name));
        const Graph graph = capture_with(launched);
        graph.replay();
        const Sample first = output.read();
        EXPECT_EQ(first, Generator(engine_named(name), Place::host).run(text(call))) << name;
        graph.replay();
        EXPECT_NE(output.read(), first) << name;

        capture_with(abandoned);
        const Call later = parse_call("uniform:4096");
        EXPECT_LT(misfit(later, abandoned.run(text(later)).values()), 1) << name;
    }
}

}  // namespace
