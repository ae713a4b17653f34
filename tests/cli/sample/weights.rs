//! `--add-weight`.

use super::*;

/// The last field of each line.
fn weights(output: &str) -> Vec<&str> {
    output
        .lines()
        .map(|line| line.rsplit(' ').next().unwrap())
        .collect()
}

#[test]
fn each_design_has_its_weight() {
    let scratch = Scratch::new();
    let input = lines(10, |n| format!("{n} {} 4", u32::from(n > 9)));
    for (flags, expected) in [
        ("-n 4", &["2.5"; 4][..]),
        ("-n 99", &["1"; 10]),
        ("-n 20 -r", &["0.5"; 20]),
        ("-n 2 -g 2", &["4.5", "4.5", "1"]),
        ("-n 2 -r -w 3", &["5"; 2]),
        ("-n 2 -r -w 2", &["0.5"; 2]),
        ("-n 1 --keep 1=10", &["9", "1"]),
    ] {
        assert_eq!(
            weights(&sample(&format!("{flags} --add-weight w"), &input)),
            expected,
            "{flags}"
        );
        sample_in(&scratch, &format!("{flags} --save state"), &input);
        assert_eq!(
            weights(&sample_in(&scratch, "--merge state --add-weight w", "")),
            expected,
            "{flags}"
        );
    }
    for flags in ["-s 1", "-k 1"] {
        let chosen = sample_in(
            &scratch,
            &format!("-p 0.8 {flags} --rest rest --keep 1=1 --add-weight w"),
            seq(50),
        );
        assert_eq!(weights(&chosen)[..3], ["1", "1.25", "1.25"]);
        assert_eq!(weights(text(&scratch.read("rest")))[..2], ["5", "5"]);
    }
}

#[test]
fn weighted_sums_converge_on_the_true_total() {
    // Skewed, so that a weight that ignored groups or sizes would be far off.
    let value = |n: u32| {
        if n.is_multiple_of(10) {
            100 + n % 7
        } else {
            1 + n % 7
        }
    };
    let row = |n| {
        format!(
            "{} {} {}",
            value(n),
            u32::from(n.is_multiple_of(10)),
            value(n) + 20
        )
    };
    let (scratch, input) = (Scratch::new(), lines(40_000, row));
    let total = f64::from((1..=40_000).map(value).sum::<u32>());
    let error = |output: &str| {
        let terms = numbers(output).into_iter().zip(weights(output));
        let sum: f64 = terms
            .map(|(value, weight)| f64::from(value) * weight.parse::<f64>().unwrap())
            .sum();
        (sum / total - 1.0).abs()
    };
    // Each bound is about four standard deviations.
    for (flags, bound) in [
        ("-n 1000", 0.28),
        ("-n 20000", 0.045),
        ("-n 10000 -r", 0.09),
        ("-n 500 -g 2", 0.025),
        ("-n 10000 -r -w 3", 0.04),
        ("-p 0.5", 0.05),
        ("-p 0.05 --keep 2=1", 0.026),
    ] {
        let error = error(&sample(&format!("{flags} -s 1 --add-weight w"), &input));
        assert!(error < bound, "{flags}: {error}");
    }
    let (first, second) = input.split_at(input[..99_999].rfind('\n').unwrap() + 1);
    sample_in(&scratch, "-n 10000 -r -w 3 -s a --save a", first);
    sample_in(&scratch, "-n 10000 -r -w 3 -s b --save b", second);
    assert!(error(&sample_in(&scratch, "--merge a b -s 1 --add-weight w", "")) < 0.04);
}

