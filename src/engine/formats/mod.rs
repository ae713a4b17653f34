//! Parsers and writers for the formats that users store or type. Nothing here reads the files that
//! a manifest lists.
//!
//! - [`manifest`]: checksum files, in every format that hashkit reads or writes.
//! - [`signature`]: the signatures of minisign, signify, OpenPGP and SSH, and those by PEM keys.
//! - [`checkpoints`]: saved hash states, which let one large file be checked on every core.
//! - [`ledger`]: what earlier runs saw of each file, and when.
//! - [`part_digest`]: the digest of a multipart upload, as S3 reports it.
//! - [`literals`]: digests, MACs and keys that are given as text on the command line.

pub mod checkpoints;
pub mod ledger;
pub mod literals;
pub mod manifest;
pub mod part_digest;
pub mod signature;
