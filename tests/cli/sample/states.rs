//! Tests `--save` and `--merge`: which states merge, which are refused, and what saving may
//! replace.

use sha2::Digest;

use super::*;

#[test]
fn a_lone_state_gives_the_sample_that_was_saved() {
    let scratch = Scratch::new();
    let input = lines(999, |n| format!("{n},{}", n % 3));
    for flags in [
        "-n 5",
        "-n 5 -r",
        "-n 5 -H --csv -w 1 -g 2",
        "-n 5 -r -d , -w 1",
    ] {
        assert_eq!(
            sample_in(&scratch, &format!("{flags} -s 1 --save state"), &input),
            ""
        );
        let direct = sample(&format!("{flags} -s 1 --line-number"), &input);
        assert_eq!(
            sample_in(&scratch, "--merge state --line-number", ""),
            direct
        );
        assert_eq!(
            sample_in(
                &scratch,
                &format!("{flags} --merge state --line-number"),
                ""
            ),
            direct
        );
    }
}

#[test]
fn short_and_empty_shards_merge_in_argument_order() {
    let scratch = Scratch::new();
    for (name, input) in [
        ("a", "h\n1\n2\n"),
        ("none", ""),
        ("bare", "h\n"),
        ("b", "h\r\n3"),
    ] {
        sample_in(&scratch, &format!("-n 2 -H --save {name}"), input);
    }
    assert_eq!(
        sample_in(&scratch, "-n 9 --merge none b bare a", ""),
        "h\r\n3\n1\n2\n"
    );
    assert_eq!(sample_in(&scratch, "--merge a b", "").lines().count(), 3);
}

#[test]
fn states_can_be_piped_end_to_end_and_merged_in_a_tree() {
    let scratch = Scratch::new();
    let saved = |record| run(&scratch, "-n 9 --save -", record).stdout;
    sample_in(
        &scratch,
        "--merge -s 1 --save total",
        [saved("a"), saved("b")].concat(),
    );
    sample_in(
        &scratch,
        "--merge -s 1 --save more",
        [saved("c"), saved("d")].concat(),
    );
    sample_in(&scratch, "--merge -s 1 --save total total more", "");
    assert_eq!(
        sample_in(&scratch, "--merge total --line-number", ""),
        "1\ta\n2\tb\n3\tc\n4\td\n"
    );
    assert_refused_in(
        &scratch,
        "--merge total more",
        "",
        "more: this state was drawn from the same",
    );
    assert_eq!(std::fs::read_dir(scratch.root()).unwrap().count(), 2);
}

#[test]
fn states_that_would_give_a_wrong_sample_are_refused() {
    let scratch = Scratch::new();
    for (name, flags) in [
        ("plain", "-n 5 -s 1"),
        ("twin", "-n 5 -s 1"),
        ("zero", "-n 0"),
        ("weighted", "-n 5 -w 1"),
        ("replaced", "-n 20 -r"),
        ("headed", "-n 5 -H"),
    ] {
        sample_in(&scratch, &format!("{flags} --save {name}"), seq(10));
    }
    sample_in(&scratch, "-n 5 -H --save renamed", "other\n");
    scratch.write("text", seq(10));
    scratch.write("empty", "");
    for (flags, why) in [
        (
            "plain twin",
            "twin: this state was drawn from the same random stream",
        ),
        ("plain plain", "the same random stream"),
        (
            "plain -n 6",
            "kept only 5 of its records, too few for a sample of 6",
        ),
        ("weighted -n 6", "kept only 5"),
        ("replaced -n 21", "kept only 20"),
        ("plain zero", "zero: this state kept only 0"),
        ("plain weighted", "it has -w 1, and the first has no flags"),
        ("plain -r", "merging cannot add -r"),
        ("headed renamed", "renamed: the header \"other\" differs"),
        ("text", "text: this is not a saved sample"),
        ("plain empty", "empty: the state is damaged"),
        ("plain absent", "absent: "),
    ] {
        assert_refused_in(&scratch, &format!("--merge {flags}"), "", why);
    }
}

#[test]
fn any_cut_or_changed_byte_is_noticed() {
    let scratch = Scratch::new();
    let state = run(&scratch, "-n 2 --save -", seq(5)).stdout;
    for place in 0..state.len() {
        let mut changed = state.clone();
        changed[place] ^= 0x10;
        assert_refused_in(&scratch, "--merge", changed, "hashkit: -: ");
        let cut = if place == 0 {
            "no state arrived"
        } else {
            "the state is damaged"
        };
        assert_refused_in(&scratch, "--merge", &state[..place], cut);
    }
    assert_refused_in(
        &scratch,
        "--merge",
        [&state[..], b"\n"].concat(),
        "not a saved sample",
    );
    let later = [&state[..12], &[4], &state[13..]].concat();
    assert_refused_in(&scratch, "--merge", later, "format version 4");
}

