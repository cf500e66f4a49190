//! Random scripts with every element, and with the corners of libbulletml's timing.

use fastrand::Rng;

use super::{Ours, Peer};

/// Each level of labels names only those of the next, so that no script multiplies without end.
const LEVELS: usize = 3;

struct Author(Rng);

impl Author {
    fn pick(&mut self, choices: &[&str]) -> String {
        choices[self.0.usize(..choices.len())].into()
    }

    /// With enough digits that no turn is exactly half way round.
    fn number(&mut self, most: f64) -> String {
        let value = format!("{:.4}", (2.0 * self.0.f64() - 0.7) * most);
        self.pick(&["@", "@", "@+$rank/4", "$1*0.1+@", "-(@-$2/8)", " @ * (1 - $rank) "])
            .replace('@', &value)
    }

    fn frames(&mut self) -> String {
        self.pick(&["0", "1", "1", "2", "-3", "5.9", "11", "30", "4+$rank*9", "$1*2"])
    }

    fn amount(&mut self, name: &str, most: f64) -> String {
        let aim = if name == "direction" { " type='aim'" } else { "" };
        let sort =
            self.pick(&["", aim, " type='absolute'", " type='relative'", " type='sequence'"]);
        let is_stepped = sort.contains("sequence");
        format!(
            "<{name}{sort}>{}</{name}>",
            self.number(if is_stepped { most / 20.0 } else { most })
        )
    }

    fn maybe(&mut self, name: &str, most: f64) -> String {
        if self.0.bool() { self.amount(name, most) } else { String::new() }
    }

    fn launch(&mut self) -> String {
        self.maybe("direction", 300.0) + &self.maybe("speed", 2.0)
    }

    fn reference(&mut self, name: &str, level: usize) -> String {
        let count = self.0.usize(..3);
        let parameters: String =
            (0..count).map(|_| format!("<param>{}</param>", self.number(4.0))).collect();
        format!("<{name}Ref label='{name}{level}'>{parameters}</{name}Ref>")
    }

    fn either(&mut self, name: &str, level: usize) -> String {
        if level + 1 < LEVELS && self.0.bool() {
            return self.reference(name, level + 1);
        }
        format!("<{name}>{}</{name}>", self.contents(name, level + 1))
    }

    fn contents(&mut self, name: &str, level: usize) -> String {
        match name {
            "fire" => self.launch() + &self.either("bullet", level),
            "bullet" => {
                let count = if level <= LEVELS { self.0.usize(..4) } else { 0 };
                self.launch()
                    + &(0..count)
                        .map(|_| self.either("action", level.saturating_sub(1)))
                        .collect::<String>()
            }
            _ => (0..self.0.usize(..6)).map(|_| self.step(level)).collect(),
        }
    }

    fn step(&mut self, level: usize) -> String {
        let term = format!("<term>{}</term>", self.frames());
        match self.0.usize(..if level < LEVELS { 14 } else { 8 }) {
            0 | 1 => format!(
                "<changeDirection>{}{term}</changeDirection>",
                self.amount("direction", 300.0)
            ),
            2 => format!("<changeSpeed>{}{term}</changeSpeed>", self.amount("speed", 2.0)),
            3 => format!(
                "<accel>{}{}{term}</accel>",
                self.maybe("horizontal", 1.0),
                self.maybe("vertical", 1.0)
            ),
            4 if self.0.usize(..4) == 0 => "<vanish/>".into(),
            4..8 => format!("<wait>{}</wait>", self.frames()),
            8 => format!(
                "<repeat><times>{}</times>{}</repeat>",
                self.pick(&["0", "1", "3.5"]),
                self.either("action", level)
            ),
            9 => self.either("action", level),
            10 => format!("<fire>{}<bullet/></fire>", self.launch()),
            _ => format!("<fire>{}{}</fire>", self.launch(), self.either("bullet", level)),
        }
    }

    fn script(&mut self) -> String {
        let mut text =
            format!("<bulletml type='{}'>", self.pick(&["none", "vertical", "horizontal"]));
        for top in 0..self.0.usize(1..3) {
            let ending = self.pick(&["", "<wait>45</wait><actionRef label='top0'/>"]);
            let (fire, steps) = (self.reference("fire", 0), self.contents("action", 0));
            text += &format!("<action label='top{top}'>{fire}{steps}{ending}</action>\n");
        }
        for level in 0..LEVELS {
            for name in ["action", "bullet", "fire"] {
                let inner = level + usize::from(name == "bullet");
                text += &format!(
                    "<{name} label='{name}{level}'>{}</{name}>\n",
                    self.contents(name, inner)
                );
            }
        }
        text + "</bulletml>"
    }
}

#[test]
fn random_scripts_agree_with_libbulletml() {
    let (peer, mut compared) = (Peer::build().unwrap(), 0);
    for seed in 0..400 {
        let script = Author(Rng::with_seed(seed)).script();
        let (mut ours, mut theirs) = (Ours::new(&script).unwrap(), peer.start(&script).unwrap());
        for frames in [1, 2, 7, 20, 40, 90] {
            ours.world.step_ticks(frames.into()).unwrap();
            let places = theirs.run(frames).unwrap().1;
            let tick = ours.world.tick();
            ours.check(&places)
                .unwrap_or_else(|error| panic!("seed {seed}, tick {tick}: {error}\n{script}"));
            compared += places.len();
        }
    }
    assert!(compared > 10_000, "only {compared} bullets were compared");
}
