//! What goes into each part.

use super::*;
use crate::sample::distribution::assert_fits;
use crate::sample::{gzip, lines, numbers, sample, seq};

#[test]
fn parts_have_exact_sizes_and_rejoin_to_the_input() {
    for (shares, sizes) in [
        (["70%", "0.2", "1e-1"], [700, 200, 100]),
        (["0", "100%", "0%"], [0, 1000, 0]),
        (["0.1", "0.2", "0.3"], [100, 200, 300]),
    ] {
        let parts = split("", shares, seq(1000)).map(|part| numbers(&part));
        assert_eq!(parts.each_ref().map(Vec::len), sizes);
        assert!(parts.iter().all(|part| part.is_sorted()));
        let mut all = parts.concat();
        all.sort_unstable();
        all.dedup();
        assert_eq!(all.len(), sizes.iter().sum::<usize>());
    }
}

#[test]
fn every_format_gives_each_part_its_heading_and_whole_records() {
    for (flags, heading, record) in [
        (
            "--csv -H -g K",
            "\u{feff}sep=;\r\nn;k\r\n",
            "@;\"a\n;b\"\r\n",
        ),
        ("--tsv -H --comment ## -g k", "##title\nn\tk\n", "@\tx\n"),
        (
            "--jsonl -g k.a,k.b",
            "",
            "{\"n\":@,\"k\":{\"a\":1,\"b\":2}}\n",
        ),
        ("--logfmt -g k --skip-lines 1", "title\n", "n=@ k=\"a b\"\n"),
        ("--record-start ^[0-9]", "", "@ failed\n  at main\n"),
        ("--lines-per-record 2 -z", "", "@\0\n\0"),
    ] {
        let records = |chosen: &[u32]| -> String {
            let each = chosen.iter().map(|n| record.replace('@', &n.to_string()));
            [heading.to_owned()].into_iter().chain(each).collect()
        };
        let input = records(&Vec::from_iter(1..=20));
        let flags = format!("-s 1 {flags}");
        let expected = split("-s 1", ["75%", "25%"], seq(20)).map(|part| records(&numbers(&part)));
        assert_eq!(split(&flags, ["75%", "25%"], &input), expected, "{flags}");
        assert_eq!(
            split(&flags, ["75%", "25%"], gzip(&input)),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn files_pipes_archives_and_threads_give_the_same_parts() {
    let scratch = Scratch::new();
    let input = lines(30_000, |n| format!("{n} {:050}", n % 3000));
    let (first, second) = input.split_at(input.find("20000 ").unwrap());
    scratch.write("all", &input);
    scratch.write("first.gz", gzip(first));
    let parts = |flags, stdin| {
        split_in(
            &scratch,
            &format!("-s 1 -g 2 {flags}"),
            ["0.6", "0.3"],
            stdin,
        )
    };
    let expected = parts("-j1 all", "");
    assert_eq!(
        expected.each_ref().map(|part| part.lines().count()),
        [18_000, 9_000]
    );
    assert!(parts("-j4 all", "") == expected);
    assert!(parts("first.gz -", second) == expected);
    assert_eq!(split("-H", ["1"], ""), [""]);
}

/// Of three records, 50% and 30% have running totals of 1.5 and 2.4. As U passes 0.5 and 0.6, the
/// sizes of the two parts and the remainder go from (1, 1, 1) to (2, 0, 1) and (2, 1, 0).
#[test]
fn each_group_rounds_by_itself_and_every_assignment_is_equally_likely() {
    const GROUPS: usize = 6000;
    let input = lines(3 * GROUPS as u32, |n| {
        format!("{} {}", n - 1, n as usize % GROUPS)
    });
    let mut places = vec![[2; 3]; GROUPS];
    for (part, records) in split("-s 1 -g 2", ["50%", "30%"], input).iter().enumerate() {
        for record in numbers(records) {
            places[record as usize % GROUPS][record as usize / GROUPS] = part;
        }
    }
    let law = |[even, first_only, both]: [f64; 3]| {
        move |places: &[usize; 3]| match [0, 1]
            .map(|part| places.iter().filter(|&&it| it == part).count())
        {
            [1, 1] => even / 6.0,
            [2, 0] => first_only / 3.0,
            [2, 1] => both / 3.0,
            _ => 0.0,
        }
    };
    assert_fits(&places, law([0.5, 0.1, 0.4]), law([0.45, 0.15, 0.4]));
}

#[test]
fn groups_of_one_split_by_the_shares() {
    let [first, second] =
        split("-s 1 -g 0", ["80%", "20%"], seq(1000)).map(|part| part.lines().count());
    assert_eq!(first + second, 1000);
    assert!((750..850).contains(&first), "{first}");
}

#[test]
fn keys_go_where_sample_puts_them() {
    let input = lines(4000, |n| format!("{n} user{} {}", n % 500, n % 2));
    for key in ["-k 2", "-k 2,3 --salt s"] {
        let parts = split(key, ["0.1", "20%", "0.7"], &input);
        for (count, rate) in [(1, "0.1"), (2, "0.3"), (3, "1")] {
            let mut joined = numbers(&parts[..count].concat());
            joined.sort_unstable();
            assert_eq!(
                joined,
                numbers(&sample(&format!("-p {rate} {key}"), &input))
            );
        }
    }
}

#[test]
fn a_part_may_be_standard_output_and_stats_repeat_the_run() {
    let (scratch, input) = (Scratch::new(), lines(10, |n| format!("{n} x")) + "11\n");
    let flags = "-g 2 --missing skip --to 50% - --to 30% b";
    let output = run(&scratch, &format!("{flags} --stats"), &input);
    let (counts, seed) = text(&output.stderr).split_once("repeat with: ").unwrap();
    assert_eq!(
        counts,
        "hashkit: skipped 1 record with no usable field\nrecords read: 11\nrecords in -: 5\n\
         records in b: 3\nrecords dropped: 2\nrecords skipped: 1\n"
    );
    assert_eq!(
        run(&scratch, &format!("{flags} {seed}"), &input).stdout,
        output.stdout
    );
}

/// A failure here is a broken promise, never a value to update.
#[test]
fn seeded_splits_are_pinned() {
    let parts = |flags| {
        split(
            flags,
            ["25%", "0.35"],
            lines(14, |n| format!("{n} {}", n % 3)),
        )
        .map(|part| numbers(&part))
    };
    assert_eq!(parts("-s 42"), [vec![2, 4, 6, 10], vec![3, 5, 7, 13, 14]]);
    assert_eq!(parts("-s 42 -g 2"), [vec![2, 3, 4, 13], vec![1, 5, 8, 12]]);
}
