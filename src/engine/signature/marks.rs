//! The lines that frame a signature. The manifest reader needs them too, for the documents whose
//! signatures nobody has asked to check.

pub const BEGIN_MESSAGE: &[u8] = b"-----BEGIN PGP SIGNED MESSAGE-----";
pub const BEGIN_SIGNATURE: &[u8] = b"-----BEGIN PGP SIGNATURE-----";
pub const END_SIGNATURE: &[u8] = b"-----END PGP SIGNATURE-----";
/// How the files of minisign and signify begin.
pub const UNTRUSTED: &[u8] = b"untrusted comment:";
