//! The best that a barrel can do at the end of its travel.

use super::polish::Candidate;
use super::probe::Prober;
use crate::math::{greater, lesser};

const MOST_ROUNDS: u32 = 16;

/// Brings `attempt` within the elevation limits, then chooses its heading and time anew.
pub(super) fn within_limits(prober: &Prober, attempt: Candidate) -> Candidate {
    let problem = prober.problem;
    if problem.allows(attempt.velocity) {
        return attempt;
    }
    let mut best = prober.probe(problem.allowed(attempt.velocity), attempt.time, prober.fidelity);
    let mut fraction = 1.0;
    for _ in 0..MOST_ROUNDS {
        // Gauss and Newton's step in the heading and the time.
        let swing = problem.seen(problem.up().cross(best.velocity));
        let response = &best.response;
        let moved = response.moves[0] * swing.dot(response.axes[0])
            + response.moves[1] * swing.dot(response.axes[1]);
        let (miss, closing) = (best.miss(), best.closing());
        let (aa, ab, bb) =
            (moved.dot(moved) + 1e-9, moved.dot(closing), closing.dot(closing) + 1e-9);
        let scale = fraction / greater(aa * bb - ab * ab, 1e-30);
        let angle = (bb * moved.dot(miss) - ab * closing.dot(miss)) * scale;
        let later = (aa * closing.dot(miss) - ab * moved.dot(miss)) * scale;
        if (moved * angle + closing * later).length() < 1e-3 * miss.length() || problem.is_spent() {
            break;
        }
        let (sine, cosine) = libm::sincos(lesser(greater(angle, -1.0), 1.0));
        let level = best.velocity.across(problem.up());
        let velocity = best.velocity + level * (cosine - 1.0) + swing * sine;
        let time = lesser(greater(best.time + later, 0.0), problem.horizon);
        let next = prober.probe(velocity, time, prober.fidelity);
        if next.miss().length() < miss.length() {
            best = next;
        } else {
            fraction /= 2.0;
        }
    }
    Candidate::new(best.velocity, best.time, best.response)
}
