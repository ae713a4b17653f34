//! Collects the trusted OpenPGP keys, and merges all copies of the one that a signature names.
//!
//! Without the merge, a stale copy could hide a revocation in another. It is put off until a key is
//! needed, since checking the self-signatures of a whole keyring would take seconds.

use indexmap::IndexMap;
use sequoia_openpgp::packet::Tag;
use sequoia_openpgp::types::SignatureType;
use sequoia_openpgp::{Cert, Fingerprint, KeyHandle, Packet};

use super::packets::Packets;
use crate::engine::formats::signature::{KeyError, UnusableKey, marks};

#[derive(Default)]
pub struct Keyring {
    /// By the fingerprint of the primary key.
    keys: IndexMap<Fingerprint, Copies>,
    /// Every revocation of a primary key. A revocation certificate comes without its key, so each is
    /// offered to every key, and counts only for the one that it was made for.
    revocations: Vec<Packet>,
    /// The keys that the revocation certificates say they are by.
    said_to_be_revoked: Vec<KeyHandle>,
}

#[derive(Default)]
struct Copies {
    /// The packets of each copy.
    each: Vec<Vec<Packet>>,
    /// The primary key and its subkeys.
    handles: Vec<KeyHandle>,
    /// A copy that is cut short may have lost a revocation, so then the key is not used at all.
    is_damaged: bool,
}

impl Keyring {
    pub fn is_empty(&self) -> bool {
        self.keys.values().all(|copies| copies.is_damaged)
    }

    /// Adds the keys of one armoured block. If one of them cannot be read, `unread` is set.
    pub fn add_armored(
        &mut self,
        block: &[u8],
        unread: &mut Option<UnusableKey>,
    ) -> Result<(), KeyError> {
        self.add(Packets::of_armored(block), unread)
    }

    /// Like [`Self::add_armored`], for a binary file.
    pub fn add_packets(
        &mut self,
        bytes: &[u8],
        unread: &mut Option<UnusableKey>,
    ) -> Result<(), KeyError> {
        self.add(Packets::of_binary(bytes), unread)
    }

    fn add(&mut self, packets: Packets, unread: &mut Option<UnusableKey>) -> Result<(), KeyError> {
        // What may be a revocation certificate is never passed over.
        let is_whole = !packets.is_damaged
            && !packets.all.is_empty()
            && !matches!(packets.all[0], Packet::Unknown(_));
        if !is_whole && matches!(packets.first_tag, None | Some(marks::SIGNATURE_TAG)) {
            return Err(UnusableKey::OpenPgp.into());
        }
        let mut is_any_unread = packets.is_damaged || packets.all.is_empty();
        let mut copies: Vec<Vec<Packet>> = Vec::new();
        for packet in packets.all {
            match (packet.tag(), copies.last_mut()) {
                (Tag::SecretKey | Tag::SecretSubkey, _) => return Err(KeyError::Secret),
                (Tag::PublicKey, _) => copies.push(vec![packet]),
                (_, copy) if is_key_revocation(&packet) => {
                    if let (None, Packet::Signature(alone)) = (copy, &packet) {
                        self.said_to_be_revoked.extend(alone.get_issuers());
                    }
                    self.revocations.push(packet);
                }
                (_, None) => return Err(KeyError::Unrecognised),
                // A signature of an unknown version can prove nothing.
                (Tag::Signature, _) if matches!(packet, Packet::Unknown(_)) => {}
                (_, Some(copy)) => copy.push(packet),
            }
        }
        let count = copies.len();
        for (number, copy) in (1..).zip(copies) {
            let Packet::PublicKey(primary) = &copy[0] else {
                is_any_unread = true;
                continue;
            };
            let known = self.keys.entry(primary.fingerprint()).or_default();
            known.handles.extend(copy.iter().filter_map(handle_of));
            known.is_damaged |= packets.is_damaged && number == count;
            known.each.push(copy);
        }
        if is_any_unread {
            unread.get_or_insert(UnusableKey::OpenPgp);
        }
        Ok(())
    }

    /// Returns each key that is one of `issuers`, or has one as a subkey.
    pub fn find(&self, issuers: &[KeyHandle]) -> Vec<Cert> {
        let is_issuer = |handle: &KeyHandle| issuers.iter().any(|it| it.aliases(handle));
        let is_named =
            |copies: &&Copies| !copies.is_damaged && copies.handles.iter().any(is_issuer);
        (self
            .keys
            .values()
            .filter(is_named)
            .filter_map(|it| self.merge(it)))
        .collect()
    }

    /// Whether a revocation certificate names `cert`, even if it does not verify.
    pub fn is_said_to_be_revoked(&self, cert: &Cert) -> bool {
        (self.said_to_be_revoked.iter()).any(|it| it.aliases(cert.key_handle()))
    }

    fn merge(&self, copies: &Copies) -> Option<Cert> {
        let mut each = (copies.each.iter()).map(|copy| Cert::from_packets(copy.iter().cloned()));
        let first = each.next()?.ok()?;
        let merged = each
            .try_fold(first, |merged, copy| merged.merge_public(copy?))
            .ok()?;
        Some(
            merged
                .insert_packets(self.revocations.iter().cloned())
                .ok()?
                .0,
        )
    }
}

fn is_key_revocation(packet: &Packet) -> bool {
    matches!(packet, Packet::Signature(it) if it.typ() == SignatureType::KeyRevocation)
}

fn handle_of(packet: &Packet) -> Option<KeyHandle> {
    match packet {
        Packet::PublicKey(key) => Some(key.key_handle()),
        Packet::PublicSubkey(key) => Some(key.key_handle()),
        _ => None,
    }
}
