//! The grammar of checksum files.
