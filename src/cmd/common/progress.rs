//! The progress bar. It is drawn on stderr, only on a terminal, and only after a second of work.
//!
//! The work advances a [`Meter`], and a background thread reads the meter and redraws the bar. Code
//! that writes to the terminal calls [`hidden`] or [`dismiss`], so that its text and the bar do not
//! overwrite each other.

use std::io::IsTerminal;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::bar_line::BarLine;
use crate::engine::io::meter::Meter;
use crate::engine::sys::mutex::lock;
use crate::engine::sys::{cleanup, stdio};

const DELAY: Duration = Duration::from_secs(1);
const REDRAW_INTERVAL: Duration = Duration::from_millis(100);
const WITH_TOTAL: &str = "{wide_bar} {bytes}/{total_bytes} {bytes_per_sec} {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {bytes} {bytes_per_sec} {elapsed}";
const NARROW_WITH_TOTAL: &str = "{wide_bar} {bytes_per_sec} {eta}";
const NARROW_WITHOUT_TOTAL: &str = "{bytes} {bytes_per_sec}";

/// The state of the terminal's last line.
enum Screen {
    Clear,
    Showing(ProgressBar),
    /// Other output may be on the terminal's last line, so the bar must not appear again.
    Taken,
}

/// Every write to the terminal holds this lock, so that the bar cannot appear in the middle of a
/// line.
static SCREEN: Mutex<Screen> = Mutex::new(Screen::Clear);

/// Runs `write` with the bar off the screen.
pub fn hidden<T>(write: impl FnOnce() -> T) -> T {
    match &*lock(&SCREEN) {
        Screen::Showing(bar) => bar.suspend(write),
        Screen::Clear | Screen::Taken => write(),
    }
}

/// Removes the bar for good.
pub fn dismiss() {
    if let Screen::Showing(bar) = std::mem::replace(&mut *lock(&SCREEN), Screen::Taken) {
        remove(&bar);
    }
}

fn remove(bar: &ProgressBar) {
    bar.finish_and_clear();
    cleanup::forget_line();
}

/// A meter for the work to advance, and the thread that shows it.
pub struct Progress {
    meter: Arc<Meter>,
    /// Dropping the sender stops the thread.
    painter: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Progress {
    pub(super) fn start(allowed: bool) -> Self {
        let meter = Arc::new(Meter::default());
        let start_painter = || {
            let (stop, stopped) = channel();
            let meter = Arc::clone(&meter);
            let thread = std::thread::Builder::new().spawn(move || paint(&meter, &stopped));
            Some((stop, thread.ok()?))
        };
        let wanted =
            allowed && std::io::stderr().is_terminal() && !ProgressDrawTarget::stderr().is_hidden();
        let painter = wanted.then(start_painter).flatten();
        Self { meter, painter }
    }

    pub fn meter(&self) -> &Meter {
        &self.meter
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((stop, thread)) = self.painter.take() {
            drop(stop);
            let _ = thread.join();
        }
    }
}

fn paint(meter: &Meter, stopped: &Receiver<()>) {
    // Create the bar before the delay, so that the first rate it shows covers all the time so far.
    let bar = ProgressBar::hidden();
    let mut pause = DELAY;
    while stopped.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
        pause = REDRAW_INTERVAL;
        let mut screen = lock(&SCREEN);
        if !stdio::is_in_foreground() {
            continue;
        }
        if matches!(*screen, Screen::Clear) && is_under_way(meter) {
            cleanup::add_line();
            let line = BarLine(console::Term::buffered_stderr());
            let target = ProgressDrawTarget::term_like_with_hz(Box::new(line), 20);
            bar.set_draw_target(target);
            *screen = Screen::Showing(bar.clone());
        }
        if let Screen::Showing(bar) = &*screen {
            redraw(bar, meter);
        }
    }
    let mut screen = lock(&SCREEN);
    if let Screen::Showing(bar) = &*screen {
        remove(bar);
        *screen = Screen::Clear;
    }
}

/// Whether enough input has been read to show a bar. Before the first byte, the program that feeds
/// the pipe may be prompting for a password on this terminal. And if stdin is a terminal, a small
/// amount of input may be someone typing.
fn is_under_way(meter: &Meter) -> bool {
    let may_be_typed = meter.total().is_none() && std::io::stdin().is_terminal();
    meter.done() > if may_be_typed { 1 << 16 } else { 0 }
}

fn redraw(bar: &ProgressBar, meter: &Meter) {
    let total = meter.total();
    let is_narrow = console::Term::stderr().size().1 < 60;
    let template = match total {
        Some(_) if is_narrow => NARROW_WITH_TOTAL,
        Some(_) => WITH_TOTAL,
        None if is_narrow => NARROW_WITHOUT_TOTAL,
        None => WITHOUT_TOTAL,
    };
    bar.set_style(ProgressStyle::with_template(template).expect("the templates are valid"));
    bar.update(|state| {
        state.set_pos(meter.done());
        if let Some(total) = total {
            state.set_len(total);
        }
    });
}
