//! `hashkit backends`, `--backend` and `hashkit bench`, on this CPU and on emulated ones.

use serde_json::Value;

use crate::support::{HASHKIT, Scratch, backends, text};

const ABC_SHA256: &str = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

/// `ALGORITHM BACKEND` for each single-stream hash kernel that a listing shows in use.
fn in_use(listing: &[u8]) -> Vec<String> {
    let rows = text(listing).lines().filter(|row| row.ends_with("in use"));
    let pairs = rows.map(|row| row.split_whitespace().take(2).collect::<Vec<_>>().join(" "));
    pairs
        .filter(|pair| {
            ["sha1", "sha256", "sha512", "highway"]
                .iter()
                .any(|start| pair.starts_with(start))
        })
        .collect()
}

#[test]
fn every_listed_backend_can_be_forced_by_flag_or_variable() {
    let scratch = Scratch::new();
    assert_eq!(backends()[0], "portable");
    for name in backends() {
        let mut by_flag = scratch.hashkit(["sha256", "--backend", &name]);
        by_flag
            .write_stdin("abc")
            .assert()
            .success()
            .stdout(format!("{ABC_SHA256}  -\n"));
        let listing = scratch
            .hashkit(["backends"])
            .env("HASHKIT_BACKEND", &name)
            .output()
            .unwrap();
        let used = in_use(&listing.stdout);
        assert!(
            used.iter().any(|pair| pair.ends_with(&name)),
            "{name}: {used:?}"
        );
        assert!(
            used.iter()
                .all(|pair| pair.ends_with(&name) || pair.ends_with("portable"))
        );
    }
}

#[test]
fn a_backend_that_cannot_run_is_an_error() {
    let foreign = if cfg!(target_arch = "x86_64") {
        "neon"
    } else {
        "avx2"
    };
    let message = format!(
        "hashkit: this CPU cannot run the {foreign} backend; `hashkit backends --names` lists those that it can\n"
    );
    let scratch = Scratch::new();
    scratch
        .hashkit(["sha256", "--backend", foreign])
        .assert()
        .code(1)
        .stdout("")
        .stderr(message.clone());
    scratch
        .hashkit(["drbg"])
        .env("HASHKIT_BACKEND", foreign)
        .assert()
        .code(2)
        .stderr(message);
    scratch
        .hashkit(["drbg"])
        .env("HASHKIT_BACKEND", "sse9")
        .assert()
        .code(2)
        .stdout("");
    scratch
        .hashkit(["drbg"])
        .env("HASHKIT_BACKEND", "")
        .assert()
        .success();
}

#[test]
fn bench_covers_every_size_and_usable_kernel() {
    let scratch = Scratch::new();
    let run = scratch
        .hashkit(["bench", "--json", "-a", "sha256"])
        .assert()
        .success();
    let figures: Vec<Value> = text(&run.get_output().stdout)
        .lines()
        .map(|line| line.parse().unwrap())
        .collect();
    let listing = scratch.hashkit(["backends"]).output().unwrap().stdout;
    let kernels = text(&listing)
        .lines()
        .filter(|row| row.starts_with("sha256") && !row.contains("not supported"));
    let expected: Vec<String> = kernels
        .map(|row| row.split_whitespace().take(3).collect::<Vec<_>>().join(" "))
        .flat_map(|kernel| [8, 31, 32, 63, 64, 1024, 1 << 20].map(|len| format!("{kernel} {len}")))
        .collect();
    let describe = |figure: &Value| {
        assert!(
            figure["nanoseconds"].as_f64().unwrap() > 0.0 && figure["bytes_per_second"].is_u64()
        );
        ["algorithm", "backend", "lanes", "bytes"]
            .map(|key| figure[key].to_string().replace('"', ""))
            .join(" ")
    };
    assert_eq!(figures.iter().map(describe).collect::<Vec<_>>(), expected);
}

#[test]
fn bench_prints_a_row_for_each_algorithm() {
    let run = Scratch::new()
        .hashkit(["bench", "--size", "0", "--backend", "portable"])
        .assert()
        .success();
    let rows = text(&run.get_output().stdout).lines().skip(1);
    let single_streams = rows.filter(|row| row.split_whitespace().nth(2) == Some("1"));
    assert_eq!(single_streams.count(), 34);
    Scratch::new()
        .hashkit(["bench", "--size", "1T"])
        .assert()
        .code(2);
}

/// Checks which kernels an emulated CPU gets, and that its results are those of this CPU.
fn check_emulated(emulator: &str, expected: [&str; 4], lacking: &str) {
    let scratch = Scratch::new();
    let listing = scratch
        .shell(&format!("{emulator} backends"))
        .assert()
        .success();
    assert_eq!(in_use(&listing.get_output().stdout), expected, "{emulator}");
    scratch
        .shell(&format!("{emulator} backends --backend {lacking}"))
        .assert()
        .code(2);

    for i in 0..40 {
        scratch.write(format!("files/{i}"), "some content\n".repeat(i * i * 5));
    }
    scratch.write(
        "numbers",
        (1..=50_000).map(|i| format!("{i}\n")).collect::<String>(),
    );
    for args in [
        "sha256 -r files",
        "sha512 -r files",
        "sha1 -r files",
        "md5 -r files",
        "cksum -r files",
        "cksum -a sha3-256,sha3-512,blake2b,sm3,crc32,crc32c,crc64nvme,xxh32,xxh64,xxh3,xxh128 -r files",
        "hmac --key k -a md5 --lines files/9",
        "highwayhash --no-key -r files",
        "siphash --tree --no-key -r files",
        "drbg -s 1 -n 1000",
        "sample -s 1 -n 20 numbers",
        "sample -s 1 -n 20 -w 1 numbers",
        "draw -s 1 -n 20 geometric 0.001",
    ] {
        let native = scratch
            .hashkit(args.split(' '))
            .assert()
            .success()
            .get_output()
            .stdout
            .clone();
        scratch
            .shell(&format!("{emulator} {args}"))
            .assert()
            .success()
            .stdout(native);
    }
}

#[cfg(target_arch = "x86_64")]
#[test]
#[ignore = "needs qemu-x86_64"]
fn older_x86_cpus_get_the_kernels_that_they_have() {
    for (cpu, expected, lacking) in [
        (
            "qemu64",
            [
                "sha256 asm",
                "sha512 asm",
                "sha1 portable",
                "highwayhash portable",
            ],
            "sse41",
        ),
        (
            "Nehalem",
            [
                "sha256 asm",
                "sha512 asm",
                "sha1 portable",
                "highwayhash sse41",
            ],
            "avx2",
        ),
        (
            "Haswell",
            [
                "sha256 avx2",
                "sha512 avx2",
                "sha1 portable",
                "highwayhash avx2",
            ],
            "sha-ni",
        ),
    ] {
        check_emulated(
            &format!("qemu-x86_64 -cpu {cpu} '{HASHKIT}'"),
            expected,
            lacking,
        );
    }
}

#[test]
#[ignore = "needs qemu-aarch64, and a binary for it in HASHKIT_AARCH64"]
fn arm_cpus_get_the_kernels_that_they_have() {
    let binary = std::env::var("HASHKIT_AARCH64").unwrap();
    for (cpu, sha512) in [("max", "sha512 arm-sha"), ("cortex-a53", "sha512 portable")] {
        let emulator = format!("qemu-aarch64 -L /usr/aarch64-linux-gnu -cpu {cpu} '{binary}'");
        check_emulated(
            &emulator,
            ["sha256 arm-sha", sha512, "sha1 arm-sha", "highwayhash neon"],
            "avx2",
        );
    }
}
