//! Spreads work over threads, or does it on the calling thread where no other can start.

use rayon::prelude::*;

use super::{memory, slurm};

/// The address space that a thread reserves beyond what it uses: its stack, and the heap that
/// glibc gives each thread, which grows by mapping 128 MiB and keeping half.
const RESERVED_BY_A_THREAD: u64 = 132 << 20;

/// Where it is false, the compiler leaves the pool out of the program.
const HAS_THREADS: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

/// The threads that [`on_threads`] gives to its work.
#[derive(Clone, Copy)]
pub(crate) enum Threads {
    Pool,
    CallerAlone,
}

/// Runs the work on up to that many threads, which end with it. 0 means one for each core.
pub(crate) fn on_threads<T: Send>(wanted: usize, mut work: impl FnMut(Threads) -> T + Send) -> T {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let wanted = if wanted == 0 { slurm::cores().map_or(0, |granted| granted.min(cores())) } else { wanted };
    let threads = match memory::address_space_left() {
        _ if wanted == 1 || !HAS_THREADS => return work(Threads::CallerAlone),
        None => wanted,
        Some(left) => {
            let affordable = (left / 4 / RESERVED_BY_A_THREAD) as usize;
            if affordable == 0 {
                return work(Threads::CallerAlone);
            }
            affordable.min(if wanted == 0 { cores() } else { wanted })
        }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let result = pool.build_scoped(|thread| thread.run(), |pool| pool.install(|| work(Threads::Pool)));
    result.unwrap_or_else(|_| work(Threads::CallerAlone))
}

impl Threads {
    pub fn count(self) -> usize {
        match self {
            Self::Pool if HAS_THREADS => rayon::current_num_threads(),
            _ => 1,
        }
    }

    /// Does two pieces of work side by side, or the first and then the second.
    pub fn join<A: Send, B: Send>(self, first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
        match self {
            Self::Pool if HAS_THREADS => rayon::join(first, second),
            _ => (first(), second()),
        }
    }

    /// Maps each run of `size` items, and collects the results in order. One `scratch` serves many runs.
    pub fn map_chunks<T: Sync, S, R: Send, C: FromIterator<R> + FromParallelIterator<R>>(
        self,
        items: &[T],
        size: usize,
        scratch: impl Fn() -> S + Send + Sync,
        map: impl Fn(&mut S, &[T]) -> R + Send + Sync,
    ) -> C {
        match self {
            Self::Pool if HAS_THREADS && items.len() > size => items.par_chunks(size).map_init(scratch, map).collect(),
            _ => {
                let mut scratch = scratch();
                items.chunks(size).map(|chunk| map(&mut scratch, chunk)).collect()
            }
        }
    }

    /// The items that pass a test, in order.
    pub fn filter<T: Copy + Send + Sync>(self, items: &[T], passes: impl Fn(&T) -> bool + Send + Sync) -> Vec<T> {
        const RUN: usize = 1 << 14;
        let runs: Vec<Vec<T>> =
            self.map_chunks(items, RUN, || (), |(), run| run.iter().copied().filter(&passes).collect());
        runs.concat()
    }

    /// Maps each item, and merges the results until one is left or an error occurs.
    pub fn map_reduce<T: Sync, R: Default + Send, E: Send>(
        self,
        items: &[T],
        map: impl Fn(&T) -> Result<R, E> + Send + Sync,
        merge: impl Fn(R, R) -> Result<R, E> + Send + Sync,
    ) -> Result<R, E> {
        match self {
            Self::Pool if HAS_THREADS => items.par_iter().map(map).try_reduce(R::default, merge),
            _ => items.iter().try_fold(R::default(), |merged, item| merge(merged, map(item)?)),
        }
    }
}
