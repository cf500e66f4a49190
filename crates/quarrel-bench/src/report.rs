//! The figures of a run, as a table and as JSON.

use std::fmt;

use serde::Serialize;

use crate::{Result, Workload};

/// One figure beside its baseline.
#[derive(Clone, Debug, Serialize)]
pub struct Row {
    name: String,
    #[serde(flatten)]
    figures: Figures,
    /// What the figures are counted for, such as one shot in one tick.
    per: &'static str,
    baseline: &'static str,
    #[serde(flatten)]
    ticks: Option<Ticks>,
}

/// Of all our ticks that were timed, in every sample.
#[derive(Clone, Copy, Debug, Serialize)]
struct Ticks {
    median_tick_ns: f64,
    worst_tick_ns: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(untagged)]
enum Figures {
    Time { ours_ns: f64, baseline_ns: Option<f64> },
    Memory { ours_bytes: f64, baseline_bytes: f64 },
}

impl Row {
    /// Our time and the baseline's, in nanoseconds for each `per`.
    pub(crate) fn time(
        name: impl Into<String>,
        [ours_ns, baseline_ns]: [f64; 2],
        per: &'static str,
        baseline: &'static str,
    ) -> Self {
        let baseline_ns = Some(baseline_ns);
        Self::new(name.into(), Figures::Time { ours_ns, baseline_ns }, per, baseline)
    }

    /// Our time where the baseline is missing. `baseline` says how to get it.
    pub(crate) fn alone(
        name: &'static str,
        ours_ns: f64,
        per: &'static str,
        baseline: &'static str,
    ) -> Self {
        Self::new(name.into(), Figures::Time { ours_ns, baseline_ns: None }, per, baseline)
    }

    pub(crate) fn memory(
        name: &'static str,
        [ours_bytes, baseline_bytes]: [f64; 2],
        per: &'static str,
        baseline: &'static str,
    ) -> Self {
        Self::new(name.into(), Figures::Memory { ours_bytes, baseline_bytes }, per, baseline)
    }

    fn new(name: String, figures: Figures, per: &'static str, baseline: &'static str) -> Self {
        Self { name, figures, per, baseline, ticks: None }
    }

    /// Puts a row called `name` before `rows`, with the geometric means of their times.
    pub(crate) fn under_mean(name: &'static str, rows: Vec<Self>) -> Vec<Self> {
        let mean = |side: usize| {
            let logarithms = rows.iter().map(|row| Some(row.times()?[side].ln()));
            Some((logarithms.sum::<Option<f64>>()? / rows.len() as f64).exp())
        };
        let head = (rows.first().zip(mean(0).zip(mean(1))))
            .map(|(first, times)| Self::time(name, times.into(), first.per, first.baseline));
        head.into_iter().chain(rows).collect()
    }

    fn times(&self) -> Option<[f64; 2]> {
        match self.figures {
            Figures::Time { ours_ns, baseline_ns } => Some([ours_ns, baseline_ns?]),
            Figures::Memory { .. } => None,
        }
    }

    /// Adds the median and the worst of our ticks, given the nanoseconds of each.
    pub(crate) fn with_ticks(self, ticks: &[f64]) -> Self {
        let mut ticks = ticks.to_vec();
        ticks.sort_by(f64::total_cmp);
        let ticks = (ticks.last())
            .map(|&worst_tick_ns| Ticks { median_tick_ns: ticks[ticks.len() / 2], worst_tick_ns });
        Self { ticks, ..self }
    }
}

/// The unit that suits a time, and the nanoseconds in it.
fn unit_for(nanoseconds: f64) -> (&'static str, f64) {
    match nanoseconds {
        ..1e3 => ("ns", 1.0),
        ..1e6 => ("µs", 1e3),
        _ => ("ms", 1e6),
    }
}

impl fmt::Display for Ticks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (unit, scale) = unit_for(self.median_tick_ns);
        let (median, worst) = (self.median_tick_ns / scale, self.worst_tick_ns / scale);
        write!(f, "{median:.1}, {worst:.1} {unit}")
    }
}

