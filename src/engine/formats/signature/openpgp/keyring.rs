//! Collects the trusted OpenPGP keys, and merges all copies of each key.
//!
//! `gpgv` uses the first copy of a key that it finds, so a stale copy would hide a revocation in
//! another. In a merged key it sees every signature, and checks each one itself.

use indexmap::{IndexMap, IndexSet};

use super::packets::{self, Packet, PacketType};
use super::{super::KeyError, armor};

const KEY_REVOCATION: u8 = 0x20;

#[derive(Default)]
pub struct Keyring {
    /// The certificates, keyed by the body of the primary key's packet.
    certificates: IndexMap<Vec<u8>, Certificate>,
    /// Revocation certificates, which come without the key that they revoke.
    revocations: IndexSet<Vec<u8>>,
}

/// A primary key, its user IDs and its subkeys, keyed by packet type and body. The primary key is
/// first.
type Certificate = IndexMap<(PacketType, Vec<u8>), Component>;

struct Component {
    packet: Vec<u8>,
    signatures: IndexSet<Vec<u8>>,
}

impl Keyring {
    pub fn is_empty(&self) -> bool {
        self.certificates.is_empty()
    }

    pub fn add_armored(&mut self, text: &[u8]) -> Result<(), KeyError> {
        match armor::decode(text, "PUBLIC KEY BLOCK") {
            Ok(Some(bytes)) => self.add_packets(&bytes),
            Ok(None) => match armor::decode(text, "PRIVATE KEY BLOCK") {
                Ok(None) => Err(KeyError::Unrecognised),
                _ => Err(KeyError::Secret),
            },
            Err(packets::Malformed) => Err(KeyError::Damaged),
        }
    }

    pub fn add_packets(&mut self, bytes: &[u8]) -> Result<(), KeyError> {
        if bytes.is_empty() {
            return Err(KeyError::Damaged);
        }
        // The indices of the certificate and the component that a signature would belong to.
        let mut current: Option<(usize, usize)> = None;
        for packet in packets::split(bytes) {
            let packet = packet.map_err(|_| KeyError::Damaged)?;
            match (packet.kind, current) {
                (PacketType::SecretKey, _) => return Err(KeyError::Secret),
                (PacketType::PublicKey, _) => {
                    let entry = self.certificates.entry(packet.body.to_vec());
                    current = Some((entry.index(), add_component(entry.or_default(), &packet)));
                }
                (
                    PacketType::PublicSubkey | PacketType::UserId | PacketType::UserAttribute,
                    Some((key, _)),
                ) => {
                    current = Some((key, add_component(&mut self.certificates[key], &packet)));
                }
                // A revocation that does not directly follow a primary key was appended to the
                // file, or came alone.
                (PacketType::Signature, None | Some((_, 1..))) if is_key_revocation(&packet) => {
                    self.revocations.insert(packet.raw.to_vec());
                }
                (PacketType::Signature, Some((key, component))) => {
                    let signatures = &mut self.certificates[key][component].signatures;
                    signatures.insert(packet.raw.to_vec());
                }
                (PacketType::Signature, None) => return Err(KeyError::Unrecognised),
                _ => return Err(KeyError::Damaged),
            }
        }
        Ok(())
    }

    /// Writes the keys as `gpg --export` would. Each separate revocation is attached to every key,
    /// since `gpgv` accepts it only for the key that it was made for.
    pub fn write(&self, output: &mut impl std::io::Write) -> std::io::Result<()> {
        for certificate in self.certificates.values() {
            let mut components: Vec<_> = certificate.iter().collect();
            components.sort_by_key(|((kind, _), _)| *kind == PacketType::PublicSubkey);
            for ((kind, _), Component { packet, signatures }) in components {
                output.write_all(packet)?;
                let loose = (*kind == PacketType::PublicKey).then_some(&self.revocations);
                for signature in loose.into_iter().flatten().chain(signatures) {
                    output.write_all(signature)?;
                }
            }
        }
        Ok(())
    }
}

/// Adds `packet` to `certificate` unless it is already there, and returns its index.
fn add_component(certificate: &mut Certificate, packet: &Packet<'_>) -> usize {
    let entry = certificate.entry((packet.kind, packet.body.to_vec()));
    let index = entry.index();
    entry.or_insert_with(|| Component {
        packet: packet.raw.to_vec(),
        signatures: IndexSet::new(),
    });
    index
}

/// Whether `signature` revokes a key. The signature type is the byte after the version, or in
/// version 3 after the version and a length (RFC 9580, section 5.2).
fn is_key_revocation(signature: &Packet<'_>) -> bool {
    matches!(
        signature.body,
        [2 | 3, _, KEY_REVOCATION, ..] | [4..=255, KEY_REVOCATION, ..]
    )
}
