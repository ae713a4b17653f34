//! A measured comparison, and its line in the Markdown table.

use crate::case::Target;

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

    pub fn print(&self) {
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
