//! Skinned meshes, in the pose that the file's joints stand in.

use gltf::json::mesh::Semantic;
use quarrel::glam::DVec3;

use super::accessor::fault;
use super::primitive::{Part, attribute};
use super::{File, Result, item};
use crate::transform::Transform;

pub(super) struct Skin {
    node: usize,
    /// From the mesh's frame to the file's, by way of each joint.
    joints: Vec<Transform>,
}

impl File<'_> {
    pub(super) fn skin(&self, node: usize) -> Result<Option<Skin>> {
        let Some(index) = self.document.nodes[node].skin else { return Ok(None) };
        let skin = item(&self.document.skins, "skin", index)?;
        self.spend(16 * skin.joints.len())?;
        let joints = skin.joints.iter().map(|it| item(&self.tree.transforms, "node", it.value()));
        let mut joints = joints.map(|joint| joint.copied()).collect::<Result<Vec<_>>>()?;
        if let Some(index) = skin.inverse_bind_matrices.map(|it| it.value()) {
            let matrices = self.accessor(index)?;
            if matrices.count < joints.len() {
                return Err(fault(index, "it has fewer matrices than its skin has joints"));
            }
            for (at, joint) in joints.iter_mut().enumerate() {
                *joint = joint.after(&Transform::of_matrix(matrices.get(at)));
            }
        }
        Ok(Some(Skin { node, joints }))
    }
}

impl Skin {
    /// `used` has the index in the part of each of the vertices.
    pub(super) fn pose(
        &self,
        file: &File,
        part: &Part,
        used: &[usize],
        vertices: &mut [DVec3],
    ) -> Result<()> {
        let broken =
            |cause| format!("has a fault in the skin of {}: {cause}", file.tree.title(self.node));
        let sets = (0..).map_while(|set| {
            let [joints, weights] = [Semantic::Joints(set), Semantic::Weights(set)];
            attribute(part.primitive, joints).zip(attribute(part.primitive, weights))
        });
        let mut sums = vec![(DVec3::ZERO, 0.0); used.len()];
        for (joints, weights) in sets {
            file.spend(4 * used.len())?;
            file.check_indices(joints)?;
            let joints = file.attribute::<4>(joints, part.vertices)?;
            let weights = file.attribute::<4>(weights, part.vertices)?;
            for ((sum, &vertex), &index) in sums.iter_mut().zip(&*vertices).zip(used) {
                let pulls = joints.get(index).into_iter().zip(weights.get(index));
                for (joint, weight) in pulls.filter(|pull| pull.1 != 0.0) {
                    let joint = self.joints.get(joint as usize);
                    let joint = joint.ok_or_else(|| broken("a vertex's joint is out of range"))?;
                    *sum = (sum.0 + joint.point(vertex) * weight, sum.1 + weight);
                }
            }
        }
        for (vertex, (sum, weight)) in vertices.iter_mut().zip(sums) {
            if weight <= 0.0 {
                return Err(broken("a vertex has no weight on any joint"));
            }
            // Rounded weights do not quite add up to 1.
            *vertex = sum / weight;
        }
        Ok(())
    }
}
