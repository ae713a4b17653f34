//! HMAC_DRBG, the CSPRNG of NIST SP 800-90A Rev. 1, §10.1.2.
//!
//! The state is an HMAC key and a value V. Output comes from repeating `V = HMAC(Key, V)`, and both
//! are replaced after each request. Section and table numbers refer to the standard, and a bare
//! number at the end of a line is the step that the line implements.

use rand_core::{TryCryptoRng, TryRng};
use zeroize::{Zeroize, Zeroizing};

use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::{Digest, HashFunction, Keyable};

/// The most bytes that one request may return: 2^19 bits (table 2).
pub const MAX_REQUEST_LEN: usize = 1 << 16;
/// The most requests between reseeds (table 2).
const RESEED_INTERVAL: u64 = 1 << 48;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum DrbgError {
    #[error("a request may not exceed {MAX_REQUEST_LEN} bytes")]
    RequestTooLong,
    #[error("the generator must be reseeded after 2^48 requests")]
    ReseedRequired,
    #[error("no entropy from the operating system: {0}")]
    NoEntropy(getrandom::Error),
}

/// A generator, which holds the standard's "working state".
pub struct HmacDrbg {
    algorithm: Keyable,
    dispatch: Dispatch,
    /// The standard's Key, stored as an HMAC that is already keyed with it.
    key: HashFunction,
    /// The standard's V.
    value: Digest,
    reseed_counter: u64,
}

/// The security strength of HMAC_DRBG over `algorithm`, in bytes (SP 800-57 Part 1, table 3).
pub fn security_strength(algorithm: Keyable) -> usize {
    if algorithm.digest_len() < 32 { 24 } else { 32 }
}

/// Returns an entropy input of the full security strength, from the operating system.
pub fn system_entropy(algorithm: Keyable) -> Result<Zeroizing<Vec<u8>>, DrbgError> {
    system_bytes(security_strength(algorithm))
}

/// Returns a nonce from the operating system, with half the security strength (§8.6.7).
pub fn system_nonce(algorithm: Keyable) -> Result<Zeroizing<Vec<u8>>, DrbgError> {
    system_bytes(security_strength(algorithm) / 2)
}

fn system_bytes(len: usize) -> Result<Zeroizing<Vec<u8>>, DrbgError> {
    let mut bytes = Zeroizing::new(vec![0; len]);
    getrandom::fill(&mut bytes).map_err(DrbgError::NoEntropy)?;
    Ok(bytes)
}

impl HmacDrbg {
    /// Instantiates a generator (§10.1.2.3).
    pub fn new(
        algorithm: Keyable,
        dispatch: Dispatch,
        entropy: &[u8],
        nonce: &[u8],
        personalization: &[u8],
    ) -> Self {
        let len = algorithm.digest_len();
        let mut drbg = Self {
            algorithm,
            dispatch,
            key: HashFunction::hmac(algorithm, &[0x00; Digest::MAX_LEN][..len], dispatch), // 2
            value: Digest::from_bytes(&[0x01; Digest::MAX_LEN][..len]).expect("a digest's length"), // 3
            reseed_counter: 1, // 5
        };
        drbg.update(&[entropy, nonce, personalization]); // 1, 4
        drbg
    }

    /// Mixes new entropy into the state (§10.1.2.4).
    pub fn reseed(&mut self, entropy: &[u8], additional: &[u8]) {
        self.update(&[entropy, additional]); // 1, 2
        self.reseed_counter = 1; // 3
    }

    /// Fills `output` with one request (§10.1.2.5).
    pub fn generate(&mut self, output: &mut [u8], additional: &[u8]) -> Result<(), DrbgError> {
        if output.len() > MAX_REQUEST_LEN {
            return Err(DrbgError::RequestTooLong); // §9.3.1 step 2
        }
        if self.reseed_counter > RESEED_INTERVAL {
            return Err(DrbgError::ReseedRequired); // 1
        }
        if !additional.is_empty() {
            self.update(&[additional]); // 2
        }
        self.key
            .iterate_hmac(&mut self.value, output, self.dispatch); // 3 to 5
        self.update(&[additional]); // 6
        self.reseed_counter += 1; // 7
        Ok(())
    }

    /// Fills `output` with prediction resistance (§9.3.1 step 7): the generator first reseeds from
    /// the operating system, and `additional` goes into that reseed.
    pub fn generate_unpredictably(
        &mut self,
        output: &mut [u8],
        additional: &[u8],
    ) -> Result<(), DrbgError> {
        self.reseed(&system_entropy(self.algorithm)?, additional);
        self.generate(output, &[])
    }

    /// The standard's update function (§10.1.2.2). Its provided_data is the concatenation of
    /// `provided`.
    fn update(&mut self, provided: &[&[u8]]) {
        for separator in [0x00, 0x01] {
            let mut hasher = self.key.hasher();
            hasher.update(&self.value);
            hasher.update(&[separator]);
            for piece in provided {
                hasher.update(piece);
            }
            let mut key = hasher.finish(); // 1, 4
            self.key = HashFunction::hmac(self.algorithm, &key, self.dispatch);
            key.zeroize();
            self.value = self.key.digest(&self.value); // 2, 5
            if provided.iter().all(|piece| piece.is_empty()) {
                break; // 3
            }
        }
    }
}

/// Each call is one request. A fill longer than [`MAX_REQUEST_LEN`] is divided into several.
impl TryRng for HmacDrbg {
    type Error = DrbgError;

    fn try_next_u32(&mut self) -> Result<u32, DrbgError> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, DrbgError> {
        rand_core::utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, output: &mut [u8]) -> Result<(), DrbgError> {
        output
            .chunks_mut(MAX_REQUEST_LEN)
            .try_for_each(|request| self.generate(request, &[]))
    }
}

impl TryCryptoRng for HmacDrbg {}

impl Drop for HmacDrbg {
    fn drop(&mut self) {
        self.value.zeroize();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn seeded() -> HmacDrbg {
        HmacDrbg::new(Keyable::SHA256, Dispatch::detect(), b"seed", b"", b"")
    }

    #[test]
    fn a_request_has_a_limit() {
        let mut output = vec![0; MAX_REQUEST_LEN + 1];
        assert_eq!(
            seeded().generate(&mut output, &[]),
            Err(DrbgError::RequestTooLong)
        );
        assert_eq!(seeded().generate(&mut output[1..], &[]), Ok(()));
    }

    #[test]
    fn the_counter_demands_a_reseed() {
        let mut drbg = seeded();
        drbg.reseed_counter = RESEED_INTERVAL;
        assert_eq!(drbg.generate(&mut [0; 8], &[]), Ok(()));
        assert_eq!(
            drbg.generate(&mut [0; 8], &[]),
            Err(DrbgError::ReseedRequired)
        );
        drbg.reseed(b"fresh", &[]);
        assert_eq!(drbg.generate(&mut [0; 8], &[]), Ok(()));
    }

    #[test]
    fn the_generator_trait_splits_long_fills_into_requests() {
        let mut filled = vec![0; MAX_REQUEST_LEN + 5];
        seeded().try_fill_bytes(&mut filled).unwrap();
        let mut requested = filled.clone();
        let mut drbg = seeded();
        drbg.generate(&mut requested[..MAX_REQUEST_LEN], &[])
            .unwrap();
        drbg.generate(&mut requested[MAX_REQUEST_LEN..], &[])
            .unwrap();
        assert!(filled == requested);
        assert_eq!(seeded().try_next_u64().unwrap().to_le_bytes(), filled[..8]);
    }
}
