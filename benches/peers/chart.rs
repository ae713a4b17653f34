//! Draws the rows that have a target as an SVG bar chart of ratios, on a logarithmic axis.

use crate::row::Row;

const WIDTH: f64 = 1140.0;
const ROW_HEIGHT: f64 = 22.0;
const TOP: f64 = 60.0;
/// Where a ratio of 1 lies, and how far each doubling moves from it.
const PARITY_X: f64 = 790.0;
const DOUBLING_WIDTH: f64 = 48.0;

pub fn draw(rows: &[Row]) -> String {
    let rows: Vec<&Row> = rows.iter().filter(|row| row.target.is_some()).collect();
    let x_of = |ratio: f64| PARITY_X + ratio.log2() * DOUBLING_WIDTH;
    let bottom = TOP + ROW_HEIGHT * rows.len() as f64;
    let height = bottom + 12.0;
    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height}" font-family="sans-serif" font-size="12">"#),
        format!(r#"<rect width="{WIDTH}" height="{height}" fill="white"/>"#),
        r#"<text x="12" y="24" font-size="15" font-weight="bold">hashkit's speed as a multiple of its fastest peer's</text>"#.to_owned(),
    ];
    for ratio in [0.125, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 32.0, 64.0] {
        let (x, colour) = (
            x_of(ratio),
            if ratio == 1.0 { "black" } else { "gainsboro" },
        );
        parts.push(format!(
            r#"<path d="M{x} {TOP}V{bottom}" stroke="{colour}"/>"#
        ));
        parts.push(format!(
            r#"<text x="{x}" y="{}" text-anchor="middle">{ratio}×</text>"#,
            TOP - 6.0
        ));
    }
    for (position, row) in rows.iter().enumerate() {
        let (ratio, y) = (row.ratio(), TOP + ROW_HEIGHT * position as f64);
        let (end, baseline) = (x_of(ratio), y + 15.0);
        let colour = if ratio >= 1.0 {
            "steelblue"
        } else {
            "darkorange"
        };
        parts.push(format!(
            r#"<text x="12" y="{baseline}">{}</text>"#,
            row.title
        ));
        parts.push(format!(
            r#"<text x="370" y="{baseline}" fill="dimgray">{}</text>"#,
            row.peer
        ));
        parts.push(format!(
            r#"<path d="M{PARITY_X} {}H{end:.1}" stroke="{colour}" stroke-width="14"/>"#,
            y + 11.0
        ));
        parts.push(format!(
            r#"<text x="{:.1}" y="{baseline}">{ratio:.2}×</text>"#,
            end.max(PARITY_X) + 5.0
        ));
    }
    parts.join("\n") + "\n</svg>\n"
}
