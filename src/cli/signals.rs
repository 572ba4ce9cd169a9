//! Ctrl-C and its relatives: stop the work, let it clean up, then die by the same signal.
//!
//! A shell leaves a loop only if the program died by the signal. An exit code of 130 is not enough.

use std::{
    ffi::c_int,
    fs,
    io::{self, IsTerminal},
    sync::{
        Arc, Barrier, LazyLock,
        atomic::{AtomicUsize, Ordering},
    },
    thread,
    time::Duration,
};

use signal_hook::{consts, flag, low_level::emulate_default_handler};

#[cfg(unix)]
const SIGNALS: [c_int; 4] = [consts::SIGINT, consts::SIGTERM, consts::SIGHUP, consts::SIGQUIT];
#[cfg(not(unix))]
const SIGNALS: [c_int; 2] = [consts::SIGINT, consts::SIGTERM];

const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// How long the work has to clean up. Only a blocked read or write takes that long.
const GRACE: Duration = Duration::from_secs(3);

/// The number of the signal that has come, or 0.
static CAUGHT: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// From now on a signal calls `stop`, and the program should end with [`die_if_caught`].
///
/// If no thread or no handler can be had, a signal still ends the program, only less tidily.
pub(super) fn on_signal(stop: impl FnOnce() + Send + 'static) {
    let started = Arc::new(Barrier::new(2));
    let has_started = Arc::clone(&started);
    let watcher = thread::Builder::new().stack_size(64 << 10).spawn(move || {
        has_started.wait();
        while caught().is_none() {
            thread::sleep(POLL_INTERVAL);
        }
        stop();
        thread::sleep(GRACE);
        die_if_caught();
    });
    if watcher.is_err() {
        return;
    }
    // A new thread reserves address space, which must be over before the work measures what is left.
    started.wait();
    let ignored = ignored_signals();
    for signal in SIGNALS.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0) {
        let _ = flag::register_usize(signal, Arc::clone(&CAUGHT), signal as usize);
    }
}

/// Ends the program by the signal that has come, if one has.
pub(super) fn die_if_caught() {
    if let Some(signal) = caught() {
        let _ = emulate_default_handler(signal);
    }
}

/// Takes Ctrl-C as a request to stop early, so that the program ends with an exit code of its own.
pub(super) fn forgive_interrupt() {
    let _ = CAUGHT.compare_exchange(consts::SIGINT as usize, 0, Ordering::SeqCst, Ordering::SeqCst);
}

fn caught() -> Option<c_int> {
    Some(CAUGHT.load(Ordering::SeqCst) as c_int).filter(|&signal| signal != 0)
}

/// The signals that `nohup` or a shell's `&` told the program to ignore. Signal 1 is the lowest bit.
fn ignored_signals() -> u128 {
    const HANGUP: u128 = 1;
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    // Where the system does not tell, the sign of `nohup` is that it takes the terminal away.
    mask.unwrap_or_else(|| if io::stderr().is_terminal() { 0 } else { HANGUP })
}
