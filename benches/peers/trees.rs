//! The rows for trees: tree digests, filters, audits and `update`.

use crate::case::{Agreement, BRIEF_RUNS, Case, USUAL, target};

/// Makes what the rows read. `many` is `small` ten times over, in hard links, and each `.stale`
/// manifest lacks ten files.
pub const SETTING: &str = "\
    test -d many || { rm -rf many.part; mkdir many.part &&
        for copy in {0..9}; do cp -al small many.part/$copy; done && mv many.part many; } &&
    hashkit sha256 -r many > many.sha256 && hashdeep -c sha256 -l -r small > small.hashdeep &&
    hashkit sha256 -r small | sed 1~5000d > small.stale && sed 1~50000d many.sha256 > many.stale";

const PLAIN: &[(&str, &str)] = &[("plain -r", "hashkit sha256 -r small")];
const DIGEST: &str = "hashkit sha256 --tree-digest small";
const AUDIT: &str = "hashkit verify small.sha256 --tree small 2> /dev/null";
/// The copy counts against `update`, which must start from the stale manifest each time.
const UPDATE: &str = "cp small.stale updated && hashkit update updated small 2> /dev/null";

/// None of these matches, so every file is put to all of them and still hashed.
const FILTERED: &str = "hashkit sha256 -r small --exclude '*.log' --exclude '*.tmp' \
    --exclude '*.o' --exclude '*.py[co]' --exclude '*~' --exclude '.*.sw?' --exclude .DS_Store \
    --exclude node_modules/ --exclude __pycache__/ --exclude /target --exclude /build/ \
    --exclude 'docs/**/*.html' --exclude '**/cache/**' --exclude 'core.[0-9]*' --exclude '#*#' \
    --exclude '*.egg-info/' --exclude 'test-*' --exclude '*/generated/*' --exclude '*.tar.*' \
    --exclude 'd*/f*x'";

pub fn all() -> Vec<Case> {
    let usual = Case {
        input: "small",
        agreement: Agreement::Success,
        ..USUAL
    };
    // Ten times the files should take about ten times as long.
    let tenfold = Case {
        target: target(0.07, 0.1),
        runs: 3,
        ..usual
    };
    vec![
        Case {
            title: "50,000 small files, --tree-digest",
            ours: DIGEST,
            rivals: PLAIN,
            target: target(0.85, 1.0),
            ..usual
        },
        Case {
            title: "50,000 small files, -r with twenty patterns",
            ours: FILTERED,
            rivals: PLAIN,
            agreement: Agreement::Digests,
            target: target(0.9, 1.0),
            ..usual
        },
        Case {
            title: "50,000 small files, update after ten additions",
            ours: UPDATE,
            rivals: PLAIN,
            target: target(2.0, 2.0),
            ..usual
        },
        Case {
            title: "50,000 small files, verify --tree",
            ours: AUDIT,
            rivals: &[(
                "hashdeep -a",
                "hashdeep -c sha256 -a -k small.hashdeep -l -r small",
            )],
            target: target(3.0, 6.0),
            runs: BRIEF_RUNS,
            ..usual
        },
        Case {
            title: "500,000 small files, --tree-digest",
            ours: "hashkit sha256 --tree-digest many",
            rivals: &[("a tenth of them", DIGEST)],
            ..tenfold
        },
        Case {
            title: "500,000 small files, update after ten additions",
            ours: "cp many.stale updated && hashkit update updated many 2> /dev/null",
            rivals: &[("a tenth of them", UPDATE)],
            ..tenfold
        },
        Case {
            title: "500,000 small files, verify --tree",
            ours: "hashkit verify many.sha256 --tree many 2> /dev/null",
            rivals: &[("a tenth of them", AUDIT)],
            ..tenfold
        },
    ]
}
