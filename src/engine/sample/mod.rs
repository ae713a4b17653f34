//! Exact samplers over streams of records.
