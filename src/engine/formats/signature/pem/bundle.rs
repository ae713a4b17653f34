//! Takes the message signature out of a Sigstore bundle, or out of cosign's older kind of bundle.
//!
//! The digest that a bundle states is not used, and its log entries and timestamps are not checked.
//! With a key of the user's own, the signature alone proves who signed.

use bstr::ByteSlice;
use serde_json::Value;

use super::Signature;
use crate::engine::formats::signature::SignatureError;
use crate::engine::formats::signature::blocks::decode_base64;
use crate::engine::hash::Computable;

impl Signature {
    pub fn in_bundle(json: &[u8]) -> Result<Self, SignatureError> {
        let bundle: Value = serde_json::from_slice(json).map_err(|_| SignatureError::Damaged)?;
        let decoded = |value: &Value| decode_base64(value.as_str()?.as_bytes());
        let (material, message) = (&bundle["verificationMaterial"], &bundle["messageSignature"]);
        let is_keyless = !material["certificate"].is_null()
            || !material["x509CertificateChain"].is_null()
            || decoded(&bundle["cert"]).is_some_and(|pem| pem.contains_str("BEGIN CERTIFICATE"));
        if is_keyless {
            return Err(SignatureError::Keyless);
        }
        if !bundle["dsseEnvelope"].is_null() {
            return Err(SignatureError::Attestation);
        }
        let value = message.get("signature").or(bundle.get("base64Signature"));
        let value = decoded(value.ok_or(SignatureError::Unrecognised)?);
        let hash = match message["messageDigest"]["algorithm"].as_str() {
            None => None,
            Some("SHA2_256") => Some(Computable::SHA256),
            Some("SHA2_384") => Some(Computable::SHA384),
            Some("SHA2_512") => Some(Computable::SHA512),
            Some(_) => {
                return Err(SignatureError::Unsupported(
                    "a bundle whose hash is not SHA-2",
                ));
            }
        };
        let value = value.ok_or(SignatureError::Damaged)?;
        Ok(Self { value, hash })
    }
}
