//! Checks that the libm functions behind seeded output keep returning exactly the same bits.
//!
//! A change in rounding would alter only a rare sample, so the tests that pin whole samples would
//! miss it. A failure here means that seeded output has changed: never update the expected values.

use sha2::{Digest, Sha256};

/// Returns 100,000 positive numbers with scattered mantissas, from 2^`least` up to 2^`bound`. The
/// exponent -1023 stands for the subnormal numbers.
fn inputs(least: i64, bound: i64) -> impl Iterator<Item = f64> {
    (0..100_000).map(move |index: i64| {
        let exponent = (1023 + least + index % (bound - least)) as u64;
        let mantissa = (index as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 12;
        f64::from_bits(exponent << 52 | mantissa)
    })
}

fn negatives(least: i64, bound: i64) -> impl Iterator<Item = f64> {
    inputs(least, bound).map(|input| -input)
}

fn digest(function: fn(f64) -> f64, inputs: impl Iterator<Item = f64>) -> String {
    let mut hash = Sha256::new();
    inputs.for_each(|input| hash.update(function(input).to_bits().to_le_bytes()));
    base16ct::lower::encode_string(&hash.finalize()[..16])
}

#[test]
fn logarithms_and_exponentials_keep_every_bit() {
    let digests = [
        digest(libm::log, inputs(-54, 6).chain(inputs(-1023, 1024))),
        digest(libm::log1p, inputs(-60, 64).chain(negatives(-60, 0))),
        digest(libm::exp, inputs(-60, 10).chain(negatives(-60, 10))),
        digest(libm::expm1, inputs(-60, 10).chain(negatives(-60, 10))),
    ];
    assert_eq!(
        digests,
        [
            "646a43f19c88a82ce5ea8c1527ded311",
            "289b4651dfb30d943c9732552be1c9bc",
            "6503998533b3f02115033ff1cbfd64ae",
            "6ac5e62102be63e6a561d1daf3094638"
        ]
    );
}
