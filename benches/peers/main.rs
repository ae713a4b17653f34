//! Runs hashkit beside its peers, checks that they agree, and prints ratios of median times.
//!
//!     cargo bench --bench peers               everything
//!     cargo bench --bench peers -- sample     the rows whose title contains a word
//!
//! `docs/performance.md` gives the method and what must be installed.

#![allow(clippy::print_stdout, reason = "the report is this program's output")]

mod cases;
mod chart;
mod in_memory;
mod inputs;
mod large_files;
mod masks;
mod measure;
mod trees;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use measure::{Runner, Target};

/// One line of the report: how many times faster hashkit is than a peer.
pub struct Row {
    pub title: String,
    pub peer: String,
    /// Median seconds.
    pub our_time: f64,
    pub peer_time: f64,
    pub peak_mib: Option<f64>,
    pub target: Option<Target>,
    /// The median seconds of each other build of hashkit, if it can do this work.
    pub build_times: Vec<Option<f64>>,
}

impl Row {
    pub fn ratio(&self) -> f64 {
        self.peer_time / self.our_time
    }

    fn print(&self) {
        let Self { title, peer, .. } = self;
        let target = self.target.map_or(String::new(), |Target { least, aim }| {
            let verdict = match self.ratio() {
                ratio if ratio >= aim => "aim met",
                ratio if ratio >= least => "met",
                _ => "MISSED",
            };
            format!("{least}× / {aim}×: {verdict}")
        });
        let peak = self
            .peak_mib
            .map_or(String::new(), |mib| format!("{mib:.0} MiB"));
        let [ours, theirs] = [self.our_time, self.peer_time].map(duration);
        let against_builds: String = (self.build_times.iter())
            .map(|time| {
                time.map_or(" |".to_owned(), |time| {
                    format!(" {:.2}× |", time / self.our_time)
                })
            })
            .collect();
        println!(
            "| {title} | {ours} | {peak} | {peer} | {theirs} | {:.2}× | {target} |{against_builds}",
            self.ratio()
        );
    }
}

fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        0.01.. => format!("{:.0} ms", seconds * 1e3),
        1e-4.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.0} ns", seconds * 1e9),
    }
}

fn main() -> Result<()> {
    // Cargo passes --bench, and nothing when `cargo test --all-targets` runs this by the way.
    let (flags, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--bench");
    if flags.is_empty() {
        return Ok(());
    }
    let wanted = |title: &str| words.is_empty() || words.iter().any(|word| title.contains(word));
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let data =
        std::env::var_os("HASHKIT_BENCH_DATA").map_or(scratch.join("bench-data"), PathBuf::from);
    inputs::make(&data)?;
    inputs::pack_log(&data)?;
    inputs::make_requests(&data)?;
    let from_source = Path::new(env!("CARGO_BIN_EXE_hashkit"));
    let packaged = std::env::var_os("HASHKIT_BENCH_BINARY").map(PathBuf::from);
    let runner = Runner::new(data, packaged.as_deref().unwrap_or(from_source))?;
    let (mut builds, mut headings) = (Vec::new(), String::new());
    for (name, binary) in [
        (
            "0.2.0",
            std::env::var_os("HASHKIT_RELEASES").map(|it| Path::new(&it).join("0.2.0/bin/hashkit")),
        ),
        ("cargo's build", packaged.map(|_| from_source.to_owned())),
    ] {
        if let Some(binary) = binary {
            builds.push(runner.with_binary(&binary)?);
            headings += &format!(" Against {name} |");
        }
    }

    println!(
        "| Work | hashkit | Peak memory | Peer | Its time | Ratio | At least / aim |{headings}"
    );
    println!(
        "|---|--:|--:|---|--:|--:|---|{}",
        "--:|".repeat(builds.len())
    );
    let commands = cases::all().into_iter().filter(|case| wanted(case.title));
    let commands = commands.map(|case| runner.compare(&case, &builds));
    let in_memory = in_memory::all().filter(|case| wanted(&case.title()));
    let in_memory = in_memory.map(|case| Ok(vec![case.compare(&runner, &builds)?]));
    // One peer that fails must not cost the rest of a long run.
    let (mut rows, mut failures) = (Vec::new(), Vec::new());
    for outcome in commands.chain(in_memory) {
        match outcome {
            Ok(measured) => rows.extend(measured.into_iter().inspect(Row::print)),
            Err(error) => failures.push(format!("{error:#}")),
        }
    }
    let chart_path = scratch.join("benchmark.svg");
    std::fs::write(&chart_path, chart::draw(&rows))?;
    println!("\nThe chart is in {}", chart_path.display());
    ensure!(
        failures.is_empty(),
        "not measured:\n{}",
        failures.join("\n")
    );
    Ok(())
}
