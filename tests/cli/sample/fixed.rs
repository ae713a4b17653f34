//! `-n`: which bytes come out, and that nothing but the records and the seed decides.

use super::*;

#[test]
fn small_inputs_come_out_whole() {
    assert_eq!(sample("-n 0", "a\nb\n"), "");
    assert_eq!(sample("-n 0 -r -H", "h\nb\n"), "h\n");
    assert_eq!(sample("-n 5", ""), "");
    assert_eq!(sample("-n 5 -r -H", ""), "");
    assert_eq!(sample("-n 5", "a\n\nb"), "a\n\nb\n");
    assert_eq!(sample("-n 99999999999999999999999", "a\n"), "a\n");
    assert_eq!(sample("-n 3 -r", "a"), "a\na\na\n");
    assert_eq!(sample("-n 5 -z", "a\nb\0c"), "a\nb\0c\0");
}

#[test]
fn records_are_bytes() {
    let input = b"\xef\xbb\xbfmark\n\xe9\ncrlf\r\nn\0l\n";
    for flags in ["-n 9", "-p 1", "-n 9 -g 1", "-p 1 -k 0", "-n 9 --csv"] {
        assert_eq!(run(&Scratch::new(), flags, input).stdout, input, "{flags}");
    }
}

#[test]
fn a_sample_is_distinct_records_in_input_order() {
    // The largest is swept several times on the way.
    for size in [1, 100, 60_000] {
        let chosen = numbers(&sample(&format!("-n {size}"), seq(300_000)));
        assert_eq!(chosen.len(), size);
        assert!(chosen.is_sorted_by(|earlier, later| earlier < later));
    }
}

#[test]
fn runs_without_a_seed_differ() {
    assert_ne!(sample("-n 50", seq(1000)), sample("-n 50", seq(1000)));
}

#[test]
fn a_seed_gives_one_sample_however_the_records_arrive() {
    let scratch = Scratch::new();
    let row = |n: u32| {
        format!(
            "{n}\t{}\tg{}\t{}",
            n % 7,
            n % 5,
            "x".repeat((n * 37 % 90) as usize)
        )
    };
    let input = lines(40_000, row);
    let cut = input.match_indices('\n').nth(11_111).unwrap().0;
    scratch.write("whole", &input);
    scratch.write("first", &input[..cut]);
    scratch.write("second.gz", gzip(&input[cut + 1..]));
    scratch.write(
        "members.gz",
        [gzip(&input[..100]), gzip(&input[100..])].concat(),
    );
    for mode in [
        "-n 2 -s 0",
        "-n 9000 -s 0 --line-number",
        "-n 50 -r -s 0",
        "-n 50 -w 2 -s 0",
        "-n 50 -w 2 -r --tsv -s 0",
        "-n 9 -g 3 -w 2 -s 0 --shuffle",
        "-n 50 --lines-per-record 4 -s 0",
        "-p 0.3 -s 0",
        "-p 0.01 -k 1",
    ] {
        let piped = sample_in(&scratch, mode, &input);
        for source in [
            "whole -j1",
            "whole -j5",
            "whole --backend portable",
            "first second.gz",
            "members.gz -j3",
        ] {
            let flags = format!("{mode} {source}");
            assert!(sample_in(&scratch, &flags, "") == piped, "{flags}");
        }
    }
}

#[test]
fn each_group_gets_its_own_sample() {
    let input = lines(1000, |n| {
        format!("{n} {}", if n == 500 { "rare" } else { "common" })
    });
    let output = sample("-n 3 -g 2", &input);
    assert_eq!(
        (
            output.matches("common").count(),
            output.matches("500 rare").count()
        ),
        (3, 1)
    );
    assert_eq!(
        sample("-n 3 -g 2 -r", &input).matches("500 rare").count(),
        3
    );
    assert_refused(
        "-n 1 -g 1 --max-groups 7",
        &input,
        "-: line 8: there are more groups than the limit of 7; --max-groups",
    );
}

