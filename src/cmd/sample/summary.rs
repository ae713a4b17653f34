//! What `sample` reports on stderr after the sample is written: an early stop, skipped records,
//! unused keep rules, and `--stats`.

use super::plan::Plan;
use crate::cmd::common::report;
use crate::cmd::records::summary::{records, repeating_flags, report_skipped};
use crate::engine::data::records::RecordCounts;
use crate::engine::sys::signal::Signal;

pub(super) struct Summary {
    pub chosen: u64,
    pub method: MethodUsed,
}

/// How the sample was obtained, with the counts that are known for that method.
#[derive(Clone, Copy)]
pub(super) enum MethodUsed {
    Stream(RecordCounts),
    Merge(RecordCounts),
    Seek { probes: u64 },
}

impl Summary {
    /// Prints the summary. `signal` is the one that cut the reading short, if any did.
    pub fn report(&self, plan: &Plan, signal: Option<Signal>) {
        let (method, offered, skipped) = match self.method {
            MethodUsed::Stream(counts) => ("stream".into(), counts.offered, counts.skipped),
            MethodUsed::Merge(counts) => ("merge".into(), counts.offered, counts.skipped),
            MethodUsed::Seek { probes } => (format!("seek ({probes} probes)"), self.chosen, 0),
        };
        let read = offered + skipped;
        if let Some(signal) = signal {
            let (name, read) = (signal.name(), records(read));
            report::message(format_args!(
                "stopped by {name}; the sample is of the {read} read"
            ));
        }
        report_skipped(skipped);
        if matches!(self.method, MethodUsed::Stream(_)) && read > 0 {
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
        if matches!(self.method, MethodUsed::Seek { .. }) {
            repeat.push_str(" --method seek");
        }
        report::line(format_args!(
            "records read: {read}\nrecords chosen: {}\nrecords skipped: {skipped}\n\
             method: {method}\nrepeat with: {repeat}",
            self.chosen,
        ));
    }
}
