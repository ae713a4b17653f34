//! Writes messages to stderr.
//!
//! Each message is written whole, with the progress bar hidden and bidirectional controls escaped.
//! A failed write is remembered for [`lost_any`], since the sum commands must then fail as GNU's
//! do.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::error::{ContextKind, ContextValue};

use super::quote::quote;
use super::{bidi, progress};
use crate::engine::sys::stdio;

static PROGRAM: OnceLock<&'static str> = OnceLock::new();
static LOST_ANY: AtomicBool = AtomicBool::new(false);

pub fn set_program(name: &'static str) {
    PROGRAM.get_or_init(|| name);
}

/// Returns `hashkit`, or the name of the link through which the program was run.
pub fn program() -> &'static str {
    PROGRAM.get().copied().unwrap_or("hashkit")
}

/// Writes `PROGRAM: TEXT` as one line. Flush any pending results first, to keep the two in order.
pub fn message(text: impl Display) {
    line(format_args!("{}: {text}", program()));
}

/// Like [`message`], for advice that does not affect the results. Failing to write it does not
/// count for [`lost_any`].
pub fn advice(text: impl Display) {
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

/// Whether writing any message has failed.
pub fn lost_any() -> bool {
    LOST_ANY.load(Relaxed)
}

/// Writes `PROGRAM: NAME: CAUSE`.
pub fn file_error(name: &[u8], error: &io::Error) {
    message(format_args!("{}: {}", quote(name), cause(error)));
}

/// Writes an error and its causes, outermost first.
pub fn error(error: &anyhow::Error) {
    message(causes(error));
}

/// Returns the text of an error and its causes, outermost first.
pub fn causes(error: &anyhow::Error) -> String {
    Vec::from_iter(error.chain().map(cause)).join(": ")
}

/// Writes a usage error from clap, with control characters escaped. The error may quote a file name
/// that was mistaken for a flag.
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
        // clap's tips would repeat the argument unescaped.
        error.remove(ContextKind::Suggested);
    }
    // Bidirectional controls can also come from a value parser's message, or from the program's
    // name in the usage line.
    let plain = error.render().to_string();
    let mut escaped = plain.clone().into_bytes();
    bidi::escape_from(&mut escaped, 0);
    // clap's own printing adds colour, but fails on a full non-blocking pipe, so it is used only on
    // a terminal.
    let _ = match io::stderr().is_terminal() && escaped == plain.as_bytes() {
        true => error.print(),
        false => stdio::write_stderr(&escaped),
    };
}

/// Returns an error's text as a C program would print it, without Rust's ` (os error N)`.
pub fn cause(error: &(impl Display + ?Sized)) -> String {
    let mut text = error.to_string();
    if let Some(start) = text.rfind(" (os error ").filter(|_| text.ends_with(')')) {
        text.truncate(start);
    }
    text
}
