//! Links the binary at a fixed address on Linux. A movable one must patch the pointers in its tables
//! at every start, and for a small file that takes a quarter of the whole run.

use std::env::var;

fn main() {
    let target = |key: &str| var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    // A static build asks for this with `-Crelocation-model=static`, since the two flags conflict.
    let is_static = target("FEATURE").contains("crt-static");
    if target("OS") == "linux" && target("ENV") == "gnu" && !is_static {
        println!("cargo::rustc-link-arg-bins=-no-pie");
    }
    println!("cargo::rerun-if-changed=build.rs");
}
