//! The seeded generator and the distributions that `sample` and `draw` share.
