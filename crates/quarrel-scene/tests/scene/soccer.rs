//! The match keeps its rules, whatever the seed.

use quarrel::glam::{DVec2, dvec2};
use quarrel_scene::{BuiltIn, MatchView, PlayerRole, Run, Scene};

use crate::{finished, parse};

const PLAYS: [&str; 2] = ["nearest_to_mark", "first_to_ball"];
const BALL: &str = "[kind.ball]\nradius = 6\ndamping = 1.21216\nbounce = { restitution = 1 }";

fn scene(world: &str, rules: &str) -> String {
    format!(
        "[world]\ndimensions = 2\ngravity = [0, 0]\n{world}\n{BALL}\n[match]\nball = 'ball'\n{rules}"
    )
}

fn fixture(seed: u64, seconds: u32, [home, away]: [&str; 2]) -> Scene {
    let teams = format!("team = [{{ play = '{home}' }}, {{ play = '{away}' }}]");
    parse(&scene(&format!("seed = {seed}\nduration = {seconds}"), &teams))
}

/// The match before each tick, and after the last.
fn views(scene: Scene) -> Vec<MatchView> {
    let mut run = Run::new(scene);
    let mut views = vec![run.match_view().unwrap()];
    while run.step_up_to(u64::MAX) > 0 {
        views.extend(run.match_view());
    }
    views
}

fn kicks(view: &MatchView) -> u32 {
    view.teams[0].kicks + view.teams[1].kicks
}

#[test]
fn the_mark_is_where_the_ball_is_a_second_later_unless_it_is_kicked_or_scores() {
    let mut rolling = 0;
    for seed in 0..4 {
        for second in views(fixture(seed, 40, PLAYS)).windows(61) {
            let (now, later) = (&second[0], &second[60]);
            if kicks(now) == kicks(later) && now.goals == later.goals {
                assert!(now.mark.distance(later.ball) < 1e-9, "{now:?} {later:?}");
                rolling += u32::from(now.ball_speed > 50.0);
            }
        }
    }
    assert!(rolling > 100, "{rolling}");
}

#[test]
fn a_human_kick_is_marked_through_many_walls() {
    let mut run = Run::new(parse(&scene("", "")));
    run.kick(dvec2(0.0, 2000.0)).unwrap();
    // It goes 2000 (1 − e^−1.21216) / 1.21216 = 1159.0, and its centre is back every 2 × 288.
    let view = run.match_view().unwrap();
    assert!(view.mark.distance(dvec2(300.0, 157.0)) < 0.3, "{}", view.mark);
    assert!(run.kick(DVec2::NAN).is_err() && run.kick(dvec2(1e9, 0.0)).is_err());
    assert_eq!(run.match_view(), Some(view));
    assert!(Run::new(parse("[world]")).kick(DVec2::X).is_err());
}

#[test]
fn only_a_ball_between_the_posts_scores_and_the_other_side_kicks_off() {
    // The ball meets the end after 294, when it is 44.1 and 58.8 from the middle.
    for (slope, score) in [(0.15, 1), (0.2, 0)] {
        let mut run = Run::new(parse(&scene("", "")));
        run.kick(dvec2(6000.0, 6000.0 * slope)).unwrap();
        (0..4).for_each(|_| run.step());
        let view = run.match_view().unwrap();
        assert_eq!(view.teams.each_ref().map(|team| team.score), [score, 0]);
        if score == 1 {
            assert!(view.is_kick_off && view.ball == dvec2(300.0, 150.0));
            assert!(view.goals[0].position.distance(dvec2(594.0, 194.1)) < 0.01);
            (0..155).for_each(|_| run.step());
            assert_eq!(run.match_view().unwrap().teams.map(|team| team.kicks), [0, 1]);
        }
    }
}

#[test]
fn players_never_overlap_leave_the_pitch_or_outrun_their_speed() {
    let crowded = [(20, 60), (20, 10)].map(|(radius, rate)| {
        let world = format!("duration = 30\ntick_rate = {rate}");
        (parse(&scene(&world, &format!("pitch = [300, 200]\nplayer_radius = {radius}"))), rate)
    });
    for (scene, rate) in (0..3).map(|seed| (fixture(seed, 30, PLAYS), 60)).chain(crowded) {
        let views = views(scene);
        assert!(kicks(views.last().unwrap()) > 10);
        for (before, view) in views.iter().zip(&views[1..]) {
            for (index, player) in view.players.iter().enumerate() {
                let (at, radius) = (player.position, player.radius);
                let others = &view.players[..index];
                assert!(others.iter().all(|it| it.position.distance(at) >= 2.0 * radius));
                assert!(at.min(view.pitch - at).min_element() >= radius);
                assert!(at.distance(before.players[index].position) * f64::from(rate) < 110.1);
            }
        }
    }
}

