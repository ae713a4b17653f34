//! The terminal line that the bar is drawn on, kept so that a signal can wipe it.

use std::io;

use console::Term;
use indicatif::TermLike;

use crate::engine::os::signal;

/// indicatif leaves the cursor at the right edge, where the `^C` that the terminal echoes would
/// start a new line and strand the bar. This leaves it at the left.
#[derive(Debug)]
pub struct BarLine(pub Term);

impl TermLike for BarLine {
    fn flush(&self) -> io::Result<()> {
        // The handler wipes the line, and a frame after that would stay.
        if signal::is_ending() {
            return Ok(());
        }
        self.0.write_str("\r")?;
        self.0.flush()
    }

    fn width(&self) -> u16 {
        self.0.size().1
    }

    fn move_cursor_up(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_up(lines)
    }

    fn move_cursor_down(&self, lines: usize) -> io::Result<()> {
        self.0.move_cursor_down(lines)
    }

    fn move_cursor_right(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_right(columns)
    }

    fn move_cursor_left(&self, columns: usize) -> io::Result<()> {
        self.0.move_cursor_left(columns)
    }

    fn write_line(&self, text: &str) -> io::Result<()> {
        self.0.write_line(text)
    }

    fn write_str(&self, text: &str) -> io::Result<()> {
        self.0.write_str(text)
    }

    fn clear_line(&self) -> io::Result<()> {
        self.0.clear_line()
    }
}