#[test]
fn zero_weights_are_never_chosen() {
    let input = "a 0\nb 2.5\nc 0.0\nd -0\n";
    assert_eq!(sample("-n 4 -w 2", input), "b 2.5\n");
    assert_eq!(sample("-n 2 -w 2 -r", input), "b 2.5\nb 2.5\n");
    assert_eq!(sample("-n 2 -w 2 -r", "a 0\n"), "");
}

#[test]
fn shuffling_reorders_the_same_sample() {
    let in_order = numbers(&sample("-n 40 -s 3", seq(1000)));
    let mut shuffled = numbers(&sample("-n 40 -s 3 --shuffle", seq(1000)));
    assert_ne!(shuffled, in_order);
    shuffled.sort_unstable();
    assert_eq!(shuffled, in_order);
    assert!(sample("-n 40 -H --shuffle", seq(1000)).starts_with("1\n"));
}

#[test]
fn line_numbers_find_the_record_again() {
    for flags in ["-n 30", "-n 90000", "-p 1%", "-n 30 -w 1"] {
        let output = sample(&format!("{flags} --line-number"), seq(200_000));
        assert!(output.lines().count() >= 30);
        assert!(
            output
                .lines()
                .all(|line| line.split_once('\t').is_some_and(|(a, b)| a == b))
        );
    }
    assert_eq!(
        sample("-n 9 -H --csv --line-number", "\u{feff}h\n\na\n"),
        "\u{feff}line\th\n3\ta\n"
    );
}

#[test]
fn files_share_one_header() {
    let scratch = Scratch::new();
    scratch.write("a", "id,name\n1,x");
    scratch.write("empty", "");
    scratch.write("b", "\u{feff}id,name\r\n2,y\r\n");
    scratch.write("c", "name,id\nz,3\n");
    for mode in ["-n 9", "-p 1", "-n 9 --method seek"] {
        let output = sample_in(&scratch, &format!("{mode} -H empty a b"), "");
        assert_eq!(output, "id,name\n1,x\n2,y\r\n");
    }
    let expected = r#"c: line 1: the header "name,id" differs from the earlier header "id,name""#;
    assert_refused_in(&scratch, "-n 9 -H -s 1 a c", "", expected);
}

#[test]
fn only_a_record_that_is_held_is_limited() {
    let scratch = Scratch::new();
    for length in [100, 3 << 20] {
        let input = format!("{}{}\nlast\n", seq(5000), "x".repeat(length));
        scratch.write("long", &input);
        for flags in [
            "-n 1 -s 1",
            "-n 1 -s 1 -r",
            "-n 1 -s 1 --tsv",
            "-p 0.001 -s 1",
        ] {
            let limited = format!("{flags} --max-record 99 --line-number");
            let unlimited = sample(&format!("{flags} --line-number"), &input);
            assert_eq!(sample(&limited, &input), unlimited);
        }
        let expected =
            "long: line 5001: a record is longer than the limit of 99 bytes; --max-record";
        for flags in ["-n 9999", "-n 1 -g 1", "-p 0 --rest rest"] {
            assert_refused_in(
                &scratch,
                &format!("{flags} --max-record 99 long"),
                "",
                expected,
            );
        }
        assert!(sample(&format!("-n 9999 --max-record {length}"), &input) == input);
    }
}

#[test]
fn stats_give_the_seed_that_repeats_the_run() {
    let output = run(
        &Scratch::new(),
        "-n 5 -w 1 --missing skip --stats",
        seq(999) + "-\n",
    );
    let (counts, repeat) = text(&output.stderr).split_once("repeat with: ").unwrap();
    assert_eq!(
        counts,
        "hashkit: skipped 1 record with no usable field\n\
         records read: 1000\nrecords chosen: 5\nrecords skipped: 1\nmethod: stream\n"
    );
    assert_eq!(
        sample(&format!("-n 5 -w 1 {repeat}"), seq(999)),
        text(&output.stdout)
    );
}
