//! `hashkit draw`. The exact law of each distribution is tested in the engine.

use std::collections::BTreeSet;

use crate::support::{Scratch, text};

fn run(arguments: &str) -> std::process::Output {
    let arguments = ["draw"].into_iter().chain(arguments.split_whitespace());
    Scratch::new().hashkit(arguments).output().unwrap()
}

/// The lines of a run that must succeed, joined by commas.
#[track_caller]
fn draw(arguments: &str) -> String {
    let output = Scratch::new().output_of(&format!("draw {arguments}"), "");
    output.lines().collect::<Vec<_>>().join(",")
}

/// A failure here is a broken promise, never a value to update.
#[test]
fn seeded_values_never_change() {
    for (arguments, expected) in [
        ("-n 8 int 1 6", "1,3,2,3,6,3,3,4"),
        ("-n 2 uniform", "0.11206875357964063,0.4723873433970358"),
        ("-n 8 bernoulli 0.5", "1,1,1,1,0,1,1,0"),
        ("-n 8 geometric 10%", "21,8,15,9,1,9,8,7"),
        ("-n 8 categorical 5 0 2 3", "1,1,1,1,4,1,1,3"),
        ("-n 8 crp 2", "1,2,3,4,2,3,2,3"),
        ("-n 8 crp 2 --tables", "1,2 5 7,3 6 8,4"),
    ] {
        assert_eq!(draw(&format!("-s 42 {arguments}")), expected);
        assert_eq!(
            draw(&format!("{arguments} -s 42 --backend portable")),
            expected
        );
    }
}

#[test]
fn one_value_is_the_default_and_differs_without_a_seed() {
    let [first, second] = [(); 2].map(|()| draw("uniform").parse::<f64>().unwrap());
    assert_ne!(first, second);
    assert_eq!(draw("-n 0 crp 1 --tables"), "");
}

#[test]
fn both_ends_of_a_range_come_up() {
    let values = draw("-n 200 -s 1 int -2 1");
    assert_eq!(
        values.split(',').collect::<BTreeSet<_>>(),
        ["-1", "-2", "0", "1"].into()
    );
    assert_eq!(draw("-n 2 int 7 7"), "7,7");
    assert!(draw("int 0 18446744073709551615").parse::<u64>().is_ok());
    assert!(
        draw("int -9223372036854775808 9223372036854775807")
            .parse::<i64>()
            .is_ok()
    );
}

#[test]
fn certain_outcomes_are_certain() {
    for (kind, value) in [
        ("bernoulli 0", "0"),
        ("bernoulli 1", "1"),
        ("geometric 1", "1"),
        ("categorical 0 1e-300 0", "2"),
    ] {
        assert_eq!(
            draw(&format!("-n 500 {kind}")),
            [value; 500].join(","),
            "{kind}"
        );
    }
}

#[test]
fn a_weight_too_small_for_a_float_is_not_zero() {
    let output = run("categorical 0 1e-400");
    assert_eq!(text(&output.stdout), "2\n");
    assert!(text(&output.stderr).contains("too small for a 64-bit float"));
}

#[test]
fn a_bad_argument_exits_2_with_its_cause() {
    for (arguments, cause) in [
        ("int 6 1", "LOW (6) is greater than HIGH (1)"),
        ("int -1 18446744073709551615", "2^64 values"),
        ("bernoulli 1.5", "from 0 to 1"),
        ("bernoulli -0.5", "from 0 to 1"),
        ("geometric 0", "P must be at least 1e-17"),
        ("categorical 0 0", "the weights are all zero"),
        ("categorical 1 -1", "not negative"),
        ("categorical -- 1 -1e-400", "not negative"),
        ("categorical 1 nan", "finite"),
        ("crp 0", "ALPHA must be above 0"),
        ("-n 4294967296 crp 1", "the limit on -n"),
        ("-n -1 uniform", "a whole number"),
    ] {
        let output = run(arguments);
        assert_eq!(
            (output.status.code(), text(&output.stdout)),
            (Some(2), ""),
            "{arguments}"
        );
        assert!(
            text(&output.stderr).contains(cause),
            "{arguments}: {}",
            text(&output.stderr)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_failed_write_is_never_a_success() {
    for (script, status) in [
        ("hashkit draw uniform > /dev/full", 2),
        ("hashkit draw uniform >&-", 2),
        ("ulimit -v 100000; hashkit draw -n 4000000000 crp 1", 2),
        (
            "set -o pipefail; hashkit draw -n 99999999999999 int 1 6 | head -n 1",
            141,
        ),
    ] {
        Scratch::new().shell(script).assert().code(status);
    }
}

#[test]
fn an_empty_seed_is_refused() {
    let output = run("--seed= uniform");
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(2), ""));
    assert!(text(&output.stderr).contains("the seed is empty; was a variable unset?"));
}
