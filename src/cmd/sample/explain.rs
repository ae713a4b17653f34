//! Turns the engine's errors into messages. Each says where the error was and, if possible, which
//! flag gets past it.

use anyhow::anyhow;

use super::args::time_unit_name;
use crate::cmd::common::quote::{quote, quote_path};
use crate::cmd::records::{self, TOO_MANY_GROUPS_REMEDY, named};
use crate::engine::data::records::{ReadError, ReadPlan, RecordFormat};
use crate::engine::data::sample::{
    JobError, MergeError, SHAPE_RULE, SampleError, SampleSettings, SeekObstacle, Setting,
    StateError,
};
use crate::engine::data::writer::RecordWriteError;
use crate::engine::io::input::Input;

pub fn job_error(plan: &ReadPlan, error: JobError) -> anyhow::Error {
    match error {
        JobError::Read(input, error) => read_error(input, plan, error),
        JobError::NotSeekable(input) => anyhow!(
            "{}: --method seek needs a regular file, neither compressed nor UTF-16",
            quote_path(input.name())
        ),
        JobError::OutOfDescriptors(input, error) => anyhow!(
            "{}; --method seek holds every file open, so raise ulimit -n or use --method stream",
            named(input.name(), &error)
        ),
    }
}

fn read_error(input: &Input, plan: &ReadPlan, error: ReadError<SampleError>) -> anyhow::Error {
    records::explain(input, plan, error, |error, line| {
        in_input(input, line, plan, error)
    })
}

/// Explains an error that occurred in `input`, at `line` if that is known.
fn in_input(
    input: &Input,
    line: Option<u64>,
    plan: &ReadPlan,
    error: SampleError,
) -> anyhow::Error {
    match error {
        SampleError::Write(RecordWriteError::Io(error)) => error.into(),
        SampleError::Record(error) => records::record_error(input, line, plan, &error),
        // These name the record by its number. `line` would mislead, because a window's sample is
        // written while a later record is being read.
        SampleError::Write(
            RecordWriteError::NoObject { .. } | RecordWriteError::WiderThanHeader { .. },
        ) => sample_error(error),
        error => anyhow!("{} {}", records::place(input, line), sample_error(error)),
    }
}

/// Adds the remedy to `error`, if there is one, without naming an input.
pub fn sample_error(error: SampleError) -> anyhow::Error {
    let remedy = match error {
        SampleError::Write(RecordWriteError::Io(error)) => return error.into(),
        SampleError::WeightOverflow => "scale them down",
        SampleError::TooManyGroups(_) => TOO_MANY_GROUPS_REMEDY,
        SampleError::Write(RecordWriteError::NameTaken(_) | RecordWriteError::NameUnfit(_)) => {
            "give --add-weight another NAME"
        }
        _ => return error.into(),
    };
    anyhow!("{error}; {remedy}")
}

pub fn merge_error(plan: &ReadPlan, error: MergeError) -> anyhow::Error {
    match error {
        MergeError::State(input, error) => state_error(input, plan, error),
        MergeError::EmptyInput(Input::Stdin) => {
            anyhow!("no state arrived on standard input; did the command before this one fail?")
        }
        MergeError::EmptyInput(input) => {
            state_error(input, plan, StateError::Damaged("it is empty"))
        }
        MergeError::NoInputs => anyhow!("there is no state to merge"),
        MergeError::SettingNotSaved {
            input,
            requested,
            saved,
        } => anyhow!(
            "{}: this state was saved with {}, and merging cannot add {}",
            quote_path(input.name()),
            flags(&saved),
            flag(requested)
        ),
        MergeError::Request(error) => sample_error(error),
    }
}

