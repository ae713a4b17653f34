//! The marks by which keys and signatures are told apart. The manifest parser uses them too, to find
//! the signed text in a document whose signature is not being checked.

/// What the name of a detached signature adds to that of its document.
pub const EXTENSIONS: [&str; 8] = [
    "minisig",
    "sig",
    "asc",
    "gpg",
    "sign",
    "sigstore.json",
    "sigstore",
    "bundle",
];

pub const BEGIN_MESSAGE: &[u8] = b"-----BEGIN PGP SIGNED MESSAGE-----";
pub const BEGIN_SIGNATURE: &[u8] = b"-----BEGIN PGP SIGNATURE-----";
pub const END_SIGNATURE: &[u8] = b"-----END PGP SIGNATURE-----";
pub const SIGNATURE_LABEL: &str = "PGP SIGNATURE";
pub const BEGIN_SSH_SIGNATURE: &[u8] = b"-----BEGIN SSH SIGNATURE-----";
/// How the files of minisign and signify begin.
pub const UNTRUSTED: &[u8] = b"untrusted comment:";

// The tags of the packets that binary OpenPGP files start with (RFC 9580, section 5).
pub const SIGNATURE_TAG: u8 = 2;
pub const SECRET_KEY_TAG: u8 = 5;
pub const PUBLIC_KEY_TAG: u8 = 6;

/// Returns the tag of the first packet, if `file` were binary OpenPGP.
pub fn first_packet_tag(file: &[u8]) -> Option<u8> {
    match *file.first()? {
        byte @ 0xc0.. => Some(byte & 0x3f),
        byte @ 0x80.. => Some(byte >> 2 & 0x0f),
        _ => None,
    }
}