#[test]
fn nonsense_under_a_right_checksum_is_no_crash() {
    let scratch = Scratch::new();
    for design in [
        "",
        "-w 1",
        "-r",
        "-r -w 1 --keep 1=2 --time 1 --time-unit s --every 9s",
        "--time 1 --time-format %s --every 9s",
    ] {
        sample_in(
            &scratch,
            &format!("-n 2 -s 2 --save sound {design}"),
            seq(5),
        );
        let state = run(&scratch, &format!("-n 2 -s 1 --save - {design}"), seq(5)).stdout;
        let merge = match design {
            "-w 1" => "--merge - sound",
            _ => "--merge - sound --add-weight w",
        };
        let body_end = state.len() - 32;
        for (place, value) in
            (24..body_end).flat_map(|place| [0, 1, 0x7f].map(|value| (place, value)))
        {
            let mut forged = state[..body_end].to_vec();
            forged[place] = value;
            forged.extend(sha2::Sha256::digest(&forged));
            let message = run(&scratch, merge, forged).stderr;
            assert!(
                !text(&message).contains("internal error"),
                "{design} {place} {value}"
            );
        }
    }
}

#[test]
fn every_kind_of_state_has_the_current_version_and_merges() {
    let scratch = Scratch::new();
    for (flags, input) in [
        ("-g 1,2", "a b\na b\n"),
        ("--csv -H -r -w B", "a;b\n1;2\n3;4\n"),
        ("--tsv -H -r -w b", "\"a\"\t\"b\"\n1\t\"2\"\n"),
        ("--csv -H", "sep=|\na|b\n1|2\n"),
        ("-H", "h\r1\r2\r"),
        ("--csv --escape \\ -r -w 2", "\"\\\",\",2\n"),
        ("--logfmt -r -w a", "a=1\na=2\n"),
        ("--record-start ^a", "a\n1\na\n2\n"),
        ("--skip-lines 1 --comment #", "title\n#\n1\n2\n"),
        ("--csv -H -g b", "a, b\n1, x\n"),
        ("--keep 1=1", "1\n2\n3\n"),
        ("--every 1s --time 1 --time-unit s", "1\n1\n2\n"),
        ("--every 1h --csv --time 1,2", "2026-01-31,9:30\n"),
        (
            "--every 1d --time 1 --time-format %Y%m%d",
            "20260131\n20260131\n",
        ),
    ] {
        let flags = format!("-n 1 -s 1 {flags}");
        sample_in(&scratch, &format!("{flags} --save empty"), "");
        sample_in(&scratch, &format!("{flags} --save state"), input);
        assert_eq!(scratch.read("state")[12], 3, "{flags}");
        let direct = sample(&format!("{flags} --add-weight w"), input);
        for merge in ["empty state empty".into(), format!("{flags} state")] {
            assert_eq!(
                sample_in(&scratch, &format!("--merge --add-weight w {merge}"), ""),
                direct,
                "{merge}"
            );
        }
    }
}

#[test]
fn version_3_never_changes() {
    let stored = include_bytes!("../../fuzz/seeds/states/time-pattern");
    let flags = "-n 2 -s 1 --csv --every 1h --time 1,2 --time-format %d.%m.%Y%t%R";
    let input = "31.01.2026,09:30\n31.01.2026,10:30\n";
    assert_eq!(
        run(&Scratch::new(), &format!("{flags} --save -"), input).stdout,
        stored
    );
    assert_eq!(stored[12], 3);
    assert!(stored[..stored.len() - 32].ends_with(b"\x01\x0c%d.%m.%Y%t%R\0\0"));
    assert_eq!(sample("--merge", stored), input);
}

#[test]
fn a_state_remembers_the_fields_and_the_pattern_of_its_times() {
    let scratch = Scratch::new();
    for (name, flags) in [
        ("plain", "--time 1,2"),
        ("other", "--time 1,3"),
        ("pattern", "--time 1,2 --time-format %F%t%R"),
    ] {
        let flags = format!("-n 1 --csv --every 1h {flags} --save {name}");
        sample_in(&scratch, &flags, "2026-01-31,09:30,10:30\n");
    }
    for (flags, why) in [
        ("plain other", "--time \"1,3\""),
        ("plain pattern", "--time-format"),
        (
            "pattern --every 1h --time 1,2 --time-format %F",
            "merging cannot add --time-format",
        ),
    ] {
        assert_refused_in(&scratch, &format!("--merge {flags}"), "", why);
    }
}

#[test]
fn a_flag_of_the_merge_must_be_one_that_the_state_was_saved_with() {
    let scratch = Scratch::new();
    sample_in(&scratch, "-n 1 --save plain", "a\n");
    for flag in [
        "-r",
        "-w 1",
        "-g 2",
        "--keep 1=a",
        "-H",
        "--tsv",
        "--csv",
        "--jsonl",
        "-z",
        "--lines-per-record 2",
        "--record-start a",
        "--skip-lines 1",
        "--comment a",
    ] {
        let name = flag.split(' ').next().unwrap();
        let why = format!("saved with no flags, and merging cannot add {name}");
        assert_refused_in(&scratch, &format!("--merge plain {flag}"), "", &why);
    }
}

