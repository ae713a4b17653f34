//! CRCs by table lookup, eight bytes at a time, and the polynomial arithmetic behind them.
//!
//! A CRC is the remainder when the message, read as a polynomial over GF(2), is divided by a fixed
//! [`Polynomial`]. Two conventions let the same code serve every width and both bit orders:
//!
//! - A polynomial of a lower degree is multiplied by a power of x to give it degree 64. Its
//!   remainders are then shifted by the same amount, and are otherwise unchanged.
//! - The running remainder, called the *register*, is stored as the eight bytes that have to be
//!   XORed into the next eight bytes of the message, read as a little-endian integer.

use std::sync::OnceLock;

/// The number of bytes that a SIMD kernel folds in each step.
pub const FOLD_LEN: usize = 128;

/// Which bit of each message byte is the coefficient of the highest power of x.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BitOrder {
    /// Usually called a "reflected" CRC.
    LeastFirst,
    MostFirst,
}

pub struct Polynomial {
    /// The coefficients of x^63, in the top bit, down to x^0. The term x^64 is implied.
    coefficients: u64,
    pub degree: u32,
    pub order: BitOrder,
    /// The multipliers with which a SIMD kernel moves the low and the high half of 16 bytes
    /// forward by [`FOLD_LEN`] bytes.
    pub fold_keys: [u64; 2],
    /// `tables[n][b]` is the register after the byte `b` and `n` zero bytes. They are built on first
    /// use, which takes microseconds and keeps 16 KiB for each polynomial out of the binary.
    tables: OnceLock<Box<[[u64; 256]; 8]>>,
}

impl Polynomial {
    /// `coefficients` is the usual notation: the highest power first, without the term x^`degree`.
    pub const fn new(degree: u32, coefficients: u64, order: BitOrder) -> Self {
        let coefficients = coefficients << (64 - degree);
        let bits = 8 * FOLD_LEN as u64;
        let fold_keys = match order {
            BitOrder::MostFirst => [
                power(X, bits, coefficients),
                power(X, bits + 64, coefficients),
            ],
            // The halves trade places. The product of two reflected values also comes out
            // multiplied by x, so each exponent is one less.
            BitOrder::LeastFirst => [
                power(X, bits + 63, coefficients).reverse_bits(),
                power(X, bits - 1, coefficients).reverse_bits(),
            ],
        };
        Self {
            coefficients,
            degree,
            order,
            fold_keys,
            tables: OnceLock::new(),
        }
    }

    /// Returns what `register` becomes after `len` zero bytes, in time logarithmic in `len`.
    pub fn after_zeros(&self, register: u64, len: u64) -> u64 {
        let shift = power(X << 7, len, self.coefficients);
        self.reorder(multiply(self.reorder(register), shift, self.coefficients))
    }

    /// Converts a register to a polynomial with its highest power in the top bit, or back.
    fn reorder(&self, bits: u64) -> u64 {
        match self.order {
            BitOrder::LeastFirst => bits.reverse_bits(),
            BitOrder::MostFirst => bits.swap_bytes(),
        }
    }

    fn build_tables(&self) -> Box<[[u64; 256]; 8]> {
        let mut tables = Box::new([[0; 256]; 8]);
        tables[0] = std::array::from_fn(|byte| {
            let shifted = (0..8).fold(self.reorder(byte as u64), |bits, _| {
                times_x(bits, self.coefficients)
            });
            self.reorder(shifted)
        });
        for zeros in 1..8 {
            tables[zeros] = tables[zeros - 1].map(|register| step(&tables[0], register, 0));
        }
        tables
    }
}

/// Returns the register after `bytes`, which may have any length.
pub fn update(polynomial: &Polynomial, mut register: u64, bytes: &[u8]) -> u64 {
    let tables = polynomial.tables.get_or_init(|| polynomial.build_tables());
    let (words, tail) = bytes.as_chunks();
    for word in words {
        let mixed = (register ^ u64::from_le_bytes(*word)).to_le_bytes();
        register = (0..8).fold(0, |sum, i| sum ^ tables[7 - i][usize::from(mixed[i])]);
    }
    (tail.iter()).fold(register, |register, &byte| step(&tables[0], register, byte))
}

fn step(table: &[u64; 256], register: u64, byte: u8) -> u64 {
    table[usize::from(register as u8 ^ byte)] ^ (register >> 8)
}

/// The polynomial x. The functions below compute modulo x^64 + `modulus`.
const X: u64 = 0b10;

const fn times_x(value: u64, modulus: u64) -> u64 {
    (value << 1) ^ ((value >> 63) * modulus)
}

const fn multiply(mut value: u64, mut other: u64, modulus: u64) -> u64 {
    let mut product = 0;
    while other != 0 {
        product ^= (other & 1) * value;
        (value, other) = (times_x(value, modulus), other >> 1);
    }
    product
}

const fn power(mut base: u64, mut exponent: u64, modulus: u64) -> u64 {
    let mut result = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            result = multiply(result, base, modulus);
        }
        (base, exponent) = (multiply(base, base, modulus), exponent >> 1);
    }
    result
}
