//! The CRCs: each one's polynomial, starting value and final step. A digest is the CRC as a
//! big-endian integer, as S3 and SFV files have it.
//!
//! A CRC is linear, so the ranges of a message can be hashed separately and then combined.

use super::{Digest, StreamHash};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel::{BitOrder, CrcEntry, Polynomial, Usable, kernel_input, tables};
use crate::engine::sys::volatile::VolatileBytes;

pub(super) struct CrcModel {
    polynomial: Polynomial,
    length_guard: LengthGuard,
}

/// How a CRC notices zeros at the start of a message, which leave a plain remainder unchanged.
#[derive(PartialEq)]
enum LengthGuard {
    /// The register starts as all ones.
    StartWithOnes,
    /// The message is followed by its length, little-endian, in as few bytes as possible.
    AppendLength,
}

/// The CRC of zip, gzip, PNG and SFV. GNU calls it `crc32b`.
pub(super) static CRC32: CrcModel = CrcModel::reflected(32, 0x04c1_1db7);
/// Castagnoli's CRC (RFC 3720), which Google Cloud Storage reports.
pub(super) static CRC32C: CrcModel = CrcModel::reflected(32, 0x1edc_6f41);
/// The CRC of the NVM Express specification, which is S3's default checksum.
pub(super) static CRC64_NVME: CrcModel = CrcModel::reflected(64, 0xad93_d235_94c9_3659);
/// The CRC of POSIX `cksum`.
pub(super) static POSIX: CrcModel = CrcModel {
    polynomial: Polynomial::new(32, 0x04c1_1db7, BitOrder::MostFirst),
    length_guard: LengthGuard::AppendLength,
};

impl CrcModel {
    const fn reflected(degree: u32, coefficients: u64) -> Self {
        Self {
            polynomial: Polynomial::new(degree, coefficients, BitOrder::LeastFirst),
            length_guard: LengthGuard::StartWithOnes,
        }
    }

    fn initial_register(&self) -> u64 {
        match self.length_guard {
            LengthGuard::StartWithOnes => u64::MAX >> (64 - self.polynomial.degree),
            LengthGuard::AppendLength => 0,
        }
    }
}

#[derive(Clone)]
pub(super) struct Crc {
    model: &'static CrcModel,
    kernel: Usable<CrcEntry>,
    register: u64,
    length: u64,
}

impl Crc {
    pub fn new(model: &'static CrcModel, dispatch: Dispatch) -> Self {
        Self {
            model,
            kernel: dispatch.best(tables::CRC),
            register: model.initial_register(),
            length: 0,
        }
    }

    /// Continues the message with the bytes that `next` has hashed.
    pub fn append(&mut self, next: &Self) {
        // `next` started from the initial register, and should have started from ours. The
        // difference between the two passes through its bytes as if they were all zeros.
        let difference = self.register ^ self.model.initial_register();
        self.register = next.register ^ self.model.polynomial.after_zeros(difference, next.length);
        self.length += next.length;
    }
}

impl StreamHash for Crc {
    fn output_len(&self) -> usize {
        self.model.polynomial.degree as usize / 8
    }

    fn update(&mut self, bytes: VolatileBytes<'_>) {
        let polynomial = &self.model.polynomial;
        self.register = (self.kernel).update(polynomial, self.register, kernel_input(bytes));
        self.length += bytes.len() as u64;
    }

    fn finish(&mut self) -> Digest {
        if self.model.length_guard == LengthGuard::AppendLength {
            let used = 8 - self.length.leading_zeros() as usize / 8;
            self.update(VolatileBytes::from(&self.length.to_le_bytes()[..used]));
        }
        let mut digest = Digest::copy_of(&(!self.register).to_le_bytes()[..self.output_len()]);
        if self.model.polynomial.order == BitOrder::LeastFirst {
            digest.reverse();
        }
        digest
    }
}
