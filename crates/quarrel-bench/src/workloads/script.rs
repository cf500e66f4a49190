//! 20,000 bullets that each run BulletML, against libbulletml.

use super::Workload;
use crate::sides::bulletml::{LIFE, Ours, Peer};
use crate::timing::time;
use crate::{Result, Row};

pub(super) const WORKLOADS: &[Workload] = &[
    Workload::new("script", |name| measure(name, BUSY, 167)),
    Workload::new("script-waiting", |name| measure(name, WAITING, 167)),
    Workload::new("script-few", |name| measure(name, BUSY, 2)),
];

/// It slows down, turns toward the player, speeds up and sags: it is changing in three frames of four.
const BUSY: &str = "
    <changeSpeed><speed>0.5 + $rank</speed><term>30</term></changeSpeed><wait>40</wait>
    <changeDirection><direction type='aim'>$1</direction><term>30</term></changeDirection>
    <changeSpeed><speed type='relative'>1.5</speed><term>20</term></changeSpeed><wait>45</wait>
    <accel><vertical>0.8</vertical><term>30</term></accel>";
const WAITING: &str = "<wait>1000</wait><vanish/>";

fn measure(name: &'static str, action: &str, in_a_frame: u32) -> Result<Vec<Row>> {
    let script = format!(
        "<bulletml><action label='top'><repeat><times>99999</times><action>
            <repeat><times>{in_a_frame}</times><action><fire>
                <direction type='sequence'>2.173</direction><speed>3</speed>
                <bulletRef label='b'><param>10 * $rank</param></bulletRef>
            </fire></action></repeat><wait>1</wait>
        </action></repeat></action><bullet label='b'><action>{action}</action></bullet></bulletml>"
    );
    let peer = Peer::build()?;
    let (mut ours, mut theirs) = (Ours::new(&script)?, peer.start(&script)?);
    let (mut best, mut ticks) = ([f64::MAX; 2], Vec::new());
    // The first sample fills the screen.
    for sample in 0..9 {
        for _ in 0..LIFE {
            ticks.push(time(|| {
                ours.world.step();
                Ok(())
            })?);
        }
        let (baseline, places) = theirs.run(LIFE)?;
        ours.check(&places)?;
        let times = [ticks[ticks.len() - LIFE as usize..].iter().sum(), baseline];
        for (best, time) in best.iter_mut().zip(times).filter(|_| sample > 0) {
            *best = best.min(time / f64::from(LIFE) / places.len() as f64);
        }
    }
    Ok(vec![
        Row::time(name, best, "shot and tick", "libbulletml").with_ticks(&ticks[LIFE as usize..]),
    ])
}
