//! Flags that cannot combine, and values out of range.

use super::*;

#[test]
fn each_conflict_says_why() {
    for (flags, why) in [
        ("", "say how much to sample"),
        ("-n 1 -p 1", "-n and -p cannot combine"),
        ("-p 1 -r", "-r needs -n"),
        ("-p 1 -w 1", "-w needs -n"),
        ("-p 1 -g 1", "-g needs -n"),
        ("-p 1 --shuffle", "--shuffle needs -n"),
        ("-p 1 --save s", "--save and --merge need -n"),
        ("-p 1 --merge", "--save and --merge need -n"),
        ("-p 1 --method seek", "--method seek needs -n"),
        ("-n 1 -k 1", "-k needs -p"),
        ("-n 1 --rest r", "--rest needs -p"),
        ("-p 1 --rest -", "--rest needs a file"),
        ("-p 1 --salt s", "--salt needs -k"),
        ("-p 1 -k 1 -s 1", "use --salt"),
        ("-n 1 --max-groups 1", "--max-groups needs -g"),
        (
            "-n 1 --missing skip",
            "--missing needs -w, -g, -k, --time or --keep",
        ),
        ("-n 1 --csv --jsonl", "cannot be used with"),
        ("-n 1 --tsv -d ,", "-d and --tsv"),
        ("-n 1 --jsonl -d ,", "-d and --jsonl"),
        ("-n 1 --csv -d \"", "the quote character"),
        ("-n 1 --csv --lines-per-record 2", "quotes decide"),
        ("-n 1 --save s --shuffle", "a state has no order"),
        ("-n 1 --save s --line-number", "when merging"),
        ("--merge --duration 1s", "states are read whole"),
        ("--merge --method seek", "states are read whole"),
        ("-n 1 --method seek -w 1", "every weight must be read"),
        ("-n 1 --method seek -g 1", "every group must be found"),
        ("-n 1 --method seek --csv", "quoted field"),
        (
            "-n 1 --method seek --lines-per-record 4",
            "middle of a record",
        ),
        ("-n 1 --method seek --line-number", "lines are not counted"),
        ("-n 1 --method seek --save s", "how many records"),
        ("-n 1 --method seek --duration 1s", "fewer than N"),
        ("-p 1 --every 1s", "--every and --time need -n"),
        ("-n 1 --time 1", "--time needs --every"),
        ("-n 1 --every 1s --time-unit ms", "--time-unit needs --time"),
        ("-n 1 --every 1s --save s", "--every needs --time"),
        ("--merge --every 1s", "--every needs --time"),
        ("-n 1 --add-weight w --save s", "add them when merging"),
        ("-n 1 --method seek --every 1s", "every window"),
        ("-n 1 --method seek --keep 1=1", "every record"),
        ("-n 1 --method seek --add-weight w", "how many records"),
        ("-n 1 -w bytes --no-header", "no names"),
    ] {
        assert_refused(flags, "1\n", why);
    }
}

#[test]
fn each_bad_value_says_what_was_expected() {
    for (flags, why) in [
        ("-n -1", "a whole number"),
        ("-n 1.5", "a whole number"),
        ("-n 100000001 -r", "the limit on -n is 100000000"),
        ("-p 5", "a percentage such as 5%"),
        ("-p -0.1", "from 0 to 1"),
        ("-n 1 -d ::", "one ASCII character"),
        ("-n 1 --lines-per-record 0", "--lines-per-record"),
        ("-n 1 --duration 5", "unit"),
        ("-n 1 --seed=", "the seed is empty; was a variable unset?"),
        ("-n 1 --every 0s", "a window cannot be empty"),
        ("-n 1 --keep error", "FIELD=VALUE or FIELD~REGEX"),
        ("-n 1 --keep =error", "FIELD=VALUE or FIELD~REGEX"),
        ("-n 1 --keep 1~(", "unclosed group"),
        ("-n 1 --add-weight=", "was a variable unset?"),
        ("-n 1 --weight=", "cannot be empty"),
    ] {
        assert_refused(flags, "1\n", why);
    }
}

#[test]
fn a_pattern_that_an_error_repeats_has_no_bidirectional_control() {
    let scratch = Scratch::new();
    let run = scratch
        .hashkit(["sample", "-n1", "--keep", "1~(a\u{202e}b"])
        .assert()
        .code(2);
    assert!(!text(&run.get_output().stderr).contains('\u{202e}'));
}
