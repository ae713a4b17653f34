//! Has sequoia-openpgp read armour and packets, and keeps what came before any damage.

use std::io::Read;

use bstr::ByteSlice;
use sequoia_openpgp::Packet;
use sequoia_openpgp::armor::{Reader, ReaderMode};
use sequoia_openpgp::packet::Tag;
use sequoia_openpgp::parse::{Dearmor, PacketParserBuilder, PacketParserResult, Parse};

use crate::engine::formats::signature::marks;

/// The packets of a file or of one armoured block.
pub struct Packets {
    pub all: Vec<Packet>,
    /// Whether they were cut short, or followed by something that is no packet.
    pub is_damaged: bool,
    /// The tag that their first byte gives, which is known even if no packet can be read.
    pub first_tag: Option<u8>,
}

impl Packets {
    pub fn of_binary(bytes: &[u8]) -> Self {
        Self::read(bytes, Dearmor::Disabled)
    }

    pub fn of_armored(block: &[u8]) -> Self {
        // Pasting a block often drops or doubles its empty line, which ends the headers.
        let lines = block
            .lines()
            .filter(|it| !it.is_empty() && !it.contains(&b':'));
        let block = bstr::join("\n", lines).replacen("\n", "\n\n", 1);
        let (mut reader, mut bytes) = (Reader::from_bytes(&block, None), Vec::new());
        let is_whole = reader.read_to_end(&mut bytes).is_ok();
        let mut packets = Self::of_binary(&bytes);
        packets.is_damaged |= !is_whole;
        packets
    }

    /// Returns the text of a clearsigned message as a literal data packet, among its signatures.
    pub fn of_clearsigned(message: &[u8]) -> Self {
        Self::read(message, Dearmor::Enabled(ReaderMode::Tolerant(None)))
    }

    fn read(bytes: &[u8], dearmor: Dearmor) -> Self {
        let mut all = Vec::new();
        let read = || -> sequoia_openpgp::Result<()> {
            let builder = PacketParserBuilder::from_bytes(bytes)?.dearmor(dearmor);
            let mut next = builder
                .process_csf_message(true)
                .automatic_hashing(false)
                .build()?;
            while let PacketParserResult::Some(mut parser) = next {
                let buffered = parser.buffer_unread_content().map(drop);
                let tag = parser.packet.tag();
                if !matches!(tag, Tag::Marker | Tag::Padding | Tag::Trust | Tag::Reserved) {
                    all.push(parser.packet.clone());
                }
                // The parser gives this tag to bytes that it has skipped.
                anyhow::ensure!(tag != Tag::Reserved, "not a packet");
                (_, next) = buffered.and_then(|()| parser.next())?;
            }
            Ok(())
        };
        let is_damaged = read().is_err();
        Self {
            all,
            is_damaged,
            first_tag: marks::first_packet_tag(bytes),
        }
    }
}
