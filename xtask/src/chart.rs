//! The chart of the performance page, drawn from its table so that each figure is written once.

use crate::process::{Result, text, write};

const PAGE: &str = "docs/performance.md";
const CHART: &str = "docs/pictures/speed.svg";

/// Pixels: the picture's width, the ends of the axis, the room above the first bar, and a bar's row.
const WIDTH: f64 = 760.0;
const AXIS: [f64; 2] = [200.0, 720.0];
const TOP: f64 = 56.0;
const ROW: f64 = 17.0;
/// Between the table's rows, each of which may have several bars.
const GAP: f64 = 5.0;
/// Middle tones, which show on a white page and on a black one.
const INK: &str = "#747c86";
const AHEAD: &str = "#2f81d8";
const BEHIND: &str = "#d9772b";

struct Bar {
    name: String,
    /// As the table writes it.
    label: String,
    ratio: f64,
}

pub(crate) fn redraw() -> Result {
    write(CHART, draw(&rows(&text(PAGE)?)?))
}

pub(crate) fn check() -> Result {
    if text(CHART)?.replace("\r\n", "\n") == draw(&rows(&text(PAGE)?)?) {
        return Ok(());
    }
    Err(format!("{CHART} is out of date: run `cargo xtask chart`"))
}

/// The bars of each row that has a ratio, in the first table under "Figures".
fn rows(page: &str) -> Result<Vec<Vec<Bar>>> {
    let lines = page.lines().skip_while(|&line| line != "## Figures");
    let table = lines.skip_while(|it| !it.starts_with('|')).take_while(|it| it.starts_with('|'));
    let mut table = table.map(|line| line.split('|').map(str::trim).collect::<Vec<_>>());
    let heads = table.next().ok_or(format!("{PAGE} has no table under `## Figures`"))?;
    let column = |head| {
        heads.iter().position(|&it| it == head).ok_or(format!("{PAGE} has no column {head}"))
    };
    let (names, ratios) = (column("Workload")?, column("Ratio")?);
    let rows = table.skip(1).filter_map(|cells| {
        Some(bars(cells.get(names)?, cells.get(ratios).filter(|cell| !cell.is_empty())?))
    });
    rows.collect()
}

fn bars(names: &str, ratios: &str) -> Result<Vec<Bar>> {
    let fault = || format!("{PAGE}: {names} must have a ratio above 0 for each name, not {ratios}");
    if names.split(", ").count() != ratios.split(", ").count() {
        return Err(fault());
    }
    let bar = |(name, label): (&str, &str)| {
        let ratio = label.replace(',', "").parse().ok().filter(|it: &f64| it.is_normal());
        let name = name.replace('`', "").replace('&', "&amp;").replace('<', "&lt;");
        Ok(Bar {
            name,
            label: label.into(),
            ratio: ratio.filter(|&it| it > 0.0).ok_or_else(fault)?,
        })
    };
    names.split(", ").zip(ratios.split(", ")).map(bar).collect()
}

fn draw(rows: &[Vec<Bar>]) -> String {
    let ratios = || rows.iter().flatten().map(|bar| bar.ratio);
    // With room for a label beyond the longest bar each way.
    let (least, most) = (ratios().fold(1.0, f64::min) / 1.8, ratios().fold(1.0, f64::max) * 1.4);
    let x_of = |ratio: f64| AXIS[0] + (AXIS[1] - AXIS[0]) * (ratio / least).log(most / least);
    let height = TOP + ROW * ratios().count() as f64 + GAP * rows.len() as f64;

    let title = "Times as fast as each workload's baseline (log scale)";
    let mut shapes = vec![words(AXIS[0], 18.0, "start", title)];
    let marks = (-3..=6).flat_map(|power| [1, 2, 5].map(|digit| format!("{digit}e{power}")));
    for mark in marks.flat_map(|it| it.parse::<f64>()).filter(|it| (least..=most).contains(it)) {
        let (x, opacity) = (x_of(mark), if mark == 1.0 { 1.0 } else { 0.25 });
        shapes.push(format!(
            r#"<path d="M{x:.0} {}V{height}" stroke="{INK}" opacity="{opacity}"/>"#,
            TOP - 6.0
        ));
        shapes.push(words(x, TOP - 12.0, "middle", &mark.to_string()));
    }
    let mut y = TOP;
    for row in rows {
        for Bar { name, label, ratio } in row {
            let (start, end) = (x_of(1.0), x_of(*ratio));
            let (color, beyond, anchor) =
                if *ratio >= 1.0 { (AHEAD, 5.0, "start") } else { (BEHIND, -5.0, "end") };
            let path = format!("M{start:.0} {}H{end:.0}", y + 8.0);
            shapes.push(format!(r#"<path d="{path}" stroke="{color}" stroke-width="12"/>"#));
            shapes.push(words(AXIS[0] - 10.0, y + 12.0, "end", name));
            shapes.push(words(end + beyond, y + 12.0, anchor, label));
            y += ROW;
        }
        y += GAP;
    }
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" \
         viewBox=\"0 0 {WIDTH} {height}\" font-family=\"sans-serif\" font-size=\"13\" \
         fill=\"{INK}\">\n<title>{title}</title>\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

fn words(x: f64, y: f64, anchor: &str, words: &str) -> String {
    format!(r#"<text x="{x:.0}" y="{y}" text-anchor="{anchor}">{words}</text>"#)
}
