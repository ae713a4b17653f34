//! The rounds of SHA-2, SHA-1 and MD5 on vectors, with one stream in each lane.
//!
//! The portable kernels are easier to compare with the standards. Here, `opaque` fixes the order of
//! each sum, so that the terms that are ready early are added first.

use super::lanes::{Lookahead, Rounds};
use super::vector::Vector;
use crate::engine::hash::kernel::portable::{md5, sha1};
use crate::engine::hash::kernel::{Word, unroll};

pub struct Sha2;

impl<V: Vector> Rounds<V, 8> for Sha2 {
    const IS_BIG_ENDIAN: bool = true;

    #[inline(always)]
    fn run(mut working: [V; 8], mut w: [V; 16], ahead: Lookahead<'_>) -> [V; 8] {
        let (last_constants, constants) = V::Word::K
            .as_chunks::<16>()
            .0
            .split_last()
            .expect("64 or 80");
        for k in constants {
            unroll!(i in ..16 => {
                working = sha2_round(working, w[i].add_to_each(k[i]));
                extend_sha2_schedule(&mut w, i);
            });
        }
        unroll!(i in ..16 => {
            working = sha2_round(working, w[i].add_to_each(last_constants[i]));
            ahead.step::<V>(i);
        });
        working
    }
}

#[inline(always)]
fn sha2_round<V: Vector>([a, b, c, d, e, f, g, h]: [V; 8], k_plus_w: V) -> [V; 8] {
    let early = h.add(k_plus_w).opaque().add(e.choice(f, g)).opaque();
    let t1 = early.add(e.big_sigma(1)).opaque();
    let t2 = a.majority(b, c).add(a.big_sigma(0)).opaque();
    [t1.add(t2), a, b, c, d.add(t1), e, f, g]
}

/// Replaces `W[t − 16]` with `W[t]` in a ring of the last 16 schedule words, where `i` is t mod 16.
#[inline(always)]
fn extend_sha2_schedule<V: Vector>(w: &mut [V; 16], i: usize) {
    let older = w[i]
        .add(w[(i + 1) % 16].small_sigma(0))
        .add(w[(i + 9) % 16]);
    w[i] = older.add(w[(i + 14) % 16].small_sigma(1));
}

pub struct Sha1;

impl<V: Vector<Word = u32>> Rounds<V, 5> for Sha1 {
    const IS_BIG_ENDIAN: bool = true;

    #[inline(always)]
    fn run(mut working: [V; 5], mut w: [V; 16], ahead: Lookahead<'_>) -> [V; 5] {
        unroll!(pass in ..5 => {
            unroll!(i in ..16 => {
                if pass > 0 {
                    w[i] = w[i].xor3(w[(i + 2) % 16], w[(i + 8) % 16]).xor(w[(i + 13) % 16]).rotate_left(1);
                }
                working = sha1_round(working, (16 * pass + i) / 20, w[i]);
                if pass == 2 {
                    ahead.step::<V>(i);
                }
            });
        });
        working
    }
}

#[inline(always)]
fn sha1_round<V: Vector<Word = u32>>([a, b, c, d, e]: [V; 5], stage: usize, w: V) -> [V; 5] {
    let f = match stage {
        0 => b.choice(c, d),
        2 => b.majority(c, d),
        _ => d.xor3(c, b),
    };
    let early = e
        .add(w.add_to_each(sha1::K[stage]))
        .opaque()
        .add(f)
        .opaque();
    [early.add(a.rotate_left(5)), a, b.rotate_left(30), c, d]
}

pub struct Md5;

impl<V: Vector<Word = u32>> Rounds<V, 4> for Md5 {
    const IS_BIG_ENDIAN: bool = false;

    #[inline(always)]
    fn run(mut working: [V; 4], w: [V; 16], ahead: Lookahead<'_>) -> [V; 4] {
        unroll!(round in [0 1 2 3] => {
            unroll!(step in ..16 => {
                working = md5_operation(working, round, step, w[md5::word_index(round, step)]);
                if step.is_multiple_of(4) {
                    ahead.step::<V>(4 * round + step / 4);
                }
            });
        });
        working
    }
}

#[inline(always)]
fn md5_operation<V: Vector<Word = u32>>(
    [a, b, c, d]: [V; 4],
    round: usize,
    step: usize,
    x: V,
) -> [V; 4] {
    let mixed = match round {
        0 => b.choice(c, d),
        1 => d.choice(b, c),
        2 => d.xor3(c, b),
        _ => b.md5_i(c, d),
    };
    let early = a.add(x).add_to_each(md5::SINES[16 * round + step]).opaque();
    [
        d,
        b.add(
            early
                .add(mixed)
                .rotate_left(md5::ROTATIONS[round][step % 4]),
        ),
        b,
        c,
    ]
}
