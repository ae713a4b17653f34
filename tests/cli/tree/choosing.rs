//! `-C`, the filters and `--files-from`, when listing.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use super::{line, listed, run, tree};
use crate::expect::{UNPRIVILEGED, sha256, utf16};
use crate::support::{HASHKIT, Scratch};

fn project() -> Scratch {
    tree(&[
        "d/#x",
        "d/a.c",
        "d/a.log",
        "d/out/b.c",
        "d/src/b.c",
        "d/src/b.log",
        "d/src/out",
    ])
}

#[test]
fn names_are_relative_to_the_folder_of_c() {
    let scratch = tree(&["d/-", "d/a", "d/s/b"]);
    assert_eq!(listed(&scratch, "-r -C d"), "./- a s/b");
    assert_eq!(listed(&scratch, "-r -C d . s"), "./- ./a ./s/b s/b");
    assert_eq!(listed(&scratch, "-C d a"), "a");
    for command in ["sha256", "hmac --key k"] {
        let script = format!("hashkit {command} -rC d > SUMS; hashkit {command} -cC d SUMS");
        run(&scratch, &script, 0).prints("./-: OK\na: OK\ns/b: OK\n");
    }
    run(&scratch, "hashkit sha256 -r -C gone", 1).says("-C gone: No such file");
}

#[test]
fn patterns_are_those_of_a_gitignore_at_the_top_of_each_folder() {
    let scratch = project();
    for (flags, names) in [
        (
            "--exclude '*.log' --exclude '#*'",
            "a.c out/b.c src/b.c src/out",
        ),
        ("--exclude out --exclude '*.*'", "#x"),
        ("--exclude out/ --exclude '*.*'", "#x src/out"),
        ("--exclude /src --exclude ./out", "#x a.c a.log"),
        ("--exclude '*' --exclude '!a.*'", "a.c a.log"),
        ("--include '*.c'", "a.c out/b.c src/b.c"),
        ("--include 'a.{c,log}'", "a.c a.log"),
        ("--include src --include '!out'", "src/b.c src/b.log"),
        ("--exclude out --include '*.c'", "a.c src/b.c"),
        ("--include out/b.c --exclude /out", ""),
    ] {
        assert_eq!(
            listed(&scratch, &format!("-r -C d {flags}")),
            names,
            "{flags}"
        );
        let prefixed = listed(&scratch, &format!("-r ./d/ {flags}"));
        assert_eq!(prefixed.replace("./d/", ""), names, "{flags}");
    }
    assert_eq!(listed(&scratch, "-r d/a.log --exclude '*.log'"), "d/a.log");
}

#[test]
fn an_excluded_folder_is_not_entered() {
    let scratch = tree(&["d/a", "d/closed/b"]);
    let script = format!("{UNPRIVILEGED} chmod 0 d/closed; unprivileged ./hashkit sha256 -r d");
    run(&scratch, &script, 1).says("d/closed: Permission denied");
    run(&scratch, &format!("{script} --exclude closed"), 0).prints(line("d/a"));
    run(&scratch, "chmod 755 d/closed", 0);
}

#[test]
fn only_the_gitignore_files_inside_the_tree_count() {
    let names = [
        "d/.git/HEAD",
        "d/a.o",
        "d/b",
        "d/s/.git",
        "d/s/a.o",
        "d/s/c.o",
        "d/t/c.o",
        "d/{x}",
    ];
    let scratch = tree(&names);
    scratch.write(".gitignore", "b\n");
    scratch.write(
        "d/.gitignore",
        b"\xef\xbb\xbf*.o\r\n# caf\xe9\r\n{x}\r\n[unclosed\r\n",
    );
    scratch.write("d/s/.gitignore", "!c.o");
    assert_eq!(
        listed(&scratch, "-r -C d --gitignore"),
        ".gitignore b s/.gitignore s/c.o"
    );
    assert_eq!(
        listed(&scratch, "-r -C d --gitignore --include '*.o'"),
        "s/c.o"
    );

    scratch.write("d/s/.gitignore", utf16("*.o\n", u16::to_le_bytes));
    run(&scratch, "hashkit sha256 -r d --gitignore", 1)
        .says("d/s/.gitignore: line 1: the pattern is not UTF-8");
    run(
        &scratch,
        "truncate -s 5M d/s/.gitignore; hashkit sha256 -r d --gitignore",
        1,
    )
    .says("4 MiB");
}

