//! A sheet as SVG.

use base64::prelude::{BASE64_STANDARD, Engine};
use quarrel::glam::DVec2;

use super::{Color, DASHES, Item, Sheet, Text};
use crate::image::encode_png;

impl Sheet {
    pub(crate) fn to_svg(&self) -> String {
        let [width, height] = self.size;
        let items: String = self.items.iter().map(|item| element(item) + "\n").collect();
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" font-family=\"DejaVu Sans, Verdana, sans-serif\" \
             fill=\"none\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <rect width=\"{width}\" height=\"{height}\" fill=\"#fff\"/>\n{items}</svg>\n"
        )
    }
}

fn element(item: &Item) -> String {
    match item {
        Item::Fill { outline, color } => {
            format!(r#"<path {} d="{}"/>"#, paint("fill", *color), line(outline))
        }
        Item::Lines { lines, pen } => {
            let [dash, gap] = DASHES;
            let dashes = pen.is_dashed.then(|| format!(r#" stroke-dasharray="{dash} {gap}""#));
            let data = lines.iter().map(|points| line(points)).collect();
            stroked(data, pen.color, pen.width, &dashes.unwrap_or_default())
        }
        Item::Dots { centers, radius, color } => {
            let data = centers.iter().map(|at| format!("M{:.1} {:.1}h0", at.x, at.y)).collect();
            stroked(data, *color, 2.0 * radius, "")
        }
        Item::Image { corner, image } => {
            let ([x, y], [width, height]) = (corner.to_array(), image.size);
            let data = BASE64_STANDARD.encode(encode_png(image.size, image.pixels.as_flattened()));
            let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            format!(r#"<image {place} href="data:image/png;base64,{data}"/>"#)
        }
        Item::Text(text) => label(text),
    }
}

fn stroked(data: String, color: Color, width: f64, more: &str) -> String {
    format!(r#"<path {} stroke-width="{width}"{more} d="{data}"/>"#, paint("stroke", color))
}

fn label(text: &Text) -> String {
    let ([x, y], size, fill) = (text.at.to_array(), text.size, paint("fill", text.color));
    let anchor = ["start", "middle", "end"][(2.0 * text.anchor) as usize];
    let turn = if text.reads_upward { " rotate(-90)" } else { "" };
    let place = format!(r#"transform="translate({x:.1} {y:.1}){turn}" text-anchor="{anchor}""#);
    let escaped = text.text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    format!(r#"<text {place} font-size="{size}" {fill}>{escaped}</text>"#)
}

fn paint(attribute: &str, [red, green, blue, alpha]: Color) -> String {
    let opacity = f64::from(alpha) / 255.0;
    format!(r##"{attribute}="#{red:02x}{green:02x}{blue:02x}" {attribute}-opacity="{opacity:.2}""##)
}

fn line(points: &[DVec2]) -> String {
    let step = |(index, at): (usize, &DVec2)| {
        format!("{}{:.1} {:.1}", if index == 0 { 'M' } else { 'L' }, at.x, at.y)
    };
    points.iter().enumerate().map(step).collect()
}