#[test]
fn each_format_gains_a_last_field_and_keeps_its_other_bytes() {
    for (flags, input, expected) in [
        (
            "-H --line-number",
            "a b\r\n1 2\r\n",
            "line\ta b w\r\n2\t1 2 1\r\n",
        ),
        (
            "-H --tsv --skip-lines 1",
            "title\na\tb\n1\n",
            "title\na\tb\tw\n1\t\t1\n",
        ),
        (
            "-H --csv",
            "\u{feff}a;b\r\n\"1\n\";2",
            "\u{feff}a;b;w\r\n\"1\n\";2;1\n",
        ),
        ("-H --csv", "a,b\r1,2\r", "a,b,w\r1,2,1\r"),
        (
            "--jsonl",
            "{\"a\":{\"w\":1}} \n{ }\n",
            "{\"a\":{\"w\":1},\"w\":1} \n{\"w\":1 }\n",
        ),
        ("--logfmt", "a=\"w=2\"\n", "a=\"w=2\" w=1\n"),
        ("--record-start ^a", "a\n trace\n", "a 1\n trace\n"),
        ("-z", "a\nb\0", "a\nb 1\0"),
    ] {
        for size in ["-n 9", "-p 1", "-n 9 --every 9h"] {
            assert_eq!(
                sample(&format!("{size} {flags} --add-weight w"), gzip(input)),
                expected,
                "{size}"
            );
        }
        let state = run(
            &Scratch::new(),
            &format!("-n 9 --save - {}", flags.replace("--line-number", "")),
            input,
        )
        .stdout;
        assert_eq!(
            sample(&format!("--merge {flags} --add-weight w"), state),
            expected
        );
    }
}

#[test]
fn a_weight_that_would_be_misread_is_refused() {
    let scratch = Scratch::new();
    for (flags, input, why) in [
        ("-H --csv", "a,\"w\"\n1,2\n", "field \"w\" exists already"),
        (
            "--jsonl",
            "{}\n{\"\\u0077\":2}\n",
            "field \"w\" exists already",
        ),
        ("--logfmt", "a=1\nw=2\n", "field \"w\" exists already"),
        ("--jsonl", "{}\n[1]\n", "no JSON object"),
        (
            "-H --csv",
            "a,b\n1,2\n1,2\n1,2\n1,2,3\n",
            "record 5 has 3 fields and the header only 2",
        ),
        ("-w 1", "1\n", "-w unless there is -r"),
        ("-d .", "1\n", "between these delimiters"),
        ("-H -d w", "a\n", "cannot be written as the name"),
    ] {
        assert_refused(&format!("-n 9 {flags} --add-weight w"), input, why);
        let state = run(&scratch, &format!("-n 9 {flags} --save -"), input).stdout;
        assert_refused("--merge --add-weight w", state, why);
    }
    assert_refused(
        "-n 0 --jsonl --add-weight w",
        "{}\n{\"w\":2}\n",
        "line 2: field \"w\" exists",
    );
    assert_refused(
        "-n 1 --logfmt --add-weight a=b",
        "",
        "cannot be written as the name",
    );
}

#[test]
#[ignore = "needs python3"]
fn python_reads_back_every_value_and_the_weight() {
    let scratch = Scratch::new();
    scratch.write(
        "check.py",
        r#"
import csv, io, json, subprocess
name = 'w, "é"\\'
values = ["", "a,b", 'say "hi"', "two\nlines", "cr\r\nlf", " é ", "}", "\\"]
rows = [{"n": str(n), "v": value} for n, value in enumerate(values * 5)]
def sample(text, *flags):
    command = ["hashkit", "sample", "-n", "32", "--add-weight", name, *flags]
    return subprocess.run(command, input=text.encode(), stdout=subprocess.PIPE, check=True).stdout.decode()
def check(chosen):
    assert len(chosen) == 32
    for row in chosen:
        assert float(row.pop(name)) == 1.25 and row == rows[int(row["n"])], row
for delimiter in ",;\t":
    table = io.StringIO()
    writer = csv.DictWriter(table, ["n", "v"], delimiter=delimiter)
    writer.writeheader()
    writer.writerows(rows)
    output = io.StringIO(sample(table.getvalue(), "--csv", "-H"), newline="")
    check(list(csv.DictReader(output, delimiter=delimiter, strict=True)))
check([json.loads(line) for line in sample("\n".join(map(json.dumps, rows)), "--jsonl").splitlines()])
"#,
    );
    scratch.shell("python3 check.py").assert().success();
}
