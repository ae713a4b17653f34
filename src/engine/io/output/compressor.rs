//! Compresses an output on several threads.
//!
//! The text is cut into pieces at fixed offsets, each piece is compressed by itself, and the
//! results are written in order. So the bytes do not depend on the number of threads, or on how the
//! text arrived.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, sync_channel};
use std::sync::{Arc, OnceLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::engine::io::compression::Encoder;

/// A helper has one piece in hand and two waiting, which last while the writer does one itself.
const PIECES_PER_HELPER: usize = 3;

/// The threads that compress the outputs of one run. Clones share them.
#[derive(Clone)]
pub struct CompressionPool(Arc<Helpers>);

struct Helpers {
    /// One less than the run's threads, since the thread that writes also compresses.
    count: usize,
    /// Started when first needed. `None` if they cannot be.
    pool: OnceLock<Option<ThreadPool>>,
    /// The pieces that have been handed to the helpers and are not finished.
    busy: AtomicUsize,
}

type PendingPiece = Receiver<io::Result<Vec<u8>>>;

impl CompressionPool {
    pub fn new(threads: usize) -> Self {
        Self(Arc::new(Helpers {
            count: threads - 1,
            pool: OnceLock::new(),
            busy: AtomicUsize::new(0),
        }))
    }

    fn max_busy(&self) -> usize {
        self.0.count * PIECES_PER_HELPER
    }

    /// Has a helper compress `piece`. If they all have enough to do, compresses it on this thread,
    /// which also keeps the writer from getting ahead of them.
    fn compress(&self, encoder: Encoder, piece: Vec<u8>) -> PendingPiece {
        let (sender, receiver) = sync_channel(1);
        let helpers = Arc::clone(&self.0);
        let has_room = helpers.busy.fetch_add(1, Relaxed) < self.max_busy();
        let job = move || {
            // The output is gone if the run has failed in the meantime.
            let _ = sender.send((encoder.compress)(&piece));
            helpers.busy.fetch_sub(1, Relaxed);
        };
        let start = || {
            ThreadPoolBuilder::new()
                .num_threads(self.0.count)
                .build()
                .ok()
        };
        match has_room.then(|| self.0.pool.get_or_init(start)) {
            Some(Some(pool)) => pool.spawn_fifo(job),
            _ => job(),
        }
        receiver
    }
}

/// The compression of one output.
pub struct Compressor {
    encoder: Encoder,
    pool: CompressionPool,
    /// The text of the next piece, which is not full yet.
    piece: Vec<u8>,
    pending: VecDeque<PendingPiece>,
    has_pieces: bool,
}

impl Compressor {
    pub fn new(encoder: Encoder, pool: CompressionPool) -> Self {
        Self {
            encoder,
            pool,
            piece: Vec::new(),
            pending: VecDeque::new(),
            has_pieces: false,
        }
    }

    /// Takes more text, and writes to `output` any pieces that are ready.
    pub fn write(&mut self, mut text: &[u8], output: &mut impl Write) -> io::Result<()> {
        let piece_len = self.encoder.piece_len;
        while let Some(rest) = text.split_off(..piece_len - self.piece.len()) {
            self.piece.extend_from_slice(rest);
            self.start_piece();
            self.piece.reserve_exact(piece_len);
            self.write_ready(2 * self.pool.max_busy(), output)?;
        }
        self.piece.extend_from_slice(text);
        Ok(())
    }

    /// Starts compressing the last piece. No more text may follow. An output with no text gets one
    /// empty piece, since an empty file is not an archive.
    pub fn end_text(&mut self) {
        if !self.piece.is_empty() || !self.has_pieces {
            self.start_piece();
        }
    }

    /// Writes the rest of the archive.
    pub fn finish(mut self, output: &mut impl Write) -> io::Result<()> {
        self.end_text();
        self.write_ready(0, output)?;
        output.write_all(self.encoder.ending)
    }

    fn start_piece(&mut self) {
        let piece = std::mem::take(&mut self.piece);
        (self.pending).push_back(self.pool.compress(self.encoder, piece));
        self.has_pieces = true;
    }

    /// Writes the oldest pieces for as long as they are ready, and waits for them while more than
    /// `max_pending` are left.
    fn write_ready(&mut self, max_pending: usize, output: &mut impl Write) -> io::Result<()> {
        while let Some(oldest) = self.pending.front() {
            let packed = match oldest.try_recv() {
                Ok(packed) => packed,
                Err(_) if self.pending.len() <= max_pending => break,
                Err(_) => oldest.recv().map_err(io::Error::other)?,
            };
            self.pending.pop_front();
            output.write_all(&packed?)?;
        }
        Ok(())
    }
}
