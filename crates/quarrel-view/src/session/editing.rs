//! Changing the scene of a session: picking another, reloading it, tuning it and saving it.

use quarrel_scene::{BuiltIn, Problem, Scene};

use super::rig::Rig;
use super::timeline::Timeline;
use super::tuning::{Knob, Tuning, knobs};
use super::{Session, Source, log};

impl Session {
    /// Shows a built-in scene or, for `None`, the file that was left for one.
    pub(crate) fn pick(&mut self, built_in: Option<BuiltIn>) {
        let scene = match (built_in, &self.left_file) {
            (Some(scene), _) => Scene::parse(scene.name(), scene.text()),
            (None, Some(path)) => Scene::load(path),
            (None, None) => return,
        };
        let scene = match scene {
            Ok(scene) => scene,
            Err(problem) => return self.refuse(&problem),
        };
        if let Source::File { path, .. } = &self.source {
            (self.left_file, self.source) = (Some(path.clone()), Source::BuiltIn);
        }
        if let Some(path) = self.left_file.take_if(|_| built_in.is_none()) {
            self.source = Source::file(path);
        }
        self.open(scene);
    }

    pub(super) fn open(&mut self, scene: Scene) {
        (self.timeline, self.rig) = (Timeline::new(scene.clone()), Rig::new(&scene));
        self.is_paused = false;
        self.adopt(scene, Tuning::default());
    }

    /// Takes a new version of the scene. Sliders keep their numbers, unless the edit is to those.
    pub(super) fn take_edit(&mut self, edited: Result<Scene, Problem>) {
        let scene = match edited {
            Ok(scene) => scene,
            Err(problem) => return self.refuse(&problem),
        };
        let mut tuning = self.tuning.clone();
        tuning.yield_to_edit(self.scene.text(), scene.text());
        let tuned = if tuning.is_empty() { None } else { tuning.apply_to(&scene).ok() };
        let (shown, tuning) = tuned.map_or((scene.clone(), Tuning::default()), |it| (it, tuning));
        if self.is_paused && !self.has_ended() {
            self.replay_on(shown);
        } else {
            (self.timeline, self.is_paused) = (Timeline::new(shown), false);
        }
        self.rig.reload(&scene);
        self.adopt(scene, tuning);
    }

    fn replay_on(&mut self, scene: Scene) {
        self.timeline = self.timeline.replayed_on(scene);
        self.timeline.seek(self.timeline.wanted().min(self.end().unwrap_or(u64::MAX)));
        self.catch_up();
    }

    pub(super) fn adopt(&mut self, scene: Scene, tuning: Tuning) {
        (self.scene, self.tuning) = (scene, tuning);
        (self.problem, self.slider_problem) = (None, None);
        if let Some(kind) = self.tuned_kind.take() {
            self.show_knobs(Some(&kind));
        }
        self.log.write(|| log::load(self));
    }

    pub(super) fn refuse(&mut self, problem: &Problem) {
        self.complain(problem.to_string(), problem.line());
    }

    fn complain(&mut self, message: String, line: Option<usize>) {
        self.log.write(|| log::problem(&message, line));
        self.problem = Some(message);
    }

    pub(crate) fn toggle_knobs(&mut self) {
        if self.tuned_kind.take().is_none() {
            self.show_knobs(None);
        }
    }

    /// Shows the sliders of the kind with this name, or else of the first.
    pub(crate) fn show_knobs(&mut self, kind: Option<&str>) {
        let names = || self.scene.kinds().map(|kind| kind.1);
        self.tuned_kind =
            names().find(|&name| Some(name) == kind).or(names().next()).map(Into::into);
        self.knobs =
            self.tuned_kind.iter().flat_map(|kind| knobs(self.scene.text(), kind)).collect();
    }

    /// A number of the tuned kind, as its slider has it.
    pub(crate) fn tuned(&self, key: &str) -> Option<f64> {
        let written = self.knobs.iter().find(|knob| knob.key == key).map(|knob| knob.value);
        self.tuning.get(self.tuned_kind.as_ref()?, key).or(written)
    }

    /// Changes a number of the tuned kind, as if the scene had always had it.
    pub(crate) fn tune(&mut self, key: &str, value: f64) {
        self.slider_problem = None;
        let Some(kind) = self.tuned_kind.as_ref().filter(|_| self.tuned(key) != Some(value)) else {
            return;
        };
        let mut tuning = self.tuning.clone();
        tuning.set(kind, key, value);
        match tuning.apply_to(&self.scene) {
            Ok(scene) => {
                self.tuning = tuning;
                self.replay_on(scene);
            }
            Err(problem) => self.slider_problem = Some(problem),
        }
    }

    pub(crate) fn revert(&mut self) {
        self.replay_on(self.scene.clone());
        self.adopt(self.scene.clone(), Tuning::default());
    }

    /// Writes the sliders' numbers, if any have changed.
    pub(crate) fn save(&mut self) {
        if self.tuning.is_empty() {
            return;
        }
        match (self.source.save(&self.scene, &self.tuning), self.source.is_page()) {
            // The run has these numbers already, and any mistake in the editor is still there.
            (Ok(scene), true) => {
                // New knobs would have new ranges, and a slider would jump as it is let go.
                let tuned = |it: &Knob| Knob {
                    value: self.tuned(&it.key).unwrap_or(it.value),
                    ..it.clone()
                };
                self.knobs = self.knobs.iter().map(tuned).collect();
                (self.scene, self.tuning) = (scene, Tuning::default());
            }
            (Ok(scene), false) => {
                self.replay_on(scene.clone());
                self.rig.reload(&scene);
                self.adopt(scene, Tuning::default());
            }
            (Err(_), true) => {
                self.slider_problem = Some("The numbers wait until the text is mended.".into());
            }
            (Err(problem), false) => self.complain(problem, None),
        }
    }
}