/// Messages shorten a long name, so these two names look alike in them.
#[test]
fn long_field_names_are_compared_in_full() {
    let (scratch, stem) = (Scratch::new(), "x".repeat(300));
    let input = format!("{stem}a=1 {stem}b=2\n");
    sample_in(
        &scratch,
        &format!("-n 1 --logfmt -g {stem}a --save state"),
        &input,
    );
    assert_eq!(
        sample_in(&scratch, &format!("--merge state -g {stem}a"), ""),
        input
    );
    assert_refused_in(
        &scratch,
        &format!("--merge state -g {stem}b"),
        "",
        "merging cannot add -g",
    );
}

#[test]
fn groups_that_were_trimmed_do_not_merge_with_those_that_were_not() {
    let scratch = Scratch::new();
    for flag in ["trim", "no-trim"] {
        sample_in(
            &scratch,
            &format!("-n 1 --csv -g 2 --{flag} --save {flag}"),
            "1, a\n",
        );
    }
    assert_refused_in(&scratch, "--merge trim no-trim", "", "--trim");
}

#[test]
fn a_failed_run_leaves_the_earlier_state_alone() {
    let scratch = Scratch::new();
    sample_in(&scratch, "-n 1 --save state", "earlier");
    let earlier = scratch.read("state");
    assert_refused_in(&scratch, "-n 1 -w 1 --save state", "x\n", "not a number");
    assert_refused_in(
        &scratch,
        "-n 1 --save state - absent",
        "x\n",
        "no state was saved",
    );
    assert_refused_in(
        &scratch,
        "-n 1 --save state ./state",
        "",
        "would overwrite an input",
    );
    assert_refused_in(&scratch, "-n 1 --save absent/state", "", "absent/state: ");
    assert_eq!(scratch.read("state"), earlier);
    assert_eq!(std::fs::read_dir(scratch.root()).unwrap().count(), 1);
}

#[test]
#[ignore = "needs GNU parallel"]
fn the_parallel_recipe_samples_the_whole_file() {
    let scratch = Scratch::new();
    scratch.write("big.log", seq(200_000));
    let recipe = "parallel --pipepart -a big.log --block -1 -k hashkit sample -n 1000 --save - |\n        hashkit sample --merge";
    assert!(include_str!("../../../docs/sample-merging.md").contains(recipe));
    let script = format!("set -o pipefail; export HOME=$PWD PARALLEL=-j4; {recipe} --line-number");
    let output = scratch
        .shell(&script)
        .assert()
        .success()
        .get_output()
        .clone();
    assert!(
        text(&output.stdout)
            .lines()
            .all(|line| line.split_once('\t').is_some_and(|(a, b)| a == b))
    );
    let chosen = numbers(text(&output.stdout));
    assert_eq!(chosen.len(), 1000);
    let early = chosen.iter().filter(|&&number| number <= 100_000).count();
    assert!((400..600).contains(&early), "{early}");
}

#[test]
fn saving_replaces_only_a_state_or_an_empty_file() {
    let scratch = Scratch::new();
    scratch.write("x1.log", "a\n");
    scratch.write("x2.log", "b\n");
    scratch.write("state", "");
    for _ in 0..2 {
        sample_in(&scratch, "-n 3 --save state x2.log", "");
    }
    assert_eq!(sample_in(&scratch, "--merge state", ""), "b\n");
    for flags in ["-n 3 --save x1.log x2.log", "--merge --save x1.log state"] {
        assert_refused_in(&scratch, flags, "", "x1.log: --save would overwrite a file");
        assert_eq!(scratch.read("x1.log"), b"a\n");
    }
}

#[test]
fn a_merge_says_when_it_replaces_a_state_that_it_left_out() {
    let scratch = Scratch::new();
    for name in ["s1", "s2", "s3"] {
        sample_in(&scratch, &format!("-n 3 --save {name}"), name);
    }
    for _ in 0..2 {
        sample_in(&scratch, "--merge --save total s2 s3", "");
    }
    let output = run(&scratch, "--merge --save s1 s2 s3", "");
    assert!(output.status.success());
    assert!(text(&output.stderr).contains("s1: the state that was here has been replaced"));
}

#[test]
#[cfg(unix)]
fn a_destination_that_is_standard_output_is_appended_to() {
    let scratch = Scratch::new();
    let script = "for to in /dev/stdout all /dev/stdout; do \
                  echo $to | hashkit sample -n 3 --save $to >> all; done";
    scratch.shell(script).assert().success();
    assert_eq!(
        sample_in(&scratch, "--merge all", ""),
        "/dev/stdout\nall\n/dev/stdout\n"
    );
}
