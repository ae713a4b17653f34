//! Broken surroundings, for every command that prints or checks digests.
#![cfg(target_os = "linux")]

use super::two_files;
use crate::expect::{Exits, UNPRIVILEGED, sha256};
use crate::support::Scratch;

/// Commands that read standard input and succeed with some output on the given file, each with
/// its status for trouble.
const COMMANDS: [(&str, &str, i32); 10] = [
    ("sha256", "a", 1),
    ("sha256 -c", "list", 1),
    ("sha256 --tee sum", "a", 1),
    ("hmac --key k", "a", 2),
    ("hmac --key k -c", "tags", 2),
    ("hmac --key k --verify $(cut -c-64 tags)", "a", 2),
    ("siphash --no-key --lines", "list", 2),
    ("verify -", "list", 2),
    ("verify --expect $(cut -c-64 list)", "a", 2),
    ("verify --expect $(cut -c-64 list) --pass", "a", 2),
];

fn prepared() -> Scratch {
    let scratch = two_files();
    scratch
        .shell("hashkit sha256 a > list; hashkit hmac --key k a > tags")
        .exits(0);
    scratch
}

#[test]
fn a_failed_write_is_an_error() {
    let scratch = prepared();
    for (command, input, trouble) in COMMANDS {
        for (redirection, cause) in [("> /dev/full", "No space left"), (">&-", "Bad file")] {
            scratch
                .shell(&format!("hashkit {command} < {input} {redirection}"))
                .exits(trouble)
                .says(&format!("write error: {cause}"));
        }
    }
}

#[test]
fn an_unreadable_standard_input_is_not_an_empty_one() {
    let scratch = prepared();
    for (command, _, trouble) in COMMANDS {
        for redirection in ["<&-", "< ."] {
            scratch
                .shell(&format!("hashkit {command} {redirection}"))
                .exits(trouble)
                .prints("");
        }
    }
}

#[test]
fn a_reader_that_left_ends_the_process_by_sigpipe() {
    let scratch = prepared();
    scratch.fifo("pipe");
    for (command, input, _) in COMMANDS {
        let no_reader = "exec 3<> pipe 4> pipe 3<&-";
        scratch
            .shell(&format!(
                "{no_reader}; hashkit {command} < {input} >&4; echo $?"
            ))
            .exits(0)
            .prints("141\n");
    }
}

#[test]
fn a_slow_writer_and_a_closed_standard_error_change_nothing() {
    let scratch = prepared();
    for (command, input, _) in COMMANDS {
        let usual = scratch
            .shell(&format!("hashkit {command} < {input}"))
            .exits(0);
        scratch
            .shell(&format!(
                "dd bs=1 status=none < {input} | hashkit {command} 2>&-"
            ))
            .exits(0)
            .prints(usual.stdout());
    }
}

#[test]
fn closed_streams_that_are_not_needed_do_no_harm() {
    prepared()
        .shell("hashkit sha256 -c --status list <&- >&-")
        .exits(0);
}

#[test]
fn what_is_denied_is_reported_and_the_rest_go_on() {
    let scratch = Scratch::new();
    for name in ["d/closed/file", "d/denied", "d/open"] {
        scratch.write(name, "x");
    }
    scratch
        .shell("hashkit sha256 d/denied d/open > list")
        .exits(0);
    let run = |command: &str| {
        scratch.shell(&format!(
            "{UNPRIVILEGED} chmod -R a+rX .; chmod 0 d/closed d/denied
             unprivileged ./hashkit {command}; status=$?; chmod 700 d/closed d/denied; exit $status"
        ))
    };
    for ran in [
        run("sha256 -r d")
            .exits(1)
            .prints(format!("{}  d/open\n", sha256("x"))),
        run("verify list --tree d --ignore-missing")
            .exits(2)
            .prints("d/open: OK\n"),
    ] {
        ran.says("d/closed: Permission denied")
            .says("d/denied: Permission denied");
    }
}
