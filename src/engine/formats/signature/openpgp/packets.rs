//! Splits binary OpenPGP data into packets (RFC 9580, section 4.2). Only the headers are parsed
//! here, and the bodies are left to `gpgv`.

use std::iter;

#[derive(Debug)]
pub struct Malformed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PacketType {
    Signature,
    SecretKey,
    PublicKey,
    PublicSubkey,
    UserId,
    UserAttribute,
    /// A marker, padding, or one program's private note of trust.
    Ignorable,
    Other,
}

pub struct Packet<'a> {
    pub kind: PacketType,
    pub body: &'a [u8],
    /// The header and the body.
    pub raw: &'a [u8],
}

pub fn first_type(bytes: &[u8]) -> Option<PacketType> {
    let number = match *bytes.first()? {
        first @ 0xc0.. => first & 0x3f,
        legacy @ 0x80.. => (legacy >> 2) & 0x0f,
        _ => return None,
    };
    Some(match number {
        2 => PacketType::Signature,
        5 | 7 => PacketType::SecretKey,
        6 => PacketType::PublicKey,
        13 => PacketType::UserId,
        14 => PacketType::PublicSubkey,
        17 => PacketType::UserAttribute,
        10 | 12 | 21 => PacketType::Ignorable,
        _ => PacketType::Other,
    })
}

/// Returns the packets in `bytes`, skipping ignorable ones. A malformed packet yields an error, and
/// ends the iteration.
pub fn split(mut bytes: &[u8]) -> impl Iterator<Item = Result<Packet<'_>, Malformed>> {
    let packets = iter::from_fn(move || {
        if bytes.is_empty() {
            return None;
        }
        let packet = first(bytes);
        bytes = &bytes[packet.as_ref().map_or(bytes.len(), |found| found.raw.len())..];
        Some(packet.ok_or(Malformed))
    });
    packets.filter(|packet| !matches!(packet, Ok(found) if found.kind == PacketType::Ignorable))
}

/// Parses the first packet. Partial and indeterminate lengths are refused, since keys and
/// signatures may not use them.
fn first(bytes: &[u8]) -> Option<Packet<'_>> {
    let kind = first_type(bytes)?;
    let number = |start: usize, len: usize| {
        let digits = bytes.get(start..start + len)?.iter();
        Some(digits.fold(0, |sum, &byte| sum << 8 | usize::from(byte)))
    };
    let (header_len, body_len) = match (bytes[0], *bytes.get(1)?) {
        (0xc0.., ..192) => (2, number(1, 1)?),
        (0xc0.., 192..224) => (3, number(1, 2)? - (192 << 8) + 192),
        (0xc0.., 255) => (6, number(2, 4)?),
        (legacy @ ..0xc0, _) if legacy & 3 < 3 => {
            let len = 1 << (legacy & 3);
            (1 + len, number(1, len)?)
        }
        _ => return None,
    };
    let body = bytes.get(header_len..)?.get(..body_len)?;
    let raw = &bytes[..header_len + body_len];
    Some(Packet { kind, body, raw })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The lengths are the examples of RFC 9580, section 4.2.3.
    #[test]
    fn every_form_of_a_definite_length_is_read() {
        let forms: [(&[u8], usize); 6] = [
            (b"\xc2\x64", 100),
            (b"\xc2\xc5\xfb", 1723),
            (b"\xc2\xff\x00\x01\x86\xa0", 100_000),
            (b"\x88\x64", 100),
            (b"\x89\x06\xbb", 1723),
            (b"\x8a\x00\x01\x86\xa0", 100_000),
        ];
        for (header, len) in forms {
            let bytes = [header, &vec![7; len]].concat();
            let packet = first(&bytes).unwrap();
            assert_eq!(
                (packet.kind, packet.body.len()),
                (PacketType::Signature, len)
            );
            for cut in (0..=header.len()).chain([bytes.len() - 1]) {
                assert!(first(&bytes[..cut]).is_none());
            }
        }
        for open_ended in [b"\xc2\xe0\x07", b"\x8b\x01\x07"] {
            assert!(first(open_ended).is_none());
        }
    }
}
