//! The commands that are compared, and the ratios that they are held to.

use crate::case::{Agreement, BRIEF_RUNS, Case, Target, USUAL, by_vector_width, target};

const MID_SHA256: &[(&str, &str)] = &[(
    "openssl on every core",
    "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -sha256",
)];
const SMALL_SHA256: &[(&str, &str)] = &[(
    "openssl on every core",
    "find small -type f | xargs -P $CORES -n 2500 openssl dgst -sha256",
)];

pub fn all() -> Vec<Case> {
    [
        sums(),
        crate::cksum::all(),
        crate::large_files::all(),
        crate::signatures::all(),
        crate::trees::all(),
        crate::archives::all(),
        keyed(),
        crate::masks::all(),
        sampling(),
        splitting(),
        crate::data_sets::all(),
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn sums() -> Vec<Case> {
    vec![
        Case {
            title: "SHA-256, 2 GiB",
            input: "big.bin",
            ours: "hashkit sha256 big.bin",
            rivals: &[("openssl", "openssl dgst -sha256 big.bin")],
            target: target(1.15, 1.3),
            ..USUAL
        },
        Case {
            title: "SHA-512, 2 GiB",
            input: "big.bin",
            ours: "hashkit sha512 big.bin",
            rivals: &[("openssl", "openssl dgst -sha512 big.bin")],
            target: target(1.1, 1.15),
            ..USUAL
        },
        Case {
            title: "MD5, 2 GiB",
            input: "big.bin",
            ours: "hashkit md5 big.bin",
            rivals: &[("openssl", "openssl dgst -md5 big.bin")],
            target: target(1.0, 1.1),
            ..USUAL
        },
        Case {
            title: "SHA-1, 2 GiB",
            input: "big.bin",
            ours: "hashkit sha1 big.bin",
            rivals: &[("openssl", "openssl dgst -sha1 big.bin")],
            target: target(1.0, 1.1),
            ..USUAL
        },
        Case {
            title: "SHA-256, 2 GiB from a pipe",
            input: "big.bin",
            ours: "/bin/cat big.bin | hashkit sha256",
            rivals: &[("openssl", "/bin/cat big.bin | openssl dgst -sha256")],
            ..USUAL
        },
        Case {
            title: "SHA-256, 3 bytes, whole process",
            input: "tiny",
            ours: "hashkit sha256 tiny",
            rivals: &[("Debian's sha256sum", "/usr/bin/sha256sum tiny")],
            target: target(0.9, 1.1),
            runs: 1001,
            ..USUAL
        },
        Case {
            title: "SHA-256, 64 files of 16 MiB",
            input: "mid",
            ours: "hashkit sha256 mid/*",
            rivals: MID_SHA256,
            bystanders: &[
                ("sha256sum", "sha256sum mid/*"),
                ("rhash", "rhash --sha256 mid/*"),
            ],
            target: target(1.7, 2.3),
            ..USUAL
        },
        Case {
            title: "SHA-512, 64 files of 16 MiB",
            input: "mid",
            ours: "hashkit sha512 mid/*",
            rivals: &[(
                "openssl on every core",
                "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -sha512",
            )],
            bystanders: &[
                ("sha512sum", "sha512sum mid/*"),
                ("rhash", "rhash --sha512 mid/*"),
            ],
            target: by_vector_width(target(2.5, 4.0), 1.9),
            ..USUAL
        },
        Case {
            title: "MD5, 64 files of 16 MiB",
            input: "mid",
            ours: "hashkit md5 mid/*",
            rivals: &[(
                "openssl on every core",
                "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -md5",
            )],
            bystanders: &[("md5sum", "md5sum mid/*")],
            target: target(4.0, 6.0),
            ..USUAL
        },
        Case {
            title: "SHA-1, 64 files of 16 MiB",
            input: "mid",
            ours: "hashkit sha1 mid/*",
            rivals: &[(
                "openssl on every core",
                "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -sha1",
            )],
            bystanders: &[("sha1sum", "sha1sum mid/*")],
            target: target(2.0, 3.0),
            ..USUAL
        },
        Case {
            title: "SHA-256, 50,000 small files, -r",
            input: "small",
            ours: "hashkit sha256 -r small",
            rivals: SMALL_SHA256,
            bystanders: &[
                ("sha256sum", "find small -type f | xargs sha256sum"),
                ("rhash", "rhash --sha256 -r small"),
            ],
            target: target(1.5, 2.5),
            runs: BRIEF_RUNS,
            ..USUAL
        },
        Case {
            title: "SHA-256, 50,000 small files, -c",
            input: "small",
            ours: "hashkit sha256 -c small.sha256",
            rivals: SMALL_SHA256,
            bystanders: &[
                ("sha256sum", "sha256sum -c small.sha256"),
                ("rhash", "rhash --sha256 -c small.sha256"),
            ],
            agreement: Agreement::Success,
            target: target(1.5, 2.5),
            runs: BRIEF_RUNS,
            ..USUAL
        },
        Case {
            title: "SHA-256, 50,000 small files, verify",
            input: "small",
            ours: "hashkit verify small.sha256 2> /dev/null",
            rivals: SMALL_SHA256,
            agreement: Agreement::Success,
            target: target(1.5, 2.5),
            runs: BRIEF_RUNS,
            ..USUAL
        },
        Case {
            title: "SHA-256, 64 files of 16 MiB, cold cache",
            input: "mid",
            ours: "hashkit sha256 mid/*",
            rivals: MID_SHA256,
            target: target(1.0, 1.0),
            cold: true,
            runs: BRIEF_RUNS,
            ..USUAL
        },
        Case {
            title: "SHA-256, 50,000 small files, cold cache",
            input: "small",
            ours: "hashkit sha256 -r small",
            rivals: SMALL_SHA256,
            target: target(1.7, 2.3),
            cold: true,
            runs: 3,
            ..USUAL
        },
    ]
}

fn keyed() -> Vec<Case> {
    vec![
        Case {
            title: "HMAC-SHA256, 2 GiB",
            input: "big.bin",
            ours: "hashkit hmac --key secret big.bin",
            rivals: &[("openssl", "openssl dgst -sha256 -hmac secret big.bin")],
            target: target(1.15, 1.3),
            ..USUAL
        },
        Case {
            title: "hmac --lines of ints.txt",
            input: "ints.txt",
            ours: "hashkit hmac --key secret --lines ints.txt",
            rivals: &[(
                "DuckDB's SHA-256",
                r#"duckdb -c "COPY (SELECT sha256(COLUMNS(*))
                    FROM read_csv('ints.txt', header = false, all_varchar = true))
                    TO '/dev/stdout' (HEADER false)""#,
            )],
            agreement: Agreement::Lines(10_000_000, 0.0),
            ..USUAL
        },
        Case {
            title: "SipHash-2-4, 2 GiB",
            input: "big.bin",
            ours: "hashkit siphash --key 0123456789abcdef big.bin",
            rivals: &[(
                "openssl",
                "openssl mac -macopt key:0123456789abcdef -macopt size:8 -in big.bin SIPHASH",
            )],
            target: target(1.3, 1.7),
            ..USUAL
        },
        Case {
            title: "HighwayHash, 2 GiB",
            input: "big.bin",
            ours: "hashkit highwayhash --no-key big.bin",
            rivals: &[("hashkit siphash", "hashkit siphash --no-key big.bin")],
            agreement: Agreement::Success,
            target: target(3.0, 5.0),
            ..USUAL
        },
        Case {
            title: "drbg, 2 GiB raw",
            input: "big.bin",
            ours: "hashkit drbg -s 1 -n 2G --format raw",
            rivals: &[("openssl SHA-256 of as much", "openssl dgst -sha256 big.bin")],
            agreement: Agreement::Success,
            target: target(0.2, 0.28),
            runs: 3,
            ..USUAL
        },
    ]
}

fn sampling() -> Vec<Case> {
    vec![
        Case {
            title: "cat log.tsv to sample -n 100",
            input: "log.tsv",
            ours: "/bin/cat log.tsv | hashkit sample -n 100",
            rivals: &[
                ("shuf", "/bin/cat log.tsv | shuf -n 100"),
                ("tsv-sample", "/bin/cat log.tsv | tsv-sample -n 100"),
            ],
            agreement: Agreement::Lines(100, 0.0),
            target: target(2.0, 3.0),
            ..USUAL
        },
        Case {
            title: "cat ints.txt to sample -n 100",
            input: "ints.txt",
            ours: "/bin/cat ints.txt | hashkit sample -n 100",
            rivals: &[
                ("shuf", "/bin/cat ints.txt | shuf -n 100"),
                ("tsv-sample", "/bin/cat ints.txt | tsv-sample -n 100"),
            ],
            agreement: Agreement::Lines(100, 0.0),
            target: target(6.0, 12.0),
            ..USUAL
        },
        Case {
            title: "sample -n 100, seeking",
            input: "log.tsv",
            ours: "hashkit sample -n 100 log.tsv",
            rivals: &[("tsv-sample", "tsv-sample -n 100 log.tsv")],
            agreement: Agreement::Lines(100, 0.0),
            target: target(15.0, 40.0),
            ..USUAL
        },
        Case {
            title: "sample -n 100 -s 1, streaming",
            input: "log.tsv",
            ours: "hashkit sample -n 100 -s 1 log.tsv",
            rivals: &[("tsv-sample", "tsv-sample -n 100 log.tsv")],
            agreement: Agreement::Lines(100, 0.0),
            target: target(3.0, 6.0),
            ..USUAL
        },
        Case {
            title: "sample -n 100 --tsv -w 4",
            input: "log.tsv",
            ours: "hashkit sample -n 100 --tsv -w 4 log.tsv",
            rivals: &[("tsv-sample", "tsv-sample -n 100 -w 4 log.tsv")],
            agreement: Agreement::Lines(100, 0.0),
            target: target(5.0, 10.0),
            ..USUAL
        },
        Case {
            title: "sample -p 0.01 --tsv -k 2",
            input: "log.tsv",
            ours: "hashkit sample -p 0.01 --tsv -k 2 log.tsv",
            rivals: &[("tsv-sample", "tsv-sample -p 0.01 -k 2 log.tsv")],
            agreement: Agreement::Lines(100_000, 0.2),
            target: target(2.0, 4.0),
            ..USUAL
        },
        Case {
            title: "sample -n 100, four gzip files",
            input: "packed",
            ours: "hashkit sample -n 100 packed/*",
            rivals: &[("hashkit -j1", "hashkit sample -j1 -n 100 packed/*")],
            agreement: Agreement::Lines(100, 0.0),
            target: target(1.6, 1.9),
            ..USUAL
        },
        Case {
            title: "sample -n 1000000",
            input: "log.tsv",
            ours: "hashkit sample -n 1000000 log.tsv",
            rivals: &[("tsv-sample", "tsv-sample -n 1000000 log.tsv")],
            agreement: Agreement::Lines(1_000_000, 0.0),
            target: target(2.5, 4.0),
            ..USUAL
        },
        Case {
            title: "sample -n 2 -g, 100,000 groups",
            input: "log.tsv",
            ours: "hashkit sample -n 2 --tsv -g 2 log.tsv",
            rivals: &[("3 groups", "hashkit sample -n 2 --tsv -g 3 log.tsv")],
            agreement: Agreement::Success,
            target: target(0.45, 0.7),
            ..USUAL
        },
        Case {
            title: "sample -n 1 -g, 10,000,000 groups of one",
            input: "ints.txt",
            ours: "head -n 10000000 ints.txt | hashkit sample -n 1 -g 1",
            rivals: &[(
                "a tenth of them",
                "head -n 1000000 ints.txt | hashkit sample -n 1 -g 1",
            )],
            agreement: Agreement::Success,
            target: target(0.08, 0.1),
            ..USUAL
        },
    ]
}

/// DuckDB writes all three parts in one query, on every core.
fn splitting() -> Vec<Case> {
    const SPLIT: Case = Case {
        input: "log.tsv",
        agreement: Agreement::Success,
        target: Some(Target {
            least: 2.0,
            aim: 4.0,
        }),
        runs: 3,
        ..USUAL
    };
    const BY_KEY: &[(&str, &str)] = &[(
        "duckdb",
        "duckdb -c \"COPY (SELECT *, greatest(hash(column1) % 10, 7) AS part \
                 FROM read_csv('log.tsv', delim='\\t', header=false, all_varchar=true)) \
                 TO 'parts' (PARTITION_BY part, DELIMITER '\\t', HEADER false, OVERWRITE)\"",
    )];
    vec![
        Case {
            title: "split -k in three",
            ours: "hashkit split --no-header -k 2 log.tsv --to 80% a.tsv --to 10% b.tsv --to 10% c.tsv",
            rivals: BY_KEY,
            ..SPLIT
        },
        Case {
            title: "split -k in three, into new files",
            // Only a part that replaces a file is synced.
            ours: "rm -f {a,b,c}.tsv && \
                   hashkit split --no-header -k 2 log.tsv --to 80% a.tsv --to 10% b.tsv --to 10% c.tsv > /dev/null",
            rivals: BY_KEY,
            ..SPLIT
        },
        Case {
            title: "split -g in three, 100,000 groups",
            ours: "hashkit split --no-header -g 2 log.tsv --to 80% a.tsv --to 10% b.tsv --to 10% c.tsv",
            rivals: &[(
                "duckdb",
                "duckdb -c \"COPY (SELECT *, \
                 greatest(ntile(10) OVER (PARTITION BY column1 ORDER BY random()), 8) AS part \
                 FROM read_csv('log.tsv', delim='\\t', header=false, all_varchar=true)) \
                 TO 'parts' (PARTITION_BY part, DELIMITER '\\t', HEADER false, OVERWRITE)\"",
            )],
            ..SPLIT
        },
    ]
}
