//! The lines that frame a signature. The manifest parser uses them too, to find the signed text in
//! a document whose signature is not being checked.

pub const BEGIN_MESSAGE: &[u8] = b"-----BEGIN PGP SIGNED MESSAGE-----";
pub const BEGIN_SIGNATURE: &[u8] = b"-----BEGIN PGP SIGNATURE-----";
pub const END_SIGNATURE: &[u8] = b"-----END PGP SIGNATURE-----";
/// How the files of minisign and signify begin.
pub const UNTRUSTED: &[u8] = b"untrusted comment:";
