//! Runs hashkit beside its peers, checks that they agree, and prints ratios of median times.
//!
//!     cargo bench --bench peers               everything
//!     cargo bench --bench peers -- sample     the rows whose title contains a word
//!
//! `docs/performance.md` gives the method and what must be installed.

#![allow(clippy::print_stdout, reason = "the report is this program's output")]

mod archives;
mod case;
mod cases;
mod chart;
mod cksum;
mod data_sets;
mod in_memory;
mod inputs;
mod large_files;
mod masks;
mod measure;
mod row;
mod signatures;
mod trees;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use measure::Runner;
use row::Row;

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
    inputs::make_documents(&data)?;
    let binary = std::env::var_os("HASHKIT_BENCH_BINARY");
    let binary = binary.map_or(env!("CARGO_BIN_EXE_hashkit").into(), PathBuf::from);
    let runner = Runner::new(data, &binary)?;
    runner.output("find small -type f | sort | xargs sha256sum > small.sha256")?;
    runner.output(large_files::SETTING)?;
    runner.output(signatures::SETTING)?;
    runner.output(trees::SETTING)?;
    runner.output(archives::SETTING)?;
    runner.output(data_sets::SETTING)?;

    let (mut builds, mut headings) = (Vec::new(), String::new());
    if let Some(baselines) = std::env::var_os("HASHKIT_BENCH_BASELINES") {
        for baseline in std::env::split_paths(&baselines) {
            builds.push(runner.with_binary(&baseline)?);
            headings += &format!(" Against {} |", baseline.display());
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