#[test]
fn a_keeper_stays_near_its_goal() {
    for view in views(fixture(7, 40, PLAYS)) {
        let keepers = view.players.iter().filter(|it| it.role == PlayerRole::Keeper);
        let depths: Vec<_> =
            keepers.map(|it| (it.position.x - 600.0 * it.team as f64).abs()).collect();
        assert!(depths.len() == 2 && depths.iter().all(|&depth| depth < 215.0), "{depths:?}");
    }
}

#[test]
fn matches_have_goals_at_both_ends_and_never_stall() {
    for plays in [[0, 0], [0, 1], [1, 0], [1, 1]].map(|sides| sides.map(|it| PLAYS[it])) {
        let mut goals = [0; 2];
        for seed in 0..6 {
            let (mut run, mut kicked) = (Run::new(fixture(seed, 120, plays)), 0);
            while !run.is_finished() {
                (0..480).for_each(|_| run.step());
                let count = kicks(&run.match_view().unwrap());
                assert!(count > kicked, "no kick in 8 s: {plays:?}, seed {seed}");
                kicked = count;
            }
            run.match_view().unwrap().goals.iter().for_each(|goal| goals[goal.team] += 1);
        }
        assert!(goals[0] > 0 && goals[1] > 0, "{plays:?}: {goals:?}");
    }
}

#[test]
fn a_seed_decides_the_match_and_a_clone_plays_the_same() {
    let mut run = Run::new(fixture(1, 10, PLAYS));
    (0..300).for_each(|_| run.step());
    let mut copy = run.clone();
    copy.set_simd(quarrel::Simd::Scalar).unwrap();
    copy.finish();
    let [same, other] = [1, 2].map(|seed| finished(fixture(seed, 10, PLAYS)));
    assert_eq!((copy.hash(), copy.match_view()), (same.hash(), same.match_view()));
    assert_ne!(same.match_view().unwrap().ball, other.match_view().unwrap().ball);
}

#[test]
fn the_hash_covers_the_players() {
    let [slow, fast] =
        [1, 2].map(|it| finished(parse(&scene("duration = 0.2", &format!("player_speed = {it}")))));
    assert_eq!(slow.world().hash(), fast.world().hash());
    assert_ne!(slow.hash(), fast.hash());
}

#[test]
fn a_ball_that_is_ended_is_replaced() {
    let run = finished(parse(&scene("duration = 3.1", "[[action]]\nat = 3\ntype = 'end'")));
    let view = run.match_view().unwrap();
    assert!(run.fired_shots() == 2 && view.is_kick_off && view.ball == view.pitch / 2.0);
}

#[test]
fn bad_rules_are_refused_by_key() {
    for (text, wanted) in [
        (scene("", "pitch = [600, 0]"), "`match.pitch[1]` must be above 0"),
        (scene("", "goal_width = 301"), "`match.goal_width`"),
        (scene("", "player_radius = 80"), "`match.player_radius`"),
        (scene("", "kick_speed = 1e9"), "`match.kick_speed`"),
        (scene("", "team = [{}]"), "two teams"),
        (scene("", "team = [{}, { play = 'first_to_bal' }]"), "did you mean `first_to_ball`"),
        (scene("", "team = [{}, { formation = [] }]"), "1 to 10 places"),
        (scene("", "team = [{}, { formation = [[0.7, 0.5]] }]"), "formation[0]`"),
        (scene("", "team = [{}, { formation = [[0.2, 0.5], [0.21, 0.5]] }]"), "overlap"),
        (scene("", "").replace("bounce =", "#"), "`match.ball` must name a kind that bounces"),
        (scene("", "").replace("gravity =", "#"), "seen from above"),
    ] {
        let problem = Scene::parse("test.toml", &text).unwrap_err().to_string();
        assert!(problem.contains(wanted), "{problem}");
    }
}

#[test]
fn the_showcase_has_goals_at_both_ends() {
    let view = finished(parse(BuiltIn::find("soccer").unwrap().text())).match_view().unwrap();
    assert!(view.teams.iter().all(|team| team.score > 0), "{:?}", view.teams);
}
