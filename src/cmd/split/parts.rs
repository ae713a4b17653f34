//! The parts of a split: parses `--to`, `--take` and `--folds`, and opens an output for each part.

use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::path::PathBuf;

use anyhow::{Context as _, anyhow, ensure};
use bstr::{ByteSlice, ByteVec};

use super::Args;
use crate::cmd::common::output::Output;
use crate::cmd::common::quote::quote;
use crate::cmd::records::{named, values};
use crate::engine::data::share::{Share, Shares};
use crate::engine::data::writer::{Annotations, RecordWriter};
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, CompressionPool, Delivery};
use crate::engine::sys::descriptors;
use crate::engine::sys::stop::Stop;

/// Each part has a buffer and an open file.
const MAX_FOLDS: u32 = 10_000;
/// The files that are open beside the parts: an input, its copy, and the files of a shuffle.
const SPARE_DESCRIPTORS: usize = 4;

pub struct Parts {
    pub shares: Shares,
    /// The sizes of `--take`.
    pub takes: Vec<u64>,
    /// The path of each share, then that of each size, and then that of `--to rest` if it is given.
    pub paths: Vec<PathBuf>,
}

impl Parts {
    pub fn parse(args: &Args) -> anyhow::Result<Self> {
        match &args.folds[..] {
            [count, pattern] => Self::folds(count, pattern),
            _ => Self::listed(&args.to, &args.take),
        }
    }

    /// `to` and `take` hold the two values of each such flag in turn.
    fn listed(to: &[OsString], take: &[OsString]) -> anyhow::Result<Self> {
        let (mut shares, mut takes) = (Vec::<Share>::new(), Vec::new());
        let (mut paths, mut rest) = (Vec::new(), None);
        for [share, path] in to.as_chunks().0 {
            if share == "rest" {
                ensure!(
                    rest.replace(path).is_none(),
                    "--to rest can be given only once"
                );
            } else {
                shares.push(parse_value("--to", share, str::parse)?);
                paths.push(path);
            }
        }
        for [count, path] in take.as_chunks().0 {
            takes.push(parse_value("--take", count, values::count)?);
            paths.push(path);
        }
        Ok(Self {
            shares: Shares::new(&shares)?,
            takes,
            paths: paths.into_iter().chain(rest).map(PathBuf::from).collect(),
        })
    }

    fn folds(count: &OsStr, pattern: &OsStr) -> anyhow::Result<Self> {
        let count = parse_value("--folds", count, |text| {
            let count = text.parse().ok().filter(|it| (1..=MAX_FOLDS).contains(it));
            count.with_context(|| format!("expected a whole number from 1 to {MAX_FOLDS}"))
        })?;
        let pattern = pattern.as_encoded_bytes();
        ensure!(
            pattern.contains_str("{}"),
            "the PATTERN of --folds needs {{}} where the number goes, as in 'fold{{}}.csv'"
        );
        let path = |number: u32| pattern.replace("{}", number.to_string()).into_path_buf();
        Ok(Self {
            shares: Shares::equal(count),
            takes: Vec::new(),
            paths: (1..=count).map(path).collect::<Result<_, _>>()?,
        })
    }

    /// Opens a writer for each path. All paths are checked against the inputs and each other first.
    pub fn open(
        &self,
        inputs: &[Input],
        pool: &CompressionPool,
    ) -> anyhow::Result<Vec<RecordWriter<Output>>> {
        let (count, needed) = (self.paths.len(), self.paths.len() + SPARE_DESCRIPTORS);
        descriptors::raise_limit();
        ensure!(
            descriptors::available(needed) == needed,
            "{count} parts need more open files than this process may have; \
             raise the limit that ulimit -n shows, or make fewer parts"
        );
        let mut claims = Claims::new(inputs);
        let claim = |path: &PathBuf| claims.operand(path).map_err(|error| named(path, &error));
        let destinations: Vec<_> = self.paths.iter().map(claim).collect::<Result<_, _>>()?;
        let open = |destination| {
            let output = Output::for_records(destination, Delivery::Atomic, &Stop::never(), pool)?;
            Ok(RecordWriter::new(output, Annotations::default()))
        };
        destinations.into_iter().map(open).collect()
    }
}

fn parse_value<T, E: Display>(
    flag: &str,
    text: &OsStr,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> anyhow::Result<T> {
    let invalid = |error| anyhow!("{flag} {}: {error}", quote(text.as_encoded_bytes()));
    parse(&text.to_string_lossy()).map_err(invalid)
}
