//! `--tee`.

use super::two_files;
use crate::expect::{Exits, sha256};

#[test]
fn the_stream_passes_through_and_its_line_replaces_the_file() {
    let scratch = two_files();
    let data: Vec<u8> = (0..1_000_000_u32).map(|i| (i % 251) as u8).collect();
    scratch.write("sum", "an older and much longer line".repeat(10));
    let ran = scratch
        .hashkit(["sha256", "--tee", "sum"])
        .write_stdin(&*data)
        .exits(0);
    assert!(ran.stdout() == data);
    assert_eq!(
        scratch.read("sum"),
        format!("{}  -\n", sha256(&data)).as_bytes()
    );
}

#[test]
fn the_line_takes_the_chosen_style_and_may_go_to_a_pipe() {
    two_files()
        .shell("hashkit sha256 --tag --tee /dev/fd/3 < a 3>&1 > /dev/null | cat")
        .exits(0)
        .prints(format!("SHA256 (-) = {}\n", sha256("a")));
}

#[test]
fn nothing_is_overwritten_by_mistake() {
    for redirected in [
        "a < a",
        "./link < a",
        "b < a >> b",
        "sum < a >> a",
        "- < a",
        "no/sum < a",
    ] {
        let scratch = two_files();
        scratch
            .shell(&format!("ln -s a link; hashkit sha256 --tee {redirected}"))
            .exits(1)
            .prints("");
        assert_eq!(
            [scratch.read("a"), scratch.read("b")],
            [b"a", b"b"],
            "{redirected}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_copy_writes_no_digest() {
    let scratch = two_files();
    scratch
        .shell("hashkit sha256 --tee b < a > /dev/full")
        .exits(1)
        .says("write error");
    scratch
        .shell("hashkit sha256 --tee b < .")
        .exits(1)
        .says("Is a directory");
    assert_eq!(scratch.read("b"), b"b");
    scratch
        .shell("hashkit sha256 --tee /dev/full < a")
        .exits(1)
        .says("/dev/full: No space left");
}