#[test]
fn a_list_of_names_is_read_as_people_save_it() {
    let scratch = tree(&["-", "a", "b c", "d/e"]);
    for list in [
        b"b c\na\n-\n".to_vec(),
        b"\xef\xbb\xbfb c\r\n\r\na\r\n-".to_vec(),
        utf16("b c\r\na\r\n-\r\n", u16::to_le_bytes),
    ] {
        scratch.write("list", list);
        assert_eq!(listed(&scratch, "--files-from list"), "b c a ./-");
        assert_eq!(
            listed(&scratch, "d/e --files-from - < list"),
            "d/e b c a ./-"
        );
    }
    assert_eq!(listed(&scratch, "--files-from /dev/null < a"), "");
    assert_eq!(listed(&scratch, "-r --files-from <(echo d)"), "d/e");
    scratch.write("list", "e\n");
    assert_eq!(listed(&scratch, "-C d --files-from list"), "e");

    scratch.write("line\nfeed", "x");
    scratch.write("list", "line\nfeed\0");
    run(&scratch, "hashkit sha256 -z --files-from list", 0).prints(sha256("x") + "  line\nfeed\0");
    run(&scratch, "hashkit sha256 --files-from list", 1).says("add -z");
    run(
        &scratch,
        "printf 'gone\\na' | hashkit sha256 --files-from -",
        1,
    )
    .prints(line("a"));
    run(&scratch, "hashkit sha256 -z --files-from <(yes)", 1).says("limit of 1 MiB");
}

#[test]
fn each_name_is_answered_before_the_list_ends() {
    let scratch = tree(&["first", "second"]);
    let mut command = scratch.program(HASHKIT);
    command.args(["sha256", "--files-from", "-"]);
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for name in ["first", "second"] {
        writeln!(child.stdin.as_mut().unwrap(), "{name}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap() + "\n", line(name));
    }
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_flag_that_could_do_nothing_is_refused() {
    let scratch = project();
    for (command, code, reason) in [
        ("sha256 d/a.c --exclude x", 1, "only with --recursive"),
        ("sha256 -r d --include ''", 1, "was a variable unset?"),
        ("sha256 -r d --include '!*.log'", 1, "there is none"),
        ("sha256 -r d --exclude '!a.c'", 1, "there is none"),
        ("sha256 -r d --exclude '[a'", 1, "unclosed character class"),
        ("sha256 -c --files-from -", 1, "cannot be combined"),
        (
            "sha256 - --files-from -",
            1,
            "both come from standard input",
        ),
        (
            "sha256 --files-from gone",
            1,
            "--files-from gone: No such file",
        ),
        ("hmac --key k d/a.c --gitignore", 2, "only with --recursive"),
        (
            "hmac --key-file - --files-from -",
            2,
            "both come from standard input",
        ),
        ("verify SUMS --exclude x", 2, "only with --tree"),
        ("verify SUMS --moved", 2, "<--tree <DIR>>"),
        ("verify SUMS -z", 2, "<--files-from <FILE>>"),
        (
            "verify - --files-from -",
            2,
            "both come from standard input",
        ),
    ] {
        run(&scratch, &format!("hashkit {command}"), code).says(reason);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_list_named_from_a_closed_folder_is_not_looked_for_under_another() {
    let scratch = tree(&["d/a"]);
    run(&scratch, "hashkit sha256 -C d a >d/SUMS; mkdir closed", 0);
    let check = |list: &str, status| {
        let script = format!(
            "{UNPRIVILEGED} top=$PWD; cd closed; chmod 0 .; status=0
            unprivileged $top/hashkit sha256 -c -C $top/d {list} || status=$?
            chmod 700 $top/closed; exit $status"
        );
        run(&scratch, &script, status)
    };
    check("SUMS", 1).prints("").says("SUMS: Permission denied");
    check("$top/d/SUMS", 0).prints("a: OK\n");
}

#[test]
fn a_gitignore_that_cannot_be_matched_as_git_would_is_refused_in_plain_words() {
    let many: String = (0..60_000)
        .map(|number| format!("*a{number}?*b[cd]\n"))
        .collect();
    for (content, words) in [
        (
            "x\n[a\\-c]\n",
            "line 2: the pattern has a backslash or a slash within [...]",
        ),
        ("d**/a\n", "line 1: the pattern has ** between"),
        (&many, "more patterns, or longer ones, than can be matched"),
    ] {
        let scratch = tree(&["d/a"]);
        scratch.write("d/.gitignore", content);
        run(&scratch, "hashkit sha256 -r --gitignore d", 1).says(words);
    }
}
