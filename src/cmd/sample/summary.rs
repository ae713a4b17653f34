//! What a run says about itself on standard error once the sample is out.

use super::plan::Plan;
use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::engine::os::signal::Signal;
use crate::engine::records::RecordCounts;

pub struct Summary {
    pub chosen: u64,
    pub method: Taken,
}

/// The method that gave the sample.
#[derive(Clone, Copy)]
pub enum Taken {
    Stream(RecordCounts),
    Merge(RecordCounts),
    Seek { probes: u64 },
}

impl Summary {
    /// `signal` is the one that cut the reading short, if any did.
    pub fn report(&self, plan: &Plan, signal: Option<Signal>) {
        let (method, read, skipped) = match self.method {
            Taken::Stream(tally) => (
                "stream".into(),
                tally.offered + tally.skipped,
                tally.skipped,
            ),
            Taken::Merge(tally) => ("merge".into(), tally.offered + tally.skipped, tally.skipped),
            Taken::Seek { probes } => (format!("seek ({probes} probes)"), self.chosen, 0),
        };
        if let Some(signal) = signal {
            let (name, read) = (signal.name(), records(read));
            report::message(format_args!(
                "stopped by {name}; the sample is of the {read} read"
            ));
        }
        if skipped > 0 {
            report::message(format_args!(
                "skipped {} with no usable field",
                records(skipped)
            ));
        }
        if !plan.stats {
            return;
        }
        let seed = quote(plan.seed.text());
        let repeat = match self.method {
            _ if plan.fields.key.is_some() => "the same flags".into(),
            Taken::Seek { .. } => format!("-s {seed} --method seek"),
            _ => format!("-s {seed}"),
        };
        report::line(format_args!(
            "records read: {read}\nrecords chosen: {}\nrecords skipped: {skipped}\n\
             method: {method}\nrepeat with: {repeat}",
            self.chosen,
        ));
    }
}

fn records(count: u64) -> String {
    format!("{count} record{}", if count == 1 { "" } else { "s" })
}
