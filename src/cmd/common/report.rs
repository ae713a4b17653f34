//! Messages on standard error.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::error::{ContextKind, ContextValue};

use super::quote::quote;
use super::{bidi, progress};
use crate::engine::os::stdio;

static PROGRAM: OnceLock<&'static str> = OnceLock::new();
static LOST_ANY: AtomicBool = AtomicBool::new(false);

pub fn set_program(name: &'static str) {
    PROGRAM.get_or_init(|| name);
}

/// `hashkit`, or the name of the link that was run.
pub fn program() -> &'static str {
    PROGRAM.get().copied().unwrap_or("hashkit")
}

/// Writes `PROGRAM: TEXT` as one line. Flush any pending results first, to keep the two in order.
pub fn message(text: impl Display) {
    line(format_args!("{}: {text}", program()));
}

/// As [`message`], for what has no bearing on the results, so that losing it fails nothing.
pub fn aside(text: impl Display) {
    let _ = write_line(format_args!("{}: {text}", program()));
}

/// Writes one line, with no prefix.
pub fn line(text: impl Display) {
    LOST_ANY.fetch_or(write_line(text).is_err(), Relaxed);
}

fn write_line(text: impl Display) -> io::Result<()> {
    let mut line = format!("{text}\n").into_bytes();
    bidi::escape_from(&mut line, 0);
    progress::hidden(|| stdio::write_stderr(&line))
}

/// Whether a message could not be written.
pub fn lost_any() -> bool {
    LOST_ANY.load(Relaxed)
}

/// Writes `PROGRAM: NAME: CAUSE`.
pub fn file_error(name: &[u8], error: &io::Error) {
    message(format_args!("{}: {}", quote(name), cause(error)));
}

/// Writes an error and its causes, outermost first.
pub fn error(error: &anyhow::Error) {
    let causes: Vec<String> = error.chain().map(cause).collect();
    message(causes.join(": "));
}

/// Writes a usage error. A file name that was taken for a flag may hold control characters.
pub fn usage(mut error: clap::Error) {
    let unprintable = |(kind, value): (ContextKind, &ContextValue)| match value {
        ContextValue::String(text)
            if text.contains(|c: char| c.is_control() || bidi::is_control(c)) =>
        {
            Some((kind, text.escape_debug().to_string()))
        }
        _ => None,
    };
    for (kind, escaped) in error.context().filter_map(unprintable).collect::<Vec<_>>() {
        error.insert(kind, ContextValue::String(escaped));
        // The tips repeat the argument.
        error.remove(ContextKind::Suggested);
    }
    // A value's own parser may quote it, and the usage line has the name that was run.
    let plain = error.render().to_string();
    let mut escaped = plain.clone().into_bytes();
    bidi::escape_from(&mut escaped, 0);
    // clap adds colour, but gives up on a full pipe that was left non-blocking.
    let _ = match io::stderr().is_terminal() && escaped == plain.as_bytes() {
        true => error.print(),
        false => stdio::write_stderr(&escaped),
    };
}

/// An error's text as C programs give it, without Rust's ` (os error N)`.
pub fn cause(error: &(impl Display + ?Sized)) -> String {
    let mut text = error.to_string();
    if let Some(start) = text.rfind(" (os error ").filter(|_| text.ends_with(')')) {
        text.truncate(start);
    }
    text
}
