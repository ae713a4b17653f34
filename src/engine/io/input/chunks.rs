//! Reads an input in chunks on several threads, and delivers the chunks in order.
//!
//! Each thread reads a chunk and prepares it while it is still in that core's cache. There is no
//! dedicated consumer thread. The thread that finishes the next chunk in order consumes it, along
//! with any later chunks that are ready. So no thread waits for its turn while a buffer is free,
//! and the same code works with a single thread.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::content::{Chunk, ChunkBytes};
use super::{CHUNK_SIZE, Content, Ending, InputError, ReadBuffer, lock};

/// More threads than this would be limited by memory bandwidth, and each needs its own buffers.
const MAX_THREADS: usize = 16;
/// A lower limit for mapped files. Each chunk in flight keeps a whole region mapped, and mapped
/// pages count as resident memory.
const MAX_THREADS_WHEN_MAPPED: usize = 8;

/// The calling thread reads this many chunks alone, so that a small input starts no threads.
const CHUNKS_BEFORE_THREADS: usize = 4;

/// Calls `prepare` on each chunk, on any thread, and then `consume` on each chunk in order. The `T`
/// carries the results from one to the other, and is reused for later chunks.
///
/// While a pipe is idle, an empty chunk is delivered periodically, so that `consume` can check the
/// clock.
pub fn for_each_chunk<T: Default + Send, E: From<InputError> + Send>(
    content: &Content,
    threads: usize,
    prepare: impl Fn(ChunkBytes<'_>, &mut T) + Sync,
    consume: impl FnMut(ChunkBytes<'_>, &mut T) -> Result<(), E> + Send,
) -> Result<Ending, E> {
    let pipeline = Pipeline {
        content,
        prepare,
        consume: Mutex::new(consume),
        queue: Mutex::new(Buffers {
            free: vec![Buffer::new().ok_or(InputError::Io(ErrorKind::OutOfMemory.into()))?],
            waiting: BTreeMap::new(),
            next: 0,
            outcome: None,
        }),
        changed: Condvar::new(),
    };
    let work = || while pipeline.step() {};
    if (0..CHUNKS_BEFORE_THREADS).all(|_| pipeline.step()) {
        let add_buffers = |count| {
            let buffers = (0..count).map_while(|_| Buffer::new());
            lock(&pipeline.queue).free.extend(buffers);
            pipeline.changed.notify_all();
        };
        let max_threads = if content.is_mapped() {
            MAX_THREADS_WHEN_MAPPED
        } else {
            MAX_THREADS
        };
        thread::scope(|scope| {
            // If a thread cannot be started, those that are running do the work.
            for others in 1..threads.min(max_threads) {
                if thread::Builder::new().spawn_scoped(scope, work).is_err() {
                    break;
                }
                // Each thread gets two buffers, so it can fill one while the other waits to be
                // consumed. The first round also adds the calling thread's second buffer.
                add_buffers(if others == 1 { 3 } else { 2 });
            }
            work();
        });
    }
    let outcome = lock(&pipeline.queue).outcome.take();
    outcome.expect("work goes on until there is an outcome")
}

struct Pipeline<'a, 's, T, E, P, C> {
    content: &'a Content<'s>,
    prepare: P,
    consume: Mutex<C>,
    queue: Mutex<Buffers<T, E>>,
    /// Notified when a buffer becomes free, or the outcome is known.
    changed: Condvar,
}

struct Buffers<T, E> {
    free: Vec<Buffer<T>>,
    /// Prepared chunks that are waiting for their turn, by index.
    waiting: BTreeMap<u64, (Chunk, Buffer<T>)>,
    /// The index of the next chunk to consume.
    next: u64,
    /// Set at the end of the input or the first error, which stops every thread.
    outcome: Option<Result<Ending, E>>,
}

struct Buffer<T> {
    bytes: ReadBuffer,
    prepared: T,
    /// The chunk that was last consumed. Dropping it may unmap a region, which the next thread to
    /// fill this buffer does, so that the consumer is not held up.
    spent: Option<Chunk>,
}

impl<T: Default> Buffer<T> {
    fn new() -> Option<Self> {
        let bytes = ReadBuffer::reserved(CHUNK_SIZE)?;
        let prepared = T::default();
        Some(Self {
            bytes,
            prepared,
            spent: None,
        })
    }
}

impl<T, E, P, C> Pipeline<'_, '_, T, E, P, C>
where
    E: From<InputError>,
    P: Fn(ChunkBytes<'_>, &mut T),
    C: FnMut(ChunkBytes<'_>, &mut T) -> Result<(), E>,
{
    /// Reads and prepares one chunk, then consumes any chunks whose turn has come. Returns false
    /// once the outcome is known.
    fn step(&self) -> bool {
        let Some(mut buffer) = self.free_buffer() else {
            return false;
        };
        buffer.spent = None;
        let chunk = self.content.read(&mut buffer.bytes);
        (self.prepare)(chunk.bytes(&buffer.bytes), &mut buffer.prepared);

        let mut queue = lock(&self.queue);
        queue.waiting.insert(chunk.index, (chunk, buffer));
        // Only one thread can remove chunk `next` from the queue, and `next` advances only after
        // that chunk is consumed. So there is one consumer at a time.
        while queue.outcome.is_none() {
            let next = queue.next;
            let Some((mut chunk, mut buffer)) = queue.waiting.remove(&next) else {
                return true;
            };
            drop(queue);
            let consumed = lock(&self.consume)(chunk.bytes(&buffer.bytes), &mut buffer.prepared);
            let confirmed = self.content.confirm(&chunk, consumed.is_err());
            let outcome = match confirmed.map_err(E::from).and(consumed) {
                Ok(()) => chunk.ending.take().map(|ending| Ok(ending?)),
                Err(failure) => {
                    self.content.abandon();
                    Some(Err(failure))
                }
            };
            buffer.spent = Some(chunk);
            queue = lock(&self.queue);
            queue.outcome = outcome;
            queue.next += 1;
            if queue.free.is_empty() {
                self.changed.notify_all();
            }
            queue.free.push(buffer);
        }
        false
    }

    /// Waits for a free buffer. Returns `None` once the outcome is known.
    fn free_buffer(&self) -> Option<Buffer<T>> {
        let starved = |queue: &mut Buffers<T, E>| queue.free.is_empty() && queue.outcome.is_none();
        let queue = self.changed.wait_while(lock(&self.queue), starved);
        let mut queue = queue.unwrap_or_else(PoisonError::into_inner);
        match queue.outcome {
            Some(_) => None,
            None => queue.free.pop(),
        }
    }
}
