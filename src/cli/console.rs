//! Standard error: notes, the progress bar and statistics.

use std::{
    fmt::Display,
    io::{self, IsTerminal, Write},
    sync::{
        Barrier,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use anstyle::AnsiColor;
use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use knightsat::{Monitor, Options, Progress, keywords::Settings};

use super::signals;

/// Work that ends sooner shows no progress bar.
const QUIET_TIME: Duration = Duration::from_millis(500);
const LOG_INTERVAL: Duration = Duration::from_secs(5);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// A user's text without the characters that could steer a terminal.
pub(super) fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}

// Standard error may be closed, and then there is nobody to tell.
pub(super) fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "{message}");
}

/// anstream drops the colour when standard error is no terminal, or `NO_COLOR` is set.
pub(super) fn complain(label: &str, message: impl Display) {
    let style = AnsiColor::Red.on_default().bold();
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}");
}

/// A request that is watched from the console. Statistics are printed when it is dropped.
pub(super) struct Watched {
    pub options: Options,
    pub monitor: Monitor,
    began: Instant,
    prints_stats: bool,
}

impl Watched {
    /// Each call of the library has the whole time limit, and Ctrl-C ends the program at once.
    pub fn new(settings: &Settings) -> Self {
        let monitor = Monitor::default();
        Self {
            options: settings.options.clone().monitor(&monitor),
            monitor,
            began: Instant::now(),
            prints_stats: settings.has_stats,
        }
    }

    /// Call it after the input is read. The time limit counts from now, and Ctrl-C cleans up.
    pub fn start(settings: &Settings) -> Self {
        let mut watched = Self::new(settings);
        watched.options = watched.options.clone().start_clock();
        watched.catch_signals();
        watched
    }

    pub fn catch_signals(&self) {
        let monitor = self.monitor.clone();
        signals::on_signal(move || monitor.cancel());
    }

    /// Does the work, with a progress bar if it takes long and standard error is a terminal.
    pub fn with_progress<T>(&self, work: impl FnOnce(&Options) -> T) -> T {
        self.with_progress_unless(false, work)
    }

    /// Results that scroll by on the terminal are their own progress bar.
    pub fn with_progress_unless<T>(&self, results_scroll_by: bool, work: impl FnOnce(&Options) -> T) -> T {
        match results_scroll_by || !io::stderr().is_terminal() {
            true => work(&self.options),
            false => self.watched_by(show_progress, work),
        }
    }

    /// A count or a search for the best tour may run for hours in a batch job, so without a terminal its
    /// milestones are logged.
    pub fn with_milestones<T>(&self, work: impl FnOnce(&Options) -> T) -> T {
        self.watched_by(if io::stderr().is_terminal() { show_progress } else { log_milestones }, work)
    }

    fn watched_by<T>(&self, watch: fn(&Monitor, &mpsc::Receiver<()>), work: impl FnOnce(&Options) -> T) -> T {
        let (is_working, is_done) = mpsc::channel::<()>();
        let started = &Barrier::new(2);
        thread::scope(|scope| {
            let watcher = thread::Builder::new().spawn_scoped(scope, move || {
                started.wait();
                watch(&self.monitor, &is_done)
            });
            // A new thread reserves address space, which must be over before the work measures what is left. If no
            // thread can start, the work goes on unwatched.
            if watcher.is_ok() {
                started.wait();
            }
            let _is_working = is_working;
            work(&self.options)
        })
    }
}

/// The pass of a count, or the value and the bound of the best tour.
fn milestone(progress: &Progress) -> Option<String> {
    match (progress.passes, progress.value, progress.bound) {
        (Some((done, time_left)), ..) => Some(format!("pass {}, about {} left", done + 1, HumanDuration(time_left))),
        (None, Some(value), Some(bound)) => Some(format!("best {value}, bound {bound}")),
        (None, None, Some(bound)) => Some(format!("no tour yet, bound {bound}")),
        (None, _, None) => None,
    }
}

fn log_milestones(monitor: &Monitor, is_done: &mpsc::Receiver<()>) {
    let mut logged = None;
    while is_done.recv_timeout(LOG_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let reached = milestone(&monitor.progress());
        reached.iter().filter(|_| reached != logged).for_each(note);
        logged = reached;
    }
}

fn show_progress(monitor: &Monitor, is_done: &mpsc::Receiver<()>) {
    let (bar, mut pause) = (ProgressBar::no_length(), QUIET_TIME);
    while is_done.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = REDRAW_INTERVAL;
        let record = monitor.progress();
        let template = match (record.total, record.done) {
            (Some(_), _) => "{msg} {bar:30} {human_pos}/{human_len} [{elapsed}]",
            (None, 0) => "{spinner} {msg} [{elapsed}]",
            (None, _) => "{spinner} {msg} {human_pos} [{elapsed}]",
        };
        bar.set_style(ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_spinner()));
        bar.update(|state| {
            state.set_len(record.total.unwrap_or(0));
            state.set_pos(record.done);
        });
        bar.set_message(match milestone(&record) {
            Some(reached) => format!("{reached}: {}", record.activity),
            None => record.activity.into(),
        });
    }
    if pause != QUIET_TIME {
        bar.finish_and_clear();
    }
}

impl Drop for Watched {
    fn drop(&mut self) {
        if !self.prints_stats {
            return;
        }
        let record = self.monitor.statistics();
        for (name, figure) in record.figures {
            note(format_args!("{name}: {figure}"));
        }
        for (activity, time) in record.times {
            note(format_args!("time {activity}: {:.4} s", time.as_secs_f64()));
        }
        note(format_args!("total time: {:.4} s", self.began.elapsed().as_secs_f64()));
    }
}
