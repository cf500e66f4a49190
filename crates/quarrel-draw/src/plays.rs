//! Following a match, to keep the ball's path from kick to kick.

use std::collections::VecDeque;

use quarrel::glam::DVec3;
use quarrel_scene::MatchView;

use crate::thinned::Thinned;

/// The latest are kept.
const MOST_KICKS: usize = 200;

/// A match as it stands, and the kicks that led there.
#[derive(Clone, Debug)]
pub(crate) struct Plays {
    pub now: MatchView,
    pub kicks: VecDeque<Kick>,
}

#[derive(Clone, Debug)]
pub(crate) struct Kick {
    pub team: usize,
    pub path: Thinned,
    pub scores: bool,
}

impl Plays {
    pub(crate) fn new(now: MatchView) -> Self {
        Self { now, kicks: VecDeque::new() }
    }

    /// Takes in the next tick.
    pub(crate) fn follow(&mut self, next: MatchView) {
        let before = std::mem::replace(&mut self.now, next);
        if let Some(team) = (0..2).find(|&it| self.now.teams[it].kicks > before.teams[it].kicks) {
            if self.kicks.len() == MOST_KICKS {
                self.kicks.pop_front();
            }
            self.kicks.push_back(Kick { team, path: Thinned::path(), scores: false });
            self.extend(before.ball.extend(0.0), false);
        }
        match self.now.goals.get(before.goals.len()) {
            Some(goal) => self.extend(goal.position.extend(0.0), true),
            None if self.now.is_kick_off => {}
            None => self.extend(self.now.ball.extend(0.0), false),
        }
    }

    fn extend(&mut self, point: DVec3, scores: bool) {
        if let Some(kick) = self.kicks.back_mut().filter(|kick| !kick.scores) {
            kick.path.push(point);
            kick.scores = scores;
        }
    }

    /// The score, for the plot's title.
    pub(crate) fn score(&self) -> String {
        let [home, away] = &self.now.teams;
        format!("{} {} : {} {}", home.name, home.score, away.score, away.name)
    }
}
