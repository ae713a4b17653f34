//! `-r`.

use super::two_files;
use crate::expect::{Exits, sha256};
use crate::support::Scratch;

fn lines(names: &[&str]) -> String {
    let line = |name| format!("{}  {name}\n", sha256("x"));
    names.iter().map(line).collect()
}

#[test]
fn files_come_in_byte_order_at_any_thread_count() {
    let scratch = Scratch::new();
    let names = ["d/B", "d/a.txt", "d/a/z", "d/a0", "d/é", "file"];
    for name in names {
        scratch.write(name, "x");
    }
    for threads in ["1", "4"] {
        scratch
            .hashkit(["sha256", "-j", threads, "-r", "d", "file"])
            .exits(0)
            .prints(lines(&names));
    }
}

#[test]
fn only_links_to_files_are_followed() {
    let scratch = Scratch::new();
    scratch.write("d/file", "x");
    scratch.fifo("d/pipe");
    scratch
        .shell("ln -s file d/link; ln -s . d/round; ln -s pipe d/to-pipe; hashkit sha256 -r d")
        .exits(0)
        .prints(lines(&["d/file", "d/link"]))
        .says("d/pipe: passed over")
        .says("d/to-pipe: passed over");
}

#[test]
fn a_broken_link_is_an_error_and_the_rest_go_on() {
    let scratch = Scratch::new();
    scratch.write("d/z", "x");
    scratch
        .shell("ln -s nowhere d/dangling; ln -s loop d/loop; hashkit sha256 -r d")
        .exits(1)
        .prints(lines(&["d/z"]))
        .says("d/dangling: No such file")
        .says("d/loop: Too many levels");
}

#[test]
fn the_output_file_is_left_out_under_any_name() {
    for script in [
        "hashkit sha256 -r d > d/SUMS",
        "touch d/SUMS; hashkit sha256 -r d/* > d/SUMS",
        "ln -s SUMS d/soft; hashkit sha256 -r d > d/SUMS",
        "touch d/SUMS; ln d/SUMS d/hard; hashkit sha256 -r d > d/SUMS",
    ] {
        let scratch = Scratch::new();
        scratch.write("d/sub/SUMS", "x");
        scratch
            .shell(&format!("{script} && cat d/SUMS"))
            .exits(0)
            .prints(lines(&["d/sub/SUMS"]));
    }
}

#[test]
fn a_file_named_hyphen_is_not_standard_input() {
    let scratch = Scratch::new();
    scratch.write("-", "x");
    scratch
        .hashkit(["sha256", "-r", "."])
        .exits(0)
        .prints(lines(&["./-"]));
}

#[test]
fn a_folder_needs_the_flag() {
    two_files()
        .hashkit(["sha256", "."])
        .exits(1)
        .says_only("hashkit: .: Is a directory\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_tree_may_be_a_thousand_folders_deep() {
    let scratch = Scratch::new();
    let name = "d/".repeat(1000) + "file";
    scratch.write(&name, "x");
    scratch
        .shell("hashkit sha256 -r d | tee list && hashkit verify list --tree d --quiet")
        .exits(0)
        .prints(lines(&[&name]));
}
