//! `--every` with `--time`. Windows of the clock are tested with the other live input.

use super::distribution::assert_fits;
use super::*;

#[test]
fn a_window_is_a_group_in_any_order_of_arrival() {
    let input = lines(3000, |n| {
        let second = n * 7919 % 600;
        format!("{n} {second} {} {}", second / 60, n % 2)
    });
    for (timed, grouped) in [
        ("", "-g 3"),
        ("-g 4", "-g 3,4"),
        ("-r -w 1", "-r -w 1 -g 3"),
    ] {
        assert_eq!(
            sample(&format!("-n 3 -s 1 --every 1m --time 2 {timed}"), &input),
            sample(&format!("-n 3 -s 1 {grouped}"), &input)
        );
    }
}

#[test]
fn every_subset_of_a_window_is_equally_likely() {
    const WINDOWS: u32 = 4000;
    // Record r of window w is line r·WINDOWS + w + 1, at 2.5·r seconds into the window.
    let input = lines(4 * WINDOWS, |n| {
        let (record, window) = ((n - 1) / WINDOWS, (n - 1) % WINDOWS);
        format!("{} {}", n - 1, window * 10_000 + record * 2500)
    });
    let mut subsets = vec![0u32; WINDOWS as usize];
    for line in numbers(&sample(
        "-n 2 -s 1 --every 10s --time 2 --time-unit ms",
        input,
    )) {
        subsets[(line % WINDOWS) as usize] |= 1 << (line / WINDOWS);
    }
    let law = |with_last: f64| {
        move |subset: &u32| match (subset.count_ones(), subset & 8) {
            (2, 0) => (1.0 - with_last) / 3.0,
            (2, _) => with_last / 3.0,
            _ => 0.0,
        }
    };
    assert_fits(&subsets, law(0.5), law(0.57));
}

#[test]
fn each_format_has_its_time_read_whole() {
    // The first two are in one hour of UTC, though not of their own zones, and the third is not.
    let apache = [
        "[31/Jan/2026:14:30:00 +0530]",
        "[31/Jan/2026:01:59:59 -0800]",
        "[31/Jan/2026:15:30:00 +0530]",
    ];
    let blank = [
        "2026-01-31 09:00:00,000",
        "2026-01-31 10:59:59 +0100",
        "2026-01-31 10:00:00",
    ];
    let strict = [
        "2026-01-31T09:00:00Z",
        "2026-01-31T10:59:59.9+01:00",
        "2026-01-31T10:00:00Z",
    ];
    for (flags, record, times) in [
        ("--time 3", "::1 - @ \"GET /\"\n", apache),
        ("--csv --time 2", "x,@\n", apache),
        ("--time 1 --record-start ^2", "@ failed\n  at main\n", blank),
        ("--logfmt --time t", "t=\"@\" n=1\n", blank),
        ("--jsonl --time a.t", "{\"a\":{\"t\":\"@\"}}\n", strict),
        (
            "--jsonl --time t",
            "{\"t\":@}\n",
            ["1769850000", "1769853599.5", "1.7698536e9"],
        ),
    ] {
        let [first, second, third] = times.map(|time| record.replace('@', time));
        let output = sample(
            &format!("-n 1 --every 1h {flags}"),
            gzip([&*first, &second, &third].concat()),
        );
        assert!(
            [first, second]
                .iter()
                .any(|one| output == format!("{one}{third}")),
            "{flags}: {output}"
        );
    }
}

#[test]
fn a_doubtful_time_is_an_error() {
    let flags = "-n 1 --every 1h --time 1";
    assert_refused(
        flags,
        "0\nnoon\n",
        "line 2: field 1 is \"noon\", which is not a time",
    );
    assert_refused(
        &format!("{flags} --missing skip"),
        "100000000000\n",
        "--time-unit ms|us|ns",
    );
    assert_refused(
        &format!("{flags} --max-groups 1"),
        "0\n3600\n",
        "line 2: there are more groups",
    );
    let output = run(
        &Scratch::new(),
        &format!("{flags} --missing skip"),
        "0\nnoon\n",
    );
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(0), "0\n")
    );
}

#[test]
fn windows_merge_across_shards() {
    let scratch = Scratch::new();
    let save = |flags, input| sample_in(&scratch, &format!("-n 1 --time 1 {flags}"), input);
    save("--every 1m --save a", "0\n60\n61\n");
    save("--every 60s --save b", "62\n120\n");
    save("--every 1h --save hourly", "0\n");
    let merged = sample_in(
        &scratch,
        "--merge a b --add-weight w --every 1m --time 1",
        "",
    );
    let weights: Vec<_> = merged
        .lines()
        .map(|line| line.split_once(' ').unwrap().1)
        .collect();
    assert_eq!(weights, ["1", "3", "1"]);
    assert_refused_in(
        &scratch,
        "--merge a hourly",
        "",
        "it has --every 1h --time 1, and the first has --every 1m",
    );
}
