//! The vertices, faces and material names of a Wavefront OBJ file.

use std::collections::HashMap;

use quarrel::glam::DVec3;
use quarrel::limits::{COORDINATE, TRIANGLES};

use super::polygon::triangulate;
use super::{Result, Surface};
use crate::encoding;
use crate::limits::OBJ_LINE_BYTES;
use crate::text::clipped;

/// What the format has besides `v`, `f` and `usemtl`. None of it changes where a polygon is.
const IGNORED: &str = "vt vn vp o g s mg l p mtllib usemap maplib lod bevel c_interp \
    d_interp shadow_obj trace_obj cstype deg bmat step curv curv2 parm trim hole scrv sp end con \
    ctech stech";
/// What is read, or refused by name.
const KNOWN: [&str; 4] = ["v", "f", "usemtl", "surf"];

/// Also gives the name of each material.
pub(crate) fn read_obj(bytes: &[u8]) -> Result<(Surface, Vec<String>)> {
    let (mut model, mut statement) = (Model::default(), Statement::default());
    // Names come in any encoding, and one that is not UTF-8 must not cost the level.
    for run in encoding::decode_in_runs(bytes, OBJ_LINE_BYTES) {
        encoding::lines(&run).try_for_each(|line| statement.add_line(line, &mut model))?;
    }
    if !statement.text.is_empty() && !statement.may_be_whole {
        return Err("ends in the middle of a line that `\\` continues".into());
    }
    model.into_surface()
}

/// The lines so far of one statement.
#[derive(Default)]
struct Statement {
    text: String,
    /// The number of the latest line.
    end: usize,
    may_be_whole: bool,
}

impl Statement {
    fn add_line(&mut self, line: &str, model: &mut Model) -> Result<()> {
        let Self { text, end, may_be_whole } = self;
        if text.len() + line.len() > OBJ_LINE_BYTES {
            let cause = format!("it is past the limit of {} MiB a line", OBJ_LINE_BYTES >> 20);
            return Err(on_line(*end + 1, cause));
        }
        let line = line.split('#').next().unwrap_or_default().trim_end();
        let continued = line.strip_suffix('\\');
        let keyword = continued.unwrap_or(line).split_whitespace().next();
        if *may_be_whole && keyword.is_some_and(is_keyword) {
            model.finish(text, *end)?;
        }
        // A backslash continues a line, but after a name it may only be the end of a Windows path.
        // The next line tells which.
        if text.is_empty() {
            let is_name = |word: &str| is_ignored(word) || word.eq_ignore_ascii_case("usemtl");
            *may_be_whole = continued.is_some() && keyword.is_none_or(is_name);
        }
        text.extend([continued.unwrap_or(line), " "]);
        *end += 1;
        if continued.is_none() {
            model.finish(text, *end)?;
            *may_be_whole = false;
        }
        Ok(())
    }
}

fn is_keyword(word: &str) -> bool {
    KNOWN.iter().any(|known| known.eq_ignore_ascii_case(word)) || is_ignored(word)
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
    /// Of each face.
    materials: Vec<u32>,
    /// In the order in which faces first use them. Those before any `usemtl` have an empty name.
    material_numbers: HashMap<String, u32>,
    /// What the latest `usemtl` names, and its number once a face has used it.
    material: (String, Option<u32>),
}

impl Model {
    /// Takes in a whole statement, and empties it.
    fn finish(&mut self, statement: &mut String, line: usize) -> Result<()> {
        self.add(statement, line).map_err(|cause| on_line(line, cause))?;
        statement.clear();
        Ok(())
    }

    fn add(&mut self, statement: &str, line: usize) -> Result<()> {
        let mut words = statement.split_whitespace();
        match words.next() {
            Some("v" | "V") => self.add_vertex(words),
            Some("f" | "F") => self.add_face(words, line),
            Some(word) if word.eq_ignore_ascii_case("usemtl") => {
                self.material = (statement.trim_start()[word.len()..].trim().into(), None);
                Ok(())
            }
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
        let (name, number) = &mut self.material;
        self.materials.push(*number.get_or_insert_with(|| {
            let next = self.material_numbers.len() as u32;
            *self.material_numbers.entry(name.clone()).or_insert(next)
        }));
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

    fn into_surface(self) -> Result<(Surface, Vec<String>)> {
        if self.faces.is_empty() {
            return Err("has no faces (lines that begin with `f`)".into());
        }
        let (mut triangles, mut materials, mut rest) = (Vec::new(), Vec::new(), &self.corners[..]);
        let count = self.vertices.len();
        for ((line, corners), material) in self.faces.into_iter().zip(self.materials) {
            let face;
            (face, rest) = rest.split_at(corners);
            if let Some(&beyond) = face.iter().find(|&&corner| corner as usize >= count) {
                let number = u64::from(beyond) + 1;
                return Err(on_line(line, format!("there is no vertex {number}, only {count}")));
            }
            triangulate(&self.vertices, face, &mut triangles).map_err(|it| on_line(line, it))?;
            materials.resize(triangles.len(), material);
        }
        let mut names = vec![String::new(); self.material_numbers.len()];
        self.material_numbers.into_iter().for_each(|(name, number)| names[number as usize] = name);
        if names == [""] {
            (names, materials) = Default::default();
        }
        Ok((Surface { vertices: self.vertices, triangles, materials }, names))
    }
}

fn coordinate(word: &str) -> Result<f64> {
    word.parse().ok().filter(|number: &f64| number.abs() <= COORDINATE).ok_or_else(|| {
        let hint = if word.contains(',') { ": OBJ has decimal points, and no commas" } else { "" };
        format!("`{}` is not a number of size up to {COORDINATE:e}{hint}", clipped(word))
    })
}