fn state_error(input: &Input, plan: &ReadPlan, error: StateError) -> anyhow::Error {
    let remedy = match error {
        StateError::Read(error) => return named(input.name(), &error),
        StateError::Sample(error) => return in_input(input, None, plan, error),
        StateError::NotAState => "; --merge reads the files that --save writes".into(),
        StateError::Incompatible {
            ref first,
            ref this,
        } => {
            format!(
                ": it has {}, and the first has {}",
                flags(this),
                flags(first)
            )
        }
        StateError::TooSmall { saved, .. } => {
            format!("; merge with -n {saved}, or save the shards with a larger -n")
        }
        StateError::SharedStream => {
            "; name each state once, and give each shard a --seed of its own, or none".into()
        }
        StateError::Version(_) | StateError::Damaged(_) => String::new(),
    };
    anyhow!("{}: {error}{remedy}", quote_path(input.name()))
}

/// Describes `settings` as the flags that ask for them.
fn flags(settings: &SampleSettings) -> String {
    let mut flags = match Vec::from_iter(settings.non_default().into_iter().map(flag)) {
        flags if flags.is_empty() => "no flags".into(),
        flags => flags.join(" "),
    };
    if let Some(rule) = settings.shape_rule.filter(|&rule| rule != SHAPE_RULE) {
        flags += &format!(" (with the shapes of another release, by rule {rule})");
    }
    match settings.format.layout.terminator {
        b'\r' => format!("{flags} (and lines that end in CR alone)"),
        _ => flags,
    }
}

/// Returns the flag that asks for `setting`, as it would be typed.
fn flag(setting: Setting) -> String {
    // Other commands share the flags of the record format, and `records` renders them. So each of
    // those settings is applied alone to the default format.
    let mut format = RecordFormat::lines(b'\n');
    match setting {
        Setting::Replace => return "-r".into(),
        Setting::Weight(name) => return format!("-w {name}"),
        Setting::Group(name) => return format!("-g {name}"),
        Setting::Shape => return "--by-shape".into(),
        Setting::WindowLength(length) => {
            return format!("--every {}", humantime::format_duration(length));
        }
        Setting::TimeField(name) => return format!("--time {name}"),
        Setting::TimePattern(pattern) => {
            return format!("--time-format {}", quote(pattern.as_str().as_bytes()));
        }
        Setting::TimeUnit(unit) => return format!("--time-unit {}", time_unit_name(unit)),
        Setting::Keep(rule) => return format!("--keep {}", quote(rule.text())),
        Setting::Header => format.layout.has_header = true,
        Setting::Syntax(syntax) => format.layout.syntax = syntax,
        Setting::Escape(byte) => format.layout.escape = Some(byte),
        Setting::Trim => format.layout.trims = true,
        Setting::NulTerminated => format.layout.terminator = 0,
        Setting::LinesPerRecord(lines) => format.layout.lines_per_record = lines,
        Setting::RecordStart(start) => format.record_start = Some(start),
        Setting::SkipLines(lines) => format.skip_lines = lines,
        Setting::Comment(prefix) => format.comment = Some(prefix),
    }
    records::flag_list(&format).join(" ")
}

/// Explains why `--method seek` is refused.
#[rustfmt::skip]
pub fn seek_obstacle(obstacle: SeekObstacle) -> anyhow::Error {
    let why = match obstacle {
        SeekObstacle::Weights => "-w: every weight must be read",
        SeekObstacle::Groups => "-g or --by-shape: every group must be found",
        SeekObstacle::Windows => "--every: every window must be found",
        SeekObstacle::KeepRules => "--keep: every record must be looked at",
        SeekObstacle::AddedWeights => "--add-weight: a weight needs to know how many records there were",
        SeekObstacle::RecordNumbers => "--line-number: lines are not counted",
        SeekObstacle::SavedState => "--save: merging needs to know how many records there were",
        SeekObstacle::Deadline => "--duration: a seek that is cut short has fewer than N records",
        SeekObstacle::StdinTwice => "standard input named twice: it can be read only once",
        SeekObstacle::Csv => "CSV: a line found at random may be the middle of a quoted field (--words reads plain lines)",
        SeekObstacle::LinesPerRecord => "--lines-per-record: a line found at random may be the middle of a record",
        SeekObstacle::RecordStart => "--record-start: a line found at random may be the middle of a record",
    };
    anyhow!("--method seek cannot combine with {why}")
}
