//! Reads an input in chunks on several threads, and hands them over in order.
//!
//! Each thread reads a chunk and prepares it while it is still in that core's cache. Whoever
//! finishes the chunk that is next in order consumes it, along with any that were waiting behind
//! it. So no thread waits for another while a buffer is free, and one thread alone is enough.

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::sync::{Condvar, Mutex, PoisonError};
use std::thread;

use super::content::Chunk;
use super::{CHUNK_SIZE, Content, Ending, InputError, ReadBuffer, lock};
use crate::engine::os::memory::has_room_for_threads;

/// More threads than this would only wait for memory, and each needs buffers.
const MOST_THREADS: usize = 16;
/// Mapped pages count as resident, a whole window at a time, so fewer chunks may be in flight.
const MOST_THREADS_WHEN_MAPPED: usize = 8;

/// An input that ends within this many chunks starts no thread.
const CHUNKS_BEFORE_THREADS: usize = 4;

/// Calls `prepare` on each chunk, on any thread, and then `consume` on each in order.
/// While a pipe is silent an empty chunk comes every so often, so that `consume` can watch the clock.
pub fn for_each_chunk<T: Default + Send, E: From<InputError> + Send>(
    content: &Content,
    threads: usize,
    prepare: impl Fn(&[u8], &mut T) + Sync,
    consume: impl FnMut(&[u8], &mut T) -> Result<(), E> + Send,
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
        let most_threads = if content.is_mapped() {
            MOST_THREADS_WHEN_MAPPED
        } else {
            MOST_THREADS
        };
        thread::scope(|scope| {
            // Without the memory or the threads, those that there are do the work.
            for others in 1..threads.min(most_threads) {
                if !has_room_for_threads(1)
                    || thread::Builder::new().spawn_scoped(scope, work).is_err()
                {
                    break;
                }
                // Two for each thread: one to fill while the other waits its turn.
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
    /// A buffer came free, or the outcome is known.
    changed: Condvar,
}

struct Buffers<T, E> {
    free: Vec<Buffer<T>>,
    waiting: BTreeMap<u64, (Chunk, Buffer<T>)>,
    next: u64,
    outcome: Option<Result<Ending, E>>,
}

struct Buffer<T> {
    bytes: ReadBuffer,
    prepared: T,
}

impl<T: Default> Buffer<T> {
    fn new() -> Option<Self> {
        let bytes = ReadBuffer::reserved(CHUNK_SIZE)?;
        let prepared = T::default();
        Some(Self { bytes, prepared })
    }
}

impl<T, E, P, C> Pipeline<'_, '_, T, E, P, C>
where
    E: From<InputError>,
    P: Fn(&[u8], &mut T),
    C: FnMut(&[u8], &mut T) -> Result<(), E>,
{
    /// Reads one chunk and consumes what can be consumed. False once the outcome is known.
    fn step(&self) -> bool {
        let Some(mut buffer) = self.free_buffer() else {
            return false;
        };
        let chunk = self.content.read(&mut buffer.bytes);
        (self.prepare)(chunk.bytes(&buffer.bytes), &mut buffer.prepared);

        let mut queue = lock(&self.queue);
        queue.waiting.insert(chunk.index, (chunk, buffer));
        // Taking the next chunk out of the queue is what makes a thread the consumer.
        while queue.outcome.is_none() {
            let next = queue.next;
            let Some((mut chunk, mut buffer)) = queue.waiting.remove(&next) else {
                return true;
            };
            drop(queue);
            let consumed = lock(&self.consume)(chunk.bytes(&buffer.bytes), &mut buffer.prepared);
            let outcome = match self.content.confirm(&chunk).map_err(E::from).and(consumed) {
                Ok(()) => chunk.ending.take().map(|ending| Ok(ending?)),
                Err(failure) => {
                    self.content.abandon();
                    Some(Err(failure))
                }
            };
            drop(chunk);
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
