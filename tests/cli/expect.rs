//! Assertions on a finished run, and reference digests, for the commands that print digests.

use std::process::Output;

use crc::Crc;
use sha2::Digest;
use xxhash_rust::{xxh3, xxh32, xxh64};

pub struct Ran(Output);

pub trait Exits {
    /// Runs the command, which must end with `code`.
    fn exits(&mut self, code: i32) -> Ran;
}

impl Exits for assert_cmd::Command {
    #[track_caller]
    fn exits(&mut self, code: i32) -> Ran {
        Ran(self.assert().code(code).get_output().clone())
    }
}

impl Ran {
    /// Standard output must be exactly this.
    #[track_caller]
    pub fn prints(self, expected: impl AsRef<[u8]>) -> Self {
        let show = |bytes: &[u8]| bytes.escape_ascii().to_string();
        assert_eq!(
            show(&self.0.stdout),
            show(expected.as_ref()),
            "{}",
            self.stderr()
        );
        self
    }

    /// Standard error must hold this.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(
            self.stderr().contains(part),
            "no {part:?} in: {}",
            self.stderr()
        );
        self
    }

    #[track_caller]
    pub fn says_only(self, expected: &str) -> Self {
        assert_eq!(self.stderr(), expected);
        self
    }

    /// Neither stream may hold this.
    #[track_caller]
    pub fn never_shows(self, part: &str) -> Self {
        let both = String::from_utf8_lossy(&self.0.stdout).into_owned() + &self.stderr();
        assert!(!both.contains(part), "{part:?} in: {both}");
        self
    }

    pub fn stdout(&self) -> &[u8] {
        &self.0.stdout
    }

    /// Each line of standard output as JSON.
    pub fn objects(&self) -> Vec<serde_json::Value> {
        let lines = str::from_utf8(self.stdout()).unwrap().lines();
        lines
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }

    fn stderr(&self) -> String {
        String::from_utf8_lossy(&self.0.stderr).into_owned()
    }
}

pub fn hex(bytes: &[u8]) -> String {
    base16ct::lower::encode_string(bytes)
}

pub fn base64(bytes: &[u8]) -> String {
    <base64ct::Base64 as base64ct::Encoding>::encode_string(bytes)
}

/// The digest under an independent crate, for an algorithm as the command line names it.
pub fn digest(algorithm: &str, content: impl AsRef<[u8]>) -> Vec<u8> {
    let content = content.as_ref();
    let crc32 = |model| {
        Crc::<u32>::new(model)
            .checksum(content)
            .to_be_bytes()
            .into()
    };
    match algorithm {
        "md5" => md5::Md5::digest(content).to_vec(),
        "sha1" => sha1::Sha1::digest(content).to_vec(),
        "sha224" => sha2::Sha224::digest(content).to_vec(),
        "sha256" => sha2::Sha256::digest(content).to_vec(),
        "sha384" => sha2::Sha384::digest(content).to_vec(),
        "sha512" => sha2::Sha512::digest(content).to_vec(),
        "sha512-224" => sha2::Sha512_224::digest(content).to_vec(),
        "sha512-256" => sha2::Sha512_256::digest(content).to_vec(),
        "sha3-224" => sha3::Sha3_224::digest(content).to_vec(),
        "sha3-256" => sha3::Sha3_256::digest(content).to_vec(),
        "sha3-384" => sha3::Sha3_384::digest(content).to_vec(),
        "sha3-512" => sha3::Sha3_512::digest(content).to_vec(),
        "blake2b" => blake2::Blake2b512::digest(content).to_vec(),
        "blake2b-256" => blake2::Blake2b256::digest(content).to_vec(),
        "crc32" => crc32(&crc::CRC_32_ISO_HDLC),
        "crc32c" => crc32(&crc::CRC_32_ISCSI),
        "crc64nvme" => (Crc::<u64>::new(&crc::CRC_64_NVME)
            .checksum(content)
            .to_be_bytes())
        .into(),
        "xxh32" => xxh32::xxh32(content, 0).to_be_bytes().into(),
        "xxh64" => xxh64::xxh64(content, 0).to_be_bytes().into(),
        "xxh3" => xxh3::xxh3_64(content).to_be_bytes().into(),
        "xxh128" => xxh3::xxh3_128(content).to_be_bytes().into(),
        _ => panic!("unknown algorithm {algorithm}"),
    }
}

pub fn sha256(content: impl AsRef<[u8]>) -> String {
    hex(&digest("sha256", content))
}

/// Each algorithm, with the label that `--tag` gives it.
pub const ALGORITHMS: [(&str, &str); 6] = [
    ("sha224", "SHA224"),
    ("sha256", "SHA256"),
    ("sha384", "SHA384"),
    ("sha512", "SHA512"),
    ("sha512-224", "SHA512/224"),
    ("sha512-256", "SHA512/256"),
];

/// `text` as UTF-16 with a byte-order mark.
pub fn utf16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(unit_bytes).collect()
}

/// Defines `unprivileged COMMAND...` for a script, since root may read any file.
pub const UNPRIVILEGED: &str = r#"
    chmod 755 .; cp "$(command -v hashkit)" hashkit
    unprivileged() {
        if [ "$(id -u)" = 0 ]; then setpriv --reuid 65534 --regid 65534 --clear-groups "$@"; else "$@"; fi
    }
"#;
