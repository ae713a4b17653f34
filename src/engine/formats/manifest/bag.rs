//! Reads the character encoding that a BagIt bag declares for its manifests in `bagit.txt` (RFC
//! 8493, section 2.1.1), and converts a manifest from that encoding. BagIt calls manifests and
//! other metadata "tag files", hence the field `Tag-File-Character-Encoding`.

use std::io;
use std::path::Path;

use bstr::ByteSlice;
use encoding_rs::{Encoding, UTF_8};

use super::readers::is_named_as_in_bag;
use crate::engine::io::input::Opened;
use crate::engine::io::text::decode_text;

const MAX_LEN: usize = 64 << 10;

#[derive(Clone, Copy)]
pub struct BagDeclaration {
    encoding: &'static Encoding,
}

#[derive(Debug, thiserror::Error)]
pub enum BagError {
    #[error("bagit.txt: {0}")]
    Unreadable(#[from] io::Error),
    #[error("bagit.txt declares the encoding {0:?}, which hashkit does not know")]
    UnknownEncoding(String),
    #[error("it is not valid {0}, which bagit.txt declares")]
    Undecodable(&'static str),
}

impl BagDeclaration {
    /// Reads the `bagit.txt` in the directory of `manifest`. Returns `None` if there is none, or if
    /// `manifest` is not named like a BagIt manifest.
    pub fn beside(manifest: &Path) -> Result<Option<Self>, BagError> {
        let path = manifest.with_file_name("bagit.txt");
        if !is_named_as_in_bag(manifest) || !path.exists() {
            return Ok(None);
        }
        let mut bytes = Vec::new();
        Opened::regular(&path)?.read_bounded(&mut bytes, MAX_LEN, "larger than 64 KiB")?;
        let text = decode_text(&bytes);
        let mut fields =
            (text.split(|byte| b"\r\n".contains(byte))).filter_map(|line| line.split_once_str(":"));
        let declared = fields.find(|(key, _)| {
            key.trim()
                .eq_ignore_ascii_case(b"Tag-File-Character-Encoding")
        });
        let label = declared.map_or(&b"UTF-8"[..], |(_, label)| label.trim());
        let encoding = Encoding::for_label_no_replacement(label)
            .ok_or_else(|| BagError::UnknownEncoding(label.as_bstr().to_string()))?;
        Ok(Some(Self { encoding }))
    }

    /// Converts `manifest` to UTF-8, the encoding of file names on disk, and fails if it is not
    /// valid in the declared encoding. If that is UTF-8, the bytes are returned unchanged and
    /// unchecked.
    pub fn decode(self, manifest: Vec<u8>) -> Result<Vec<u8>, BagError> {
        if self.encoding == UTF_8 {
            return Ok(manifest);
        }
        match self.encoding.decode(&manifest) {
            (text, _, false) => Ok(text.into_owned().into_bytes()),
            (_, encoding, true) => Err(BagError::Undecodable(encoding.name())),
        }
    }
}
