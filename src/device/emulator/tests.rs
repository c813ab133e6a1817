use crate::device::{KernelSource, Launch, Limits, Stream, emulated};
use crate::error::{Error, Result};

const THREADS: usize = 64;
const BLOCKS: usize = 4;

/// `body` sees `out`, a float for each thread of the block, and `tile`, as many in shared memory.
fn kernel(body: &str) -> KernelSource {
    let text = format!(
        r#"struct Argument {{ float* out; unsigned* counter; }};
        extern "C" __global__ void __launch_bounds__(64) probe(Argument a) {{
            HIP_DYNAMIC_SHARED(float, tile)
            float* out = a.out + blockIdx.x * blockDim.x;
            const unsigned t = threadIdx.x;
            {body}
        }}"#
    );
    KernelSource { shared_bytes: 4 * THREADS, ..KernelSource::new("probe", text, THREADS) }
}

fn run(body: &str) -> Result<Vec<f32>> {
    #[repr(C)]
    struct Argument(*mut f32, *mut u32);
    let kernels = emulated(Limits::AMD).1.load(&[kernel(body)])?;
    let (mut out, mut counter) = (vec![0.0; BLOCKS * THREADS], 0);
    let argument = Argument(out.as_mut_ptr(), &mut counter);
    let argument = (&raw const argument).cast();
    // SAFETY: each body keeps to its block's part of `out`.
    unsafe { kernels[0].launch(&Launch { blocks: BLOCKS, argument, stream: Stream::NULL })? };
    Ok(out)
}

#[test]
fn a_barrier_hands_shared_memory_between_threads() {
    let out = run("__shared__ unsigned first;
        if (t == 0) first = blockIdx.x * blockDim.x + gridDim.x;
        tile[t] = t;
        __syncthreads();
        out[threadIdx.x] = first + tile[63 - t];");
    let expected = (0..BLOCKS * THREADS).map(|i| ((i ^ 63) + BLOCKS) as f32).collect();
    assert_eq!(out, Ok(expected));
}

#[test]
fn a_missing_barrier_is_a_race_whichever_thread_writes() {
    for writer in [0, 63] {
        let outcome = run(&format!("if (t == {writer}) tile[0] = 1; out[t] = tile[0];"));
        if cfg!(target_arch = "x86_64") {
            assert!(outcome.unwrap_err().to_string().contains("a race"), "writer {writer}");
        } else {
            assert!(outcome.unwrap().iter().any(|x| x.is_nan()), "writer {writer}");
        }
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn a_race_is_found_while_another_thread_maps_and_unmaps_shared_memory() {
    use libc::{MAP_ANONYMOUS, MAP_SHARED, PROT_READ, PROT_WRITE};
    // SAFETY: each mapping is new, and is never touched.
    let churn = || unsafe {
        let (access, kind) = (PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS);
        let maps = [(); 64].map(|()| libc::mmap(std::ptr::null_mut(), 4096, access, kind, -1, 0));
        maps.into_iter().for_each(|map| _ = libc::munmap(map, 4096));
    };
    std::thread::scope(|scope| {
        let race = |value| run(&format!("if (t == 0) tile[0] = {value}; out[t] = tile[0];"));
        let races = scope.spawn(move || [1, 2, 3, 4, 5, 6].map(race));
        while !races.is_finished() {
            churn();
        }
        for outcome in races.join().unwrap() {
            assert!(outcome.unwrap_err().to_string().contains("a race"));
        }
    });
}

#[test]
fn shared_memory_that_was_never_written_reads_as_poison() {
    assert!(run("out[t] = tile[t];").unwrap().iter().all(|x| x.is_nan()));
}

#[test]
fn a_block_may_wait_for_those_that_started_before_it() {
    let out = run("if (t == 0) {
            tile[0] = atomicAdd(a.counter, 0u);
            while (atomicAdd(a.counter, 0u) < blockIdx.x) __threadfence();
        }
        __syncthreads();
        out[t] = tile[0];
        if (t == 5) atomicAdd(a.counter, 1u);");
    assert_eq!(out, Ok((0..BLOCKS * THREADS).map(|i| (i / THREADS) as f32).collect()));
}

#[test]
fn faults_that_hardware_may_hide_are_errors() {
    for (body, complaint) in [
        ("tile[t + 1] = out[t];", "outside its 256 bytes"),
        ("tile[int(t) - 1] = out[t];", "outside its 256 bytes"),
        ("if (t == 9) return; __syncthreads(); out[t] = tile[t];", "thread 9 has returned"),
        ("if (t < 8) __syncthreads();\nelse __syncthreads(); out[t] = tile[t];", "on line 7"),
        ("int unused; out[t] = tile[t];", "unused"),
    ] {
        let message = run(body).unwrap_err().to_string();
        assert!(message.contains(complaint), "{body}: {message}");
    }
}

#[test]
fn a_kernel_must_fit_the_emulated_limits() {
    let fits = |limits, threads, shared_bytes| {
        let source = KernelSource { threads, shared_bytes, ..kernel("out[t] = tile[t];") };
        match emulated(limits).1.load(&[source]) {
            Ok(_) => true,
            Err(Error::Internal(_)) => false,
            Err(other) => panic!("{other}"),
        }
    };
    assert!(fits(Limits::AMD, 1024, 65536) && fits(Limits::NVIDIA, 64, 65537));
    assert!(!fits(Limits::AMD, 64, 65537) && !fits(Limits::NVIDIA, 1025, 0));
}

#[test]
fn a_table_is_an_aligned_copy() {
    let bytes: Vec<_> = (0..1000).map(|i| i as u8).collect();
    let table = emulated(Limits::AMD).1.upload(&bytes).unwrap();
    assert_eq!(table.address().addr() % 256, 0);
    // SAFETY: the table holds that many bytes, in host memory.
    assert_eq!(unsafe { std::slice::from_raw_parts(table.address(), bytes.len()) }, bytes);
}
