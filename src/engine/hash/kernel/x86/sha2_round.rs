//! One scalar round of SHA-2, in assembly.
//!
//! A round is 22 operations, which nearly saturate a core with four ALUs, so their order decides
//! the speed. This order was the fastest of some thousands timed on Zen 3. There the compiler's own
//! order, with its register spills, takes a quarter longer.

use std::arch::asm;

use crate::engine::hash::kernel::Word;

pub trait ScalarRound: Word {
    /// Runs one round, and returns the new working variables. `b_xor_c` carries this round's a ^ b
    /// to the next round, where it is b ^ c, so Maj takes only three operations.
    ///
    /// # Safety
    /// The CPU has BMI1 and BMI2, and the word K + W is readable `FIRST + STEP` rows after
    /// `k_plus_w`.
    unsafe fn round<Row, const FIRST: usize, const STEP: usize>(
        working: [Self; 8],
        b_xor_c: &mut Self,
        k_plus_w: *const Row,
    ) -> [Self; 8];
}

/// Implements [`ScalarRound`]. `$size` is the `asm!` modifier for a register of the word's size.
macro_rules! implement {
    ($word:ty, $size:literal) => {
        impl ScalarRound for $word {
            #[inline(always)]
            unsafe fn round<Row, const FIRST: usize, const STEP: usize>(
                [a, b, c, mut d, e, f, g, mut h]: [Self; 8],
                b_xor_c: &mut Self,
                k_plus_w: *const Row,
            ) -> [Self; 8] {
                // SAFETY: as the caller promises. Only the named registers and the flags change.
                unsafe {
                    asm!(
                        instruction!($size, rorx r, e; "{e0}"),
                        instruction!($size, rorx s, e; "{e1}"),
                        instruction!($size, xor r, s),
                        instruction!($size, andn s, e, g),
                        instruction!($size, add h; "[{k_plus_w} + {offset}]"),
                        instruction!($size, add h, s), // Half of Ch(e, f, g)
                        instruction!($size, rorx s, e; "{e2}"),
                        instruction!($size, xor r, s), // Σ1(e)
                        instruction!($size, mov s, f),
                        instruction!($size, and s, e), // The other half
                        instruction!($size, mov t, a),
                        instruction!($size, xor t, b),
                        instruction!($size, and m, t),
                        instruction!($size, add h, s),
                        instruction!($size, add h, r), // T1
                        instruction!($size, rorx s, a; "{a1}"),
                        instruction!($size, add d, h),
                        instruction!($size, rorx r, a; "{a0}"),
                        instruction!($size, xor r, s),
                        instruction!($size, xor m, b), // Maj(a, b, c)
                        instruction!($size, rorx s, a; "{a2}"),
                        instruction!($size, add h, m),
                        instruction!($size, xor r, s), // Σ0(a)
                        instruction!($size, add h, r),
                        a = in(reg) a,
                        b = in(reg) b,
                        d = inout(reg) d,
                        e = in(reg) e,
                        f = in(reg) f,
                        g = in(reg) g,
                        h = inout(reg) h,
                        m = inout(reg) *b_xor_c => _,
                        r = out(reg) _,
                        s = out(reg) _,
                        t = out(reg) *b_xor_c,
                        k_plus_w = in(reg) k_plus_w,
                        offset = const (FIRST + STEP) * size_of::<Row>(),
                        a0 = const Self::BIG_SIGMA[0][0],
                        a1 = const Self::BIG_SIGMA[0][1],
                        a2 = const Self::BIG_SIGMA[0][2],
                        e0 = const Self::BIG_SIGMA[1][0],
                        e1 = const Self::BIG_SIGMA[1][1],
                        e2 = const Self::BIG_SIGMA[1][2],
                        options(readonly, nostack),
                    );
                }
                [h, a, b, c, d, e, f, g]
            }
        }
    };
}

/// Builds the text of an instruction whose register operands all have the modifier `$size`. An
/// operand after the `;` is copied as written. For example, `instruction!(":e", rorx r, e; "{e0}")`
/// is `rorx {r:e}, {e:e}, {e0}`.
macro_rules! instruction {
    ($size:literal, $name:ident $first:ident $(, $more:ident)* $(; $last:literal)?) => {
        concat!(
            stringify!($name), " {", stringify!($first), $size, "}",
            $(", {", stringify!($more), $size, "}",)*
            $(", ", $last)?
        )
    };
}

implement!(u32, ":e");
implement!(u64, ":r");
