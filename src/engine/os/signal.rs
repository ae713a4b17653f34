//! Catching interrupts, and ending the process by them afterwards.
