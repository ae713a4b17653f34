//! Spreads many small pieces of work that hash nothing, such as a `stat` of every listed file, over
//! the cores.

use std::num::NonZeroUsize;
use std::sync::Mutex;

use super::{start_pool, threads_or_cores};
use crate::engine::sys::mutex::lock;

/// Items are taken this many at a time, so that the threads seldom wait for each other.
const BATCH_LEN: usize = 256;

/// Returns the results of `map` for all `items`, in order, and that of `meanwhile`.
///
/// The calling thread runs `meanwhile` while the others start on the items, and then joins them.
pub fn sweep<T, R: Send, M>(
    items: impl Iterator<Item = T> + Send,
    map: impl Fn(T) -> R + Sync,
    threads: Option<NonZeroUsize>,
    meanwhile: impl FnOnce() -> M,
) -> (Vec<R>, M) {
    let (source, batches) = (Mutex::new((0_usize, items.fuse())), Mutex::new(Vec::new()));
    let take = || {
        let (taken, items) = &mut *lock(&source);
        *taken += 1;
        let batch: Vec<T> = items.take(BATCH_LEN).collect();
        (!batch.is_empty()).then_some((*taken, batch))
    };
    let work = || {
        while let Some((position, batch)) = take() {
            let results: Vec<R> = batch.into_iter().map(&map).collect();
            lock(&batches).push((position, results));
        }
    };
    let own_share = || (meanwhile(), work()).0;
    let helpers = threads_or_cores(threads).get() - 1;
    let other_result = match (helpers > 0).then(|| start_pool(helpers)).flatten() {
        None => own_share(),
        Some(pool) => pool.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, _| work());
            own_share()
        }),
    };
    let mut batches = std::mem::take(&mut *lock(&batches));
    batches.sort_unstable_by_key(|&(position, _)| position);
    let results = batches.into_iter().flat_map(|(_, results)| results);
    (results.collect(), other_result)
}
