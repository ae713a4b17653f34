//! CRCs by carry-less multiplication, known as *folding*.
//!
//! Multiplying a block by the right power of x, modulo the polynomial, gives a value that can be
//! XORed into the next block without changing the message's CRC. Repeating that reduces any number
//! of blocks to one, which the portable code then finishes.

use crate::engine::hash::kernel::portable::crc::{self, BitOrder, FOLD_LEN, Polynomial};
use crate::engine::hash::kernel::prefetch;

/// How many bytes ahead to prefetch. The CPU's own prefetcher stops at the end of each page.
const PREFETCH_DISTANCE: usize = 4096;

/// A SIMD vector that consists of 16-byte groups.
///
/// # Safety
/// `load` is the type's only constructor, and the other methods need no more CPU features than it
/// does.
pub unsafe trait Carryless: Copy {
    /// The vector's length in bytes: 16, 32 or 64.
    const LEN: usize;

    /// Loads the first `LEN` bytes. The CPU must have the type's features.
    unsafe fn load(bytes: &[u8]) -> Self;
    /// Stores over the first `LEN` bytes.
    fn store(self, bytes: &mut [u8]);
    /// Replaces each byte of `indices` by the byte with that index in the same group of `self`.
    fn shuffle(self, indices: Self) -> Self;
    /// In each group, multiplies each 64-bit half by the same half of `keys`, and XORs the two
    /// products into `next`.
    fn fold(self, keys: Self, next: Self) -> Self;
}

/// Does the same as [`crc::update`].
///
/// # Safety
/// The CPU has `V`'s features.
#[inline(always)]
pub unsafe fn update<V: Carryless>(polynomial: &Polynomial, register: u64, bytes: &[u8]) -> u64 {
    let ([first, blocks @ ..], tail) = bytes.as_chunks::<FOLD_LEN>() else {
        return crc::update(polynomial, register, bytes);
    };
    // The multiplication needs each group as a 128-bit integer with its powers of x in order.
    let flip = match polynomial.order {
        BitOrder::LeastFirst => 0,
        BitOrder::MostFirst => 15,
    };
    let order: [u8; 64] = std::array::from_fn(|i| (i as u8 % 16) ^ flip);
    let keys = [polynomial.fold_keys.map(u64::to_le_bytes); 4];
    // SAFETY: the caller promises the features.
    let (order, keys) = unsafe { (V::load(&order), V::load(keys.as_flattened().as_flattened())) };

    let mut folded = *first;
    for (byte, pending) in folded.iter_mut().zip(register.to_le_bytes()) {
        *byte ^= pending;
    }
    let mut sums = [keys; FOLD_LEN / 16];
    let sums = &mut sums[..FOLD_LEN / V::LEN];
    for (i, sum) in sums.iter_mut().enumerate() {
        // SAFETY: likewise.
        *sum = unsafe { V::load(&folded[i * V::LEN..]) }.shuffle(order);
    }
    for block in blocks {
        prefetch(block.as_ptr().wrapping_add(PREFETCH_DISTANCE));
        prefetch(block.as_ptr().wrapping_add(PREFETCH_DISTANCE + 64));
        for (i, sum) in sums.iter_mut().enumerate() {
            // SAFETY: likewise.
            let next = unsafe { V::load(&block[i * V::LEN..]) };
            *sum = sum.fold(keys, next.shuffle(order));
        }
    }
    for (i, sum) in sums.iter().enumerate() {
        sum.shuffle(order).store(&mut folded[i * V::LEN..]);
    }
    crc::update(polynomial, crc::update(polynomial, 0, &folded), tail)
}