impl fmt::Display for Row {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (ours, theirs, (unit, scale)) = match self.figures {
            Figures::Time { ours_ns, baseline_ns } => (ours_ns, baseline_ns, unit_for(ours_ns)),
            Figures::Memory { ours_bytes, baseline_bytes } => {
                (ours_bytes, Some(baseline_bytes), ("B", 1.0))
            }
        };
        let Self { name, per, baseline, .. } = self;
        write!(f, "{name:<30}{:>9.2} {unit:<2}", ours / scale)?;
        match theirs {
            Some(theirs) => {
                write!(f, "{:>10.2} {unit:<2}{:>8.2}×  ", theirs / scale, theirs / ours)?
            }
            None => write!(f, "{:>13}{:>9}  ", "-", "-")?,
        }
        let ticks = self.ticks.map(|ticks| ticks.to_string()).unwrap_or_default();
        write!(f, "{per:<16}{ticks:<20}{baseline}")
    }
}

/// The rows of a run. It prints as a table, in which a ratio above 1 is in Quarrel's favour.
#[derive(Clone, Debug)]
pub struct Report {
    rows: Vec<Row>,
}

impl Report {
    /// Runs the workloads in order, and calls `on_start` before each.
    pub fn measure(workloads: &[Workload], mut on_start: impl FnMut(&Workload)) -> Result<Self> {
        let mut rows = Vec::new();
        for workload in workloads {
            on_start(workload);
            rows.extend(workload.run()?);
        }
        Ok(Self { rows })
    }

    /// An object with the timed rows under `workloads`, and the others under `memory`.
    pub fn to_json(&self) -> serde_json::Value {
        let (workloads, memory): (Vec<_>, Vec<_>) =
            self.rows.iter().partition(|row| matches!(row.figures, Figures::Time { .. }));
        let simd = quarrel::Simd::best().to_string();
        serde_json::json!({ "simd": simd, "workloads": workloads, "memory": memory })
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ours = format!("ours, {}", quarrel::Simd::best());
        write!(f, "{:<28}{ours:>14}{:>13}{:>9}  ", "workload", "baseline", "ratio")?;
        writeln!(f, "{:<16}{:<20}against", "per", "median, worst tick")?;
        self.rows.iter().try_for_each(|row| writeln!(f, "{row}"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_times_and_memory_apart_in_json() {
        let rows = vec![
            Row::memory("memory", [60.0, 64.0], "shot", "a budget"),
            Row::time("fly", [2.0, 9.0], "shot-tick", "a loop"),
        ];
        let report = Report { rows };
        let json = report.to_json();
        assert_eq!(json["workloads"][0]["name"], "fly");
        assert_eq!(json["workloads"][0]["ours_ns"], 2.0);
        assert_eq!(json["workloads"][0]["baseline_ns"], 9.0);
        assert_eq!(json["memory"][0]["ours_bytes"], 60.0);
        assert!(report.to_string().contains("4.50×"));
    }

    #[test]
    fn a_family_of_rows_is_headed_by_their_geometric_mean() {
        let rows = [[1.0, 3.0], [4.0, 27.0]].map(|times| Row::time("part", times, "ray", "a loop"));
        let rows = Row::under_mean("whole", rows.into());
        assert_eq!((rows.len(), &*rows[0].name), (3, "whole"));
        let [ours, theirs] = rows[0].times().unwrap();
        assert!((ours - 2.0).abs() < 1e-9 && (theirs - 9.0).abs() < 1e-9);
    }

    #[test]
    fn gives_the_worst_tick_beside_the_median() {
        let row = Row::time("firefight", [2.0, 9.0], "shot-tick", "a loop");
        let report = Report { rows: vec![row.clone().with_ticks(&[3e3, 9e3, 1e3]), row] };
        let json = report.to_json();
        assert_eq!(json["workloads"][0]["median_tick_ns"], 3e3);
        assert_eq!(json["workloads"][0]["worst_tick_ns"], 9e3);
        assert_eq!(json["workloads"][1].get("worst_tick_ns"), None);
        assert!(report.to_string().contains("3.0, 9.0 µs"));
    }
}
