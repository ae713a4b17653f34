//! What the sum and keyed commands share.
