//! The terminal that the progress bar is drawn on. It wraps [`Term`] so that the bar stays on one
//! line, which the signal handler can erase.

use std::io;

use console::Term;
use indicatif::TermLike;

use crate::engine::sys::signal;

/// A terminal that moves the cursor to the left edge after each frame. indicatif leaves it at the
/// right edge, where the `^C` that the terminal echoes would wrap to a new line and leave the bar
/// behind.
#[derive(Debug)]
pub struct BarLine(pub Term);

impl TermLike for BarLine {
    fn flush(&self) -> io::Result<()> {
        // The signal handler erases the line, so a frame drawn after it would stay on screen.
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
