//! Treats two vectors as one of twice the width. In rounds such as MD5's, each operation waits for
//! the one before, so a second independent vector keeps the core's idle units busy.

use super::vector::Vector;

#[derive(Clone, Copy)]
pub struct Pair<V>(V, V);

/// Defines methods that call the same method on each half. In each parameter list, the vectors come
/// before the `;` and the scalars after it.
macro_rules! in_each_half {
    ($($name:ident($($vector:ident),*; $($plain:ident: $type:ty),*))*) => {
        $(
            #[inline(always)]
            fn $name(self, $($vector: Self,)* $($plain: $type),*) -> Self {
                Self(self.0.$name($($vector.0,)* $($plain),*), self.1.$name($($vector.1,)* $($plain),*))
            }
        )*
    };
}

// SAFETY: a pair is made only of `V`s, so it needs only `V`'s features. Its groups of lanes are
// those of the first vector followed by those of the second.
unsafe impl<V: Vector> Vector for Pair<V> {
    type Word = V::Word;
    const LANES: usize = {
        assert!(V::LANES <= 8);
        2 * V::LANES
    };
    const SIDE: usize = V::SIDE;

    #[inline(always)]
    unsafe fn load(words: &[V::Word]) -> Self {
        // SAFETY: the caller promises the features.
        unsafe { Self(V::load(words), V::load(&words[V::LANES..])) }
    }

    #[inline(always)]
    unsafe fn load_row(starts: &[*const u8], offset: usize) -> Self {
        // SAFETY: the caller promises the features, and vouches for the groups of both halves.
        unsafe {
            Self(
                V::load_row(starts, offset),
                V::load_row(&starts[V::LANES..], offset),
            )
        }
    }

    #[inline(always)]
    fn store(self, words: &mut [V::Word]) {
        self.0.store(words);
        self.1.store(&mut words[V::LANES..]);
    }

    #[inline(always)]
    fn zip(self, other: Self) -> [Self; 2] {
        let (first, second) = (self.0.zip(other.0), self.1.zip(other.1));
        [Self(first[0], second[0]), Self(first[1], second[1])]
    }

    in_each_half! {
        swap_bytes(;)
        add(other;)
        add_to_each(; word: V::Word)
        rotate_right(; bits: u32)
        shift_right(; bits: u32)
        xor(other;)
        xor3(y, z;)
        and_not(other;)
        choice(y, z;)
        majority(y, z;)
        md5_i(y, z;)
        opaque(;)
    }
}
