//! Vectorised counting of record terminators.
