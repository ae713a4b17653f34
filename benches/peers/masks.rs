//! The rows for `--field` and `--match`.

use crate::case::{Agreement, BRIEF_RUNS, Case, USUAL, target};

/// `--field` in one format, beside hashing the same file's whole lines, which needs no parser.
macro_rules! field_of {
    ($input:literal, $flags:literal) => {
        Case {
            title: concat!("hmac --field of ", $input),
            input: $input,
            ours: concat!("hashkit hmac --key secret ", $flags, " ", $input),
            rivals: &[(
                "hmac --lines",
                concat!("hashkit hmac --key secret --lines ", $input),
            )],
            agreement: Agreement::Lines(2_000_000, 1e-6),
            runs: BRIEF_RUNS,
            ..USUAL
        }
    };
}

pub fn all() -> Vec<Case> {
    vec![
        Case {
            title: "hmac --field of log.tsv",
            input: "log.tsv",
            ours: "hashkit hmac --key secret --field 2 log.tsv",
            rivals: &[
                (
                    "DuckDB's SHA-256",
                    r#"duckdb -c "COPY (SELECT * REPLACE (sha256(column1) AS column1)
                        FROM read_csv('log.tsv', delim = '\t', header = false, all_varchar = true))
                        TO '/dev/stdout' (DELIMITER '\t', HEADER false)""#,
                ),
                (
                    "Miller's SHA-256",
                    "mlr --tsv -N put '$2 = sha256($2)' log.tsv",
                ),
            ],
            agreement: Agreement::Lines(10_000_000, 0.0),
            target: target(2.0, 4.0),
            runs: 3,
            ..USUAL
        },
        field_of!("requests.csv", "--csv -H --field email"),
        field_of!("requests.jsonl", "--jsonl --field user.email"),
        field_of!("requests.logfmt", "--logfmt --field email"),
        Case {
            title: "hmac --match email,ip of access.log",
            input: "access.log",
            ours: "hashkit hmac --key secret --bits 64 --match email,ip access.log 2> /dev/null",
            // The same addresses, as far as one expression can say it. ripgrep hashes nothing, and
            // has Unicode turned off, which is quicker.
            rivals: &[(
                "ripgrep",
                r"rg --no-unicode --passthru -r 0123456789abcdef \
                  -e '[A-Za-z0-9._+-]+(?:@|%40)[A-Za-z0-9.-]+\.[A-Za-z]{2,}' \
                  -e '\b(?:[0-9]{1,3}\.){3}[0-9]{1,3}\b' \
                  -e '(?:[0-9A-Fa-f]{1,4}:){7}[0-9A-Fa-f]{1,4}|[0-9A-Fa-f:]*::[0-9A-Fa-f:]*' access.log",
            )],
            agreement: Agreement::Lines(5_000_000, 0.0),
            target: target(1.0, 2.0),
            ..USUAL
        },
    ]
}
