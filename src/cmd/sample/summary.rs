//! What a run says about itself on standard error once the sample is out.

use super::plan::Plan;
use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::engine::os::signal::Signal;
use crate::engine::random::Seed;
use crate::engine::records::RecordCounts;

pub(super) struct Summary {
    pub chosen: u64,
    pub method: Taken,
}

/// The method that gave the sample.
#[derive(Clone, Copy)]
pub(super) enum Taken {
    Stream(RecordCounts),
    Merge(RecordCounts),
    Seek { probes: u64 },
}

impl Summary {
    /// `signal` is the one that cut the reading short, if any did.
    pub fn report(&self, plan: &Plan, signal: Option<Signal>) {
        let (method, offered, skipped) = match self.method {
            Taken::Stream(counts) => ("stream".into(), counts.offered, counts.skipped),
            Taken::Merge(counts) => ("merge".into(), counts.offered, counts.skipped),
            Taken::Seek { probes } => (format!("seek ({probes} probes)"), self.chosen, 0),
        };
        let read = offered + skipped;
        if let Some(signal) = signal {
            let (name, read) = (signal.name(), records(read));
            report::message(format_args!(
                "stopped by {name}; the sample is of the {read} read"
            ));
        }
        report_skipped(skipped);
        if matches!(self.method, Taken::Stream(_)) && read > 0 {
            for name in plan.extractor.unseen_keep_fields() {
                report::message(format_args!(
                    "warning: no record has field {name}, so --keep kept nothing by it"
                ));
            }
        }
        if !plan.stats {
            return;
        }
        let mut repeat = repeating_flags(&plan.seed, plan.is_keyed);
        if matches!(self.method, Taken::Seek { .. }) {
            repeat.push_str(" --method seek");
        }
        report::line(format_args!(
            "records read: {read}\nrecords chosen: {}\nrecords skipped: {skipped}\n\
             method: {method}\nrepeat with: {repeat}",
            self.chosen,
        ));
    }
}

pub fn report_skipped(skipped: u64) {
    if skipped > 0 {
        report::message(format_args!(
            "skipped {} with no usable field",
            records(skipped)
        ));
    }
}

pub fn repeating_flags(seed: &Seed, is_keyed: bool) -> String {
    match is_keyed {
        true => "the same flags".into(),
        false => format!("-s {}", quote(seed.text())),
    }
}

fn records(count: u64) -> String {
    format!("{count} record{}", if count == 1 { "" } else { "s" })
}
