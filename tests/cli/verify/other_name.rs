//! `--name`: a download that is saved under another name, or under none.

use super::*;
use crate::expect::sha256;

fn platforms() -> Scratch {
    let (ours, theirs) = (right("sha256"), sha256("another build"));
    release(format!(
        "{ours}  linux/app.tgz\n{theirs}  mac/app.tgz\n{ours}  dist/a.bin\n{theirs}  app.zip\n"
    ))
}

#[test]
fn the_entry_for_the_name_decides_whatever_the_file_is_called() {
    let scratch = platforms();
    for source in ["app.zip", "- < app.zip", "< app.zip", "<(cat app.zip)"] {
        for name in ["linux/app.tgz", "./linux/app.tgz", "a.bin"] {
            tells_apart(&scratch, &format!("list --name {name} {source}"));
        }
        verify(&scratch, &format!("list --name mac/app.tgz {source}"), 1);
    }
    verify(&scratch, "list --name a.bin app.zip", 0).prints("app.zip: OK\n");
    verify(&scratch, "- --name a.bin app.zip < list", 0);
    verify(&scratch, "list --name a.bin gone", 1).prints("gone: MISSING\n");
}

#[test]
fn pass_gates_a_pipe() {
    let scratch = platforms();
    verify(&scratch, "list --name a.bin - --pass < app.zip", 0).prints(CONTENT);
    verify(&scratch, "list --name app.zip --pass < app.zip", 1).prints("");
    verify(&scratch, "list --name typo --pass < app.zip", 2).prints("");
}

#[test]
fn a_name_that_means_no_single_entry_is_an_error() {
    for (arguments, why) in [
        ("list --name typo app.zip", "typo: not listed"),
        ("list --name app.tgz app.zip", "ambiguous"),
        ("list --name other/a.bin app.zip", "not listed"),
        ("list --name '' app.zip", "--name"),
        ("list --name --help app.zip", "not listed"),
        ("list --name a.bin app.zip app.zip", "one FILE"),
        (
            "--name a.bin < list",
            "cannot both come from standard input",
        ),
        ("list --name a.bin --tree .", "cannot be used"),
    ] {
        verify(&platforms(), arguments, 2).prints("").says(why);
    }
}

#[test]
fn a_pipe_is_never_read_twice() {
    let scratch = release("");
    let script = "{ hashkit sha256 --part-size 5 app.zip; hashkit sha256 app.zip; } > list";
    scratch.shell(script).exits(0);
    verify(&scratch, "list --name app.zip --part-size 5 app.zip", 0);
    verify(
        &scratch,
        "list --name app.zip --part-size 5 --pass < app.zip",
        2,
    )
    .prints("")
    .says("save it first");
}
