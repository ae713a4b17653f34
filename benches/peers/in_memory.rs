//! SipHash and HighwayHash in memory, beside the crates that Rust programs would otherwise use.
//!
//! Our side is `hashkit bench`, so it is the shipped code that is timed. The crates are timed here
//! in the same way, in alternation with it.

use std::hint::black_box;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use highway::{HighwayHash, HighwayHasher, Key};
use siphasher::sip::SipHasher24;

use crate::case::Target;
use crate::measure::{Runner, median};
use crate::row::Row;

const ALTERNATIONS: usize = 41;

pub struct Case {
    algorithm: &'static str,
    peer: &'static str,
    /// Gives the seconds that the peer takes for one message.
    time_peer: fn(&[u8]) -> f64,
    len: usize,
}

pub fn all() -> impl Iterator<Item = Case> {
    [1 << 20, 1024, 64].into_iter().flat_map(|len| {
        let highway = |message: &[u8]| {
            time(|| HighwayHasher::new(black_box(Key([1; 4]))).hash256(black_box(message)))
        };
        let siphash = |message: &[u8]| {
            let keyed = black_box(SipHasher24::new_with_key(&[1; 16]));
            time(|| keyed.hash(black_box(message)))
        };
        [
            Case {
                algorithm: "highwayhash-256",
                peer: "highway crate",
                time_peer: highway,
                len,
            },
            Case {
                algorithm: "siphash-2-4",
                peer: "siphasher crate",
                time_peer: siphash,
                len,
            },
        ]
    })
}

impl Case {
    pub fn title(&self) -> String {
        format!("{} in memory, {} bytes", self.algorithm, self.len)
    }

    fn time_hashkit(&self, runner: &Runner) -> Result<f64> {
        let report = runner.output(&format!(
            "hashkit bench --json -a {} --size {}",
            self.algorithm, self.len
        ))?;
        // The first line is the backend that is in use.
        let figure: serde_json::Value =
            serde_json::from_str(report.lines().next().context("no figure")?)?;
        Ok(figure["nanoseconds"].as_f64().context("no time")? / 1e9)
    }

    pub fn compare(&self, runner: &Runner, builds: &[Runner]) -> Result<Row> {
        let message = vec![1; self.len];
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        let mut build_times = vec![Vec::new(); builds.len()];
        for _ in 0..ALTERNATIONS {
            ours.push(self.time_hashkit(runner)?);
            theirs.push((self.time_peer)(&message));
            for (build, times) in builds.iter().zip(&mut build_times) {
                times.push(self.time_hashkit(build)?);
            }
        }
        Ok(Row {
            title: self.title(),
            peer: self.peer.to_owned(),
            our_time: median(ours),
            peer_time: median(theirs),
            peak_mib: None,
            build_times: build_times.into_iter().map(median).map(Some).collect(),
            target: Some(Target {
                least: 1.0,
                aim: 1.1,
            }),
        })
    }
}

/// The median of nine timings of at least a millisecond each.
fn time<T>(work: impl Fn() -> T) -> f64 {
    let run = |repeats: u32| {
        let start = Instant::now();
        for _ in 0..repeats {
            black_box(&work());
        }
        start.elapsed()
    };
    let mut repeats = 1;
    while run(repeats) < Duration::from_millis(1) {
        repeats *= 2;
    }
    median(
        (0..9)
            .map(|_| run(repeats).as_secs_f64() / f64::from(repeats))
            .collect(),
    )
}
