//! The rows for the ledger.

use crate::case::{Agreement, BRIEF_RUNS, Case, USUAL, target};

/// Makes a manifest and a ledger for a copy of `small`, whose files the rows may edit, and a ledger
/// each for `small` and `many`.
pub const SETTING: &str = "\
    { test -d edited || { rm -rf edited.part; cp -r small edited.part && mv edited.part edited; }; } &&
    rm -f edited.sha256 {edited,small,many}.ledger &&
    hashkit update edited.sha256 edited --create --quiet --ledger edited.ledger &&
    hashkit verify small.sha256 --quiet --ledger small.ledger &&
    hashkit verify many.sha256 --quiet --ledger many.ledger";

const PLAIN: &[(&str, &str)] = &[("plain verify", "hashkit verify small.sha256 2> /dev/null")];
const RECORDED: &str = "hashkit verify small.sha256 --ledger small.ledger 2> /dev/null";
const NOTHING_DUE: &str =
    "hashkit verify small.sha256 --ledger small.ledger --due 30d 2> /dev/null";
/// The edits count against `update`, which must have ten to find each time.
const EDITED: &str = "for n in {0..9}; do echo >> edited/d000/f0000$n; done; \
    hashkit update edited.sha256 edited --ledger edited.ledger --edited 2> /dev/null";

pub fn all() -> Vec<Case> {
    let usual = Case {
        input: "small",
        agreement: Agreement::Success,
        runs: BRIEF_RUNS,
        ..USUAL
    };
    let tenfold = Case {
        target: target(0.07, 0.1),
        runs: 3,
        ..usual
    };
    vec![
        Case {
            title: "50,000 small files, verify --ledger",
            ours: RECORDED,
            rivals: PLAIN,
            target: target(0.85, 0.85),
            ..usual
        },
        Case {
            title: "50,000 small files, verify --ledger with nothing due",
            ours: NOTHING_DUE,
            rivals: PLAIN,
            target: target(2.5, 2.5),
            ..usual
        },
        Case {
            title: "50,000 small files, update --ledger --edited after ten edits",
            input: "edited",
            ours: EDITED,
            rivals: &[("plain -r", "hashkit sha256 -r edited 2> /dev/null")],
            target: target(2.5, 2.5),
            ..usual
        },
        Case {
            title: "500,000 small files, verify --ledger",
            ours: "hashkit verify many.sha256 --ledger many.ledger 2> /dev/null",
            rivals: &[("a tenth of them", RECORDED)],
            ..tenfold
        },
        Case {
            title: "500,000 small files, verify --ledger with nothing due",
            ours: "hashkit verify many.sha256 --ledger many.ledger --due 30d 2> /dev/null",
            rivals: &[("a tenth of them", NOTHING_DUE)],
            ..tenfold
        },
    ]
}
