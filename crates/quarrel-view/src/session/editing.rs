//! Changing the scene of a session: picking another, reloading it, tuning it and saving it.

use quarrel_scene::{BuiltIn, Scene};
use serde_json::json;

use super::rig::Rig;
use super::timeline::Timeline;
use super::tuning::{Tuning, knobs};
use super::{Session, Source};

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
            Err(problem) => return self.complain(problem.to_string()),
        };
        match &self.source {
            Source::Editor { show, .. } => show(scene.text()),
            Source::File { path, .. } => {
                (self.left_file, self.source) = (Some(path.clone()), Source::BuiltIn);
            }
            Source::BuiltIn => {}
        }
        if let Some(path) = self.left_file.take_if(|_| built_in.is_none()) {
            self.source = Source::file(path);
        }
        (self.timeline, self.rig) = (Timeline::new(scene.clone()), Rig::new(&scene));
        self.is_paused = false;
        self.adopt(scene);
    }

    pub(super) fn reload(&mut self, scene: Scene, keeps_time: bool) {
        if keeps_time {
            self.replay_on(scene.clone());
        } else {
            (self.timeline, self.is_paused) = (Timeline::new(scene.clone()), false);
        }
        self.rig.reload(&scene);
        self.adopt(scene);
    }

    fn replay_on(&mut self, scene: Scene) {
        self.timeline = self.timeline.replayed_on(scene);
        self.timeline.seek(self.timeline.wanted().min(self.end().unwrap_or(u64::MAX)));
        self.catch_up();
    }

    pub(super) fn adopt(&mut self, scene: Scene) {
        self.log.write(|| json!({ "type": "load", "scene": scene.name() }));
        (self.scene, self.tuning, self.problem) = (scene, Tuning::default(), None);
        if let Some(kind) = self.tuned_kind.take() {
            self.show_knobs(Some(&kind));
        }
    }

    pub(super) fn complain(&mut self, problem: String) {
        self.log.write(|| json!({ "type": "problem", "message": problem }));
        self.problem = Some(problem);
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

    /// Changes a number of the tuned kind, as if the scene had always had it.
    pub(crate) fn tune(&mut self, key: &str, value: f64) {
        let Some(kind) = &self.tuned_kind else { return };
        let mut tuning = self.tuning.clone();
        tuning.set(kind, key, value);
        let text = tuning.apply(self.scene.text());
        match text.and_then(|text| self.scene.edited(&text).map_err(|it| it.to_string())) {
            Ok(scene) => {
                (self.tuning, self.problem) = (tuning, None);
                self.replay_on(scene);
            }
            Err(problem) => self.complain(problem),
        }
    }

    pub(crate) fn revert(&mut self) {
        self.reload(self.scene.clone(), true);
    }

    pub(crate) fn save(&mut self) {
        match self.source.save(&self.scene, &self.tuning) {
            Ok(scene) => self.reload(scene, true),
            Err(problem) => self.complain(problem),
        }
    }
}
