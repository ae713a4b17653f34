//! The rows for preparing a data set: `dedup`, `shuffle`, compressed files, and `--by-shape`.

use crate::case::{Agreement, Case, USUAL, target};

/// Packs the log as one ordinary gzip member, and as BGZF, unless that has been done.
pub const SETTING: &str = "\
    [[ -e log.tsv.bgz ]] || { pigz -kf log.tsv && bgzip -c log.tsv > bgz && mv bgz log.tsv.bgz; }";

const SHUF: &[(&str, &str)] = &[("shuf", "shuf log.tsv")];

/// Compresses the log into a new file, and prints its size. The peer gets the records from a pipe.
macro_rules! writing {
    ($suffix:literal, $peer:literal, $target:expr) => {
        Case {
            title: concat!("sample -p 1 -o log.", $suffix),
            input: "log.tsv",
            ours: concat!(
                "rm -f out.*; hashkit sample -p 1 log.tsv -o out.",
                $suffix,
                " && stat -c %s out.*"
            ),
            rivals: &[(
                concat!("a pipe into ", $peer),
                concat!(
                    "rm -f out.*; hashkit sample -p 1 log.tsv | ",
                    $peer,
                    " > out.peer && stat -c %s out.*"
                ),
            )],
            agreement: Agreement::Size(0.05),
            target: $target,
            runs: 3,
            ..USUAL
        }
    };
}

pub fn all() -> Vec<Case> {
    let on_log = Case {
        input: "log.tsv",
        agreement: Agreement::Lines(10_000_000, 0.0),
        ..USUAL
    };
    vec![
        Case {
            title: "dedup of log.tsv",
            ours: "hashkit dedup log.tsv",
            rivals: &[("tsv-uniq", "tsv-uniq log.tsv")],
            agreement: Agreement::Output,
            target: target(4.0, 8.0),
            ..on_log
        },
        Case {
            title: "dedup of ints.txt",
            input: "ints.txt",
            ours: "hashkit dedup ints.txt",
            rivals: &[("tsv-uniq", "tsv-uniq ints.txt")],
            target: target(8.0, 15.0),
            ..on_log
        },
        Case {
            title: "dedup -k text of docs.jsonl",
            input: "docs.jsonl",
            ours: "hashkit dedup -k text docs.jsonl",
            rivals: &[(
                "DuckDB's DISTINCT ON",
                r#"duckdb -c "COPY (SELECT DISTINCT ON (text) * FROM read_json('docs.jsonl'))
                    TO '/dev/stdout' (FORMAT json)""#,
            )],
            agreement: Agreement::Lines(480_000, 0.01),
            target: target(2.5, 4.0),
            ..USUAL
        },
        Case {
            title: "shuffle of log.tsv, in memory",
            ours: "hashkit shuffle --no-header --memory 2G log.tsv",
            rivals: SHUF,
            target: target(2.5, 4.0),
            ..on_log
        },
        Case {
            title: "shuffle of log.tsv, --memory 128M",
            ours: "hashkit shuffle --no-header --memory 128M log.tsv",
            rivals: SHUF,
            target: target(1.0, 2.0),
            ..on_log
        },
        Case {
            title: "sample -n 100, one gzip file",
            input: "log.tsv.gz",
            ours: "hashkit sample -n 100 log.tsv.gz",
            rivals: &[(
                "a pipe from igzip",
                "igzip -dc log.tsv.gz | hashkit sample -n 100 --tsv",
            )],
            agreement: Agreement::Lines(100, 0.0),
            target: target(0.85, 1.3),
            ..USUAL
        },
        Case {
            title: "sample -n 100, one BGZF file",
            input: "log.tsv.bgz",
            ours: "hashkit sample -n 100 log.tsv.bgz",
            rivals: &[("hashkit -j1", "hashkit sample -j1 -n 100 log.tsv.bgz")],
            agreement: Agreement::Lines(100, 0.0),
            target: target(1.6, 1.9),
            ..USUAL
        },
        writing!("gz", "pigz", target(1.5, 2.5)),
        writing!("zst", "zstd -T0", target(0.9, 1.1)),
        Case {
            title: "sample -n 1 --by-shape",
            ours: "hashkit sample -n 1 --by-shape --add-weight count log.tsv",
            // The C locale is gawk's fastest.
            rivals: &[(
                "gawk, blanking digits",
                r#"LC_ALL=C gawk '{ line = $0; gsub(/[0-9]+/, "0", line); count[line]++ }
                    END { for (line in count) print line, count[line] }' log.tsv"#,
            )],
            agreement: Agreement::Success,
            target: target(15.0, 30.0),
            runs: 3,
            ..on_log
        },
    ]
}
