//! The vertices and faces of a Wavefront OBJ file.

use quarrel::glam::DVec3;
use quarrel::limits::{COORDINATE, TRIANGLES};

use super::Result;
use super::polygon::triangulate;
use crate::encoding::Encoded;
use crate::limits::OBJ_LINE_BYTES;
use crate::text::clipped;

/// What the format has besides `v` and `f`. None of it changes where a polygon is.
const IGNORED: &str = "vt vn vp o g s mg l p usemtl mtllib usemap maplib lod bevel c_interp \
    d_interp shadow_obj trace_obj cstype deg bmat step curv curv2 parm trim hole scrv sp end con \
    ctech stech";

pub(crate) fn read_obj(bytes: &[u8]) -> Result<(Vec<DVec3>, Vec<[u32; 3]>)> {
    let mut model = Model::default();
    let mut statement = String::new();
    for (line, number) in Encoded::new(bytes).uncommented_lines().zip(1..) {
        // Before decoding, which is slow for junk.
        if statement.len() + line.units() > OBJ_LINE_BYTES {
            let cause = format!("it is past the limit of {} MiB a line", OBJ_LINE_BYTES >> 20);
            return Err(on_line(number, cause));
        }
        // Names come in any encoding, and only the numbers matter.
        let line = line.to_text();
        let line = line.trim_end();
        // A backslash continues a line, unless it ends a Windows path in one that is ignored.
        let continued = line.strip_suffix('\\');
        let keyword =
            statement.is_empty().then(|| continued?.split_whitespace().next().or(Some("o")));
        statement.push_str(continued.unwrap_or(line));
        statement.push(' ');
        if continued.is_none() || keyword.flatten().is_some_and(is_ignored) {
            model.add(&statement, number).map_err(|cause| on_line(number, cause))?;
            statement.clear();
        }
    }
    if !statement.is_empty() {
        return Err("ends in the middle of a line that `\\` continues".into());
    }
    model.into_triangles()
}

fn is_ignored(keyword: &str) -> bool {
    IGNORED.split(' ').any(|ignored| ignored.eq_ignore_ascii_case(keyword))
}

fn on_line(number: usize, cause: String) -> String {
    format!("has a fault on line {number}: {cause}")
}

#[derive(Default)]
struct Model {
    vertices: Vec<DVec3>,
    /// Of all faces, one after another.
    corners: Vec<u32>,
    /// Each one's line and number of corners. A face may come before its vertices.
    faces: Vec<(usize, usize)>,
}

impl Model {
    fn add(&mut self, statement: &str, line: usize) -> Result<()> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v" | "V") => self.add_vertex(words),
            Some("f" | "F") => self.add_face(words, line),
            Some("surf") => Err("curved surfaces are not read: export polygons".into()),
            Some(word) if !is_ignored(word) => Err(format!("`{}` is not OBJ", clipped(word))),
            _ => Ok(()),
        }
    }

    /// A weight or a colour may follow the coordinates.
    fn add_vertex<'a>(&mut self, mut words: impl Iterator<Item = &'a str>) -> Result<()> {
        if self.vertices.len() == 3 * TRIANGLES {
            return Err(format!("it is past the limit of {} vertices", 3 * TRIANGLES));
        }
        let mut next = || coordinate(words.next().ok_or("a vertex needs 3 numbers")?);
        self.vertices.push(DVec3::new(next()?, next()?, next()?));
        Ok(())
    }

    fn add_face<'a>(&mut self, words: impl Iterator<Item = &'a str>, line: usize) -> Result<()> {
        let start = self.corners.len();
        for word in words {
            self.corners.push(self.corner(word)?);
            // A face has two triangles fewer than it has corners.
            if self.corners.len() > TRIANGLES + 2 * (self.faces.len() + 1) {
                return Err(format!("it is past the limit of {TRIANGLES} triangles"));
            }
        }
        self.faces.push((line, self.corners.len() - start));
        if self.corners.len() - start < 3 { Err("a face needs 3 corners".into()) } else { Ok(()) }
    }

    /// From `vertex/texture/normal`. Vertices count from 1, or from −1 for the latest.
    fn corner(&self, word: &str) -> Result<u32> {
        let number = word.split('/').next().and_then(|number| number.parse::<i64>().ok());
        let index = number.map(|it| if it < 0 { it + self.vertices.len() as i64 } else { it - 1 });
        let index = index.and_then(|index| u32::try_from(index).ok());
        index.ok_or_else(|| format!("`{}` is not a vertex: they count from 1", clipped(word)))
    }

    fn into_triangles(self) -> Result<(Vec<DVec3>, Vec<[u32; 3]>)> {
        if self.faces.is_empty() {
            return Err("has no faces (lines that begin with `f`)".into());
        }
        let (mut triangles, mut rest) = (Vec::new(), &self.corners[..]);
        let count = self.vertices.len();
        for (line, corners) in self.faces {
            let face;
            (face, rest) = rest.split_at(corners);
            if let Some(&beyond) = face.iter().find(|&&corner| corner as usize >= count) {
                let number = u64::from(beyond) + 1;
                return Err(on_line(line, format!("there is no vertex {number}, only {count}")));
            }
            triangulate(&self.vertices, face, &mut triangles).map_err(|it| on_line(line, it))?;
        }
        Ok((self.vertices, triangles))
    }
}

fn coordinate(word: &str) -> Result<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() <= COORDINATE).ok_or_else(|| {
        let hint = if word.contains(',') { ": OBJ has decimal points, and no commas" } else { "" };
        format!("`{}` is not a number of size up to {COORDINATE:e}{hint}", clipped(word))
    })
}
