//! Cutting a face into triangles that cover it and nothing else.

use quarrel::glam::DVec3;

use super::Result;
use crate::limits::CONCAVE_CORNERS;

/// `face` holds at least three indices into `vertices`.
pub(super) fn triangulate(
    vertices: &[DVec3],
    face: &[u32],
    triangles: &mut Vec<[u32; 3]>,
) -> Result<()> {
    let area = |corners: [u32; 3]| {
        let [a, b, c] = corners.map(|corner| vertices[corner as usize]);
        (b - a).cross(c - a)
    };
    let blades: Vec<_> = face[1..].windows(2).map(|pair| [face[0], pair[0], pair[1]]).collect();
    let normal: DVec3 = blades.iter().copied().map(area).sum();
    if blades.iter().all(|&blade| area(blade).dot(normal) >= 0.0) {
        triangles.extend(blades);
        return Ok(());
    }
    if face.len() > CONCAVE_CORNERS {
        return Err(format!("a concave face is past the limit of {CONCAVE_CORNERS} corners"));
    }

    // Dropping the axis that it faces most is exact, so every platform cuts it alike.
    let facing = normal.abs().max_position();
    let axes = if normal[facing] > 0.0 { [1, 2] } else { [2, 1] };
    let flat = |&corner: &u32| axes.map(|axis| vertices[corner as usize][(facing + axis) % 3]);
    let mut corners = Vec::<u32>::new();
    earcut::Earcut::new().earcut(face.iter().map(flat), &[], &mut corners);
    triangles
        .extend(corners.as_chunks().0.iter().map(|ear: &[u32; 3]| ear.map(|at| face[at as usize])));
    Ok(())
}
