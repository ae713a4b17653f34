//! `--method`: opens the inputs for seeking, where that can be done.

use std::io;

use anyhow::bail;

use super::args::Method;
use super::summary::{Summary, Taken};
use super::{SampleRun, explain};
use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{Status, report};
use crate::cmd::records;
use crate::engine::input::{Input, Opened, PlainFile};
use crate::engine::os::descriptors::is_out_of_descriptors;
use crate::engine::random::Purpose;
use crate::engine::sample::Seeker;

impl SampleRun<'_> {
    /// Prints a sample found by seeking, unless it is better to stream.
    pub(super) fn seek(&mut self, size: u64, method: Method) -> anyhow::Result<Option<Summary>> {
        let plan = self.plan;
        let files: Option<Vec<PlainFile>> = match method {
            Method::Stream => None,
            Method::Auto => open_if_all_plain(&self.inputs),
            Method::Seek => Some(self.open_all_plain()?),
        };
        let Some(files) = files else {
            return Ok(None);
        };
        self.probed = files.iter().map(|file| file.opened().clone()).collect();
        let explain =
            |(index, error): (usize, _)| explain::read_error(self.inputs[index], &plan.read, error);
        let seeker = Seeker::new(&plan.read, files).map_err(explain)?;
        let budget = match method {
            Method::Seek => Some(seeker.full_budget()),
            _ => seeker.pilot(size, &mut plan.seed.stream(Purpose::Pilot)),
        };
        let Some(budget) = budget else {
            return Ok(None);
        };
        let random = &mut plan.seed.stream(Purpose::Seek);
        let sought = seeker.draw(plan.recipe.design(size), budget, &self.stop, random);
        let Some(sought) = sought.map_err(explain)? else {
            return Ok(None);
        };
        self.probed.clear();
        for (index, warning) in sought.warnings {
            records::warn(self.inputs[index], &plan.read, warning);
        }
        self.ending = sought.ending;
        let layout = plan.read.format.layout;
        Ok(Some(Summary {
            chosen: self.print(|writer| writer.write_selection(&sought.selection, layout))?,
            method: Taken::Seek {
                probes: sought.probes,
            },
        }))
    }

    fn open_all_plain(&mut self) -> anyhow::Result<Vec<PlainFile>> {
        let mut files = Vec::new();
        for input in std::mem::take(&mut self.inputs) {
            match open_plain(input) {
                Ok(Some(file)) => {
                    files.push(file);
                    self.inputs.push(input);
                }
                Ok(None) => bail!(
                    "{}: --method seek needs a regular file, neither compressed nor UTF-16",
                    quote_path(input.name())
                ),
                // The file is sound, so going on would sample only part of the population.
                Err(error) if is_out_of_descriptors(&error) => bail!(
                    "{}; --method seek holds every file open, so raise ulimit -n or use --method stream",
                    explain::named(input.name(), &error)
                ),
                Err(error) => {
                    report::file_error(input.name_bytes(), &error);
                    self.status = Status::Trouble;
                }
            }
        }
        Ok(files)
    }
}

/// Any failure is left for streaming to report.
fn open_if_all_plain(inputs: &[&Input]) -> Option<Vec<PlainFile>> {
    let opened = inputs.iter().map(|input| input.open_if_regular().ok()?);
    let opened = opened.collect::<Option<Vec<Opened>>>()?;
    if !opened.iter().any(Opened::has_length) {
        return None;
    }
    opened
        .iter()
        .map(|file| PlainFile::new(file).ok()?)
        .collect()
}

fn open_plain(input: &Input) -> io::Result<Option<PlainFile>> {
    (input.open_if_regular()?).map_or(Ok(None), |file| PlainFile::new(&file))
}
