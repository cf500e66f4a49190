//! The keys for what games do with shots, each against an answer worked out by hand.

use quarrel::EventType;
use quarrel_scene::{Phase, Run, Scene};

use crate::{assert_near, finished, parse};

const WALL: &str =
    "[[obstacle]]\nname = 'wall'\nshape = 'plane'\npoint = [10, 0]\nnormal = [-1, 0]";

/// Two seconds in 2D without gravity, with a kind `k`.
fn flat(world: &str, kind: &str, rest: &str) -> String {
    format!(
        "[world]\ndimensions = 2\ngravity = [0, 0]\nduration = 2\n{world}\n[kind.k]\n{kind}\n{rest}"
    )
}

/// Adds a shot `a`, which leaves the origin along x at 10 m/s.
fn with_shot(kind: &str, rest: &str) -> Run {
    let shot = "[[shot]]\nname = 'a'\nkind = 'k'\nposition = [0, 0]\nvelocity = [10, 0]";
    finished(parse(&flat("", kind, &format!("{shot}\n{rest}"))))
}

fn events(run: &Run) -> String {
    let each = run.events().map(|it| format!("{} {:.2}", it.event.event_type(), it.event.time()));
    each.collect::<Vec<_>>().join(", ")
}

fn action(at: f64, keys: &str) -> String {
    format!("[[action]]\nat = {at}\n{keys}\n")
}

#[test]
fn contacts_go_as_their_keys_say() {
    let ball =
        |x: u32, keys: &str| format!("[[target]]\nposition = [{x}, 0]\nradius = 1\n{keys}\n");
    let bouncy = "bounce = { restitution = 1 }";
    let tiles = "[[obstacle]]\nshape = 'tiles'\ntile_size = 2\nposition = [4, -3]\ntiles";
    for (kind, rest, wanted, x) in [
        ("on_contact = 'pierce'", ball(6, ""), "hit 0.50", 20.0),
        ("on_contact = 'stick'", ball(7, "velocity = [-2, 0]"), "stick 0.50", 2.0),
        (
            &format!("{bouncy}\non_contact = {{ players = 'bounce', ghosts = 'pierce' }}"),
            ball(4, "layers = 'ghosts'\nremove_at = 1") + &ball(16, "layers = 'players'"),
            "hit 0.30, bounce 1.50",
            10.0,
        ),
        (bouncy, format!("{WALL}\nrestitution_scale = 0.5"), "bounce 1.00", 5.0),
        ("bounce = { limit = 0 }", WALL.into(), "hit 1.00", 10.0),
        ("", ball(6, "sensor = true"), "sense 0.50", 20.0),
        ("", ball(6, "layers = []"), "", 20.0),
        ("max_distance = 7.5", String::new(), "expire 0.75", 7.5),
        (
            "lifetime = 0.5\nburst_radius = 3",
            ball(8, "") + &ball(10, ""),
            "expire 0.50, burst 0.50",
            5.0,
        ),
        ("pierce = 1", ball(6, "body = 'b'") + &ball(7, "body = 'b'"), "hit 0.50", 20.0),
        // The target turns back at 1 s from x = 16, and 10t = 15 − 10(t − 1) at 1.25 s.
        (
            "",
            ball(6, "waypoints = { points = [[16, 0]], speed = 10, repeat = 'back_and_forth' }"),
            "hit 1.25",
            12.5,
        ),
        ("", format!("{tiles} = '''\n  #...\n  ..#.\n'''"), "hit 0.80", 8.0),
        ("", format!("{tiles} = ['#...', '...#']"), "hit 1.00", 10.0),
    ] {
        let run = with_shot(kind, &rest);
        assert_eq!(events(&run), wanted, "{kind}\n{rest}");
        assert_near(run.shot("a").unwrap().position, [x, 0.0, 0.0]);
    }
}

#[test]
fn friction_is_scaled_by_the_surface() {
    // A dead bounce takes 10 m/s along the normal, so friction takes 0.1 × 3 × 10 m/s across it.
    let shot = "[[shot]]\nname = 'a'\nkind = 'k'\nposition = [0, 0]\nvelocity = [10, 5]";
    let kind = "bounce = { restitution = 0, friction = 0.1 }";
    let run = finished(parse(&flat("", kind, &format!("{shot}\n{WALL}\nfriction_scale = 3"))));
    assert_near(run.shot("a").unwrap().velocity, [0.0, 2.0, 0.0]);
}

#[test]
fn curves_and_time_scales_shape_the_path() {
    let radius = 10.0 / std::f64::consts::FRAC_PI_4;
    for (kind, [x, y]) in [
        ("time_scale = 0.25", [5.0, 0.0]),
        // The area under the curve is 1/2.
        ("speed_curve = [[0, 1], [1, 0]]", [5.0, 0.0]),
        ("turn_curve_deg = 45", [radius, radius]),
        ("wave = { amplitude = 3, frequency = 0.125 }", [20.0, 3.0]),
    ] {
        assert_near(with_shot(kind, "").shot("a").unwrap().position, [x, y, 0.0]);
    }
}

#[test]
fn bounds_end_a_shot() {
    let emitter = "[[emitter]]\nkind = 'k'\nposition = [0, 0]";
    let run = finished(parse(&flat("bounds = [[-1, -1], [4, 1]]", "", emitter)));
    assert_eq!(events(&run), "exit 0.40");
}

#[test]
fn emitters_put_their_shots_where_their_keys_say() {
    let host = "[[target]]\nname = 'host'\nposition = [0, 7]\nvelocity = [0, 1]\nlayers = []";
    let origin = "position = [0, 0]";
    let spiral = "pattern = 'spiral'\ntwist_deg = 90\nrate = 2\nvolleys = 2";
    for (keys, wanted) in [
        (format!("{origin}\ncount = 4"), vec![[20, 0], [0, 20], [-20, 0], [0, -20]]),
        (format!("{origin}\npattern = 'sphere'\ncount = 2"), vec![[20, 0], [-20, 0]]),
        (
            format!("{origin}\npattern = 'fan'\ncount = 3\nangle_deg = 180"),
            vec![[0, -20], [20, 0], [0, 20]],
        ),
        (
            format!("{origin}\npattern = 'cone'\ncount = 2\nangle_deg = 180"),
            vec![[0, -20], [0, 20]],
        ),
        (format!("{origin}\n{spiral}"), vec![[20, 0], [0, 15]]),
        (format!("{origin}\nat = 1\ndirection = [0, -1]\nspeed = 3\noffset = 2"), vec![[0, -5]]),
        // Volleys at 0, 0.1, 1.2 and 1.3 s.
        (
            format!("{origin}\nrate = 10\nburst = {{ volleys = 2, pause = 1 }}"),
            vec![[20, 0], [19, 0], [8, 0], [7, 0]],
        ),
        (format!("{origin}\npoint_at = 'host'"), vec![[0, 20]]),
        ("ride = 'host'\nat = 1\ninherit_velocity = 1".into(), vec![[10, 9]]),
    ] {
        let run =
            finished(parse(&flat("", "", &format!("{host}\n[[emitter]]\nkind = 'k'\n{keys}"))));
        let (world, kind) = (run.world(), run.scene().kinds().next().unwrap().0);
        assert_eq!(run.fired_shots(), wanted.len() as u64, "{keys}");
        for (id, [x, y]) in world.shots(kind).unwrap().zip(wanted) {
            assert_near(world.shot(id).unwrap().position, [x.into(), y.into(), 0.0]);
        }
    }
}

#[test]
fn spread_stays_within_its_keys_and_fills_them() {
    let keys = "position = [0, 0]\nrate = 500\nspread_deg = 10\nspeed_spread = 2";
    let run = finished(parse(&flat("", "", &format!("[[emitter]]\nkind = 'k'\n{keys}"))));
    let ids = run.world().shots(run.scene().kinds().next().unwrap().0).unwrap();
    let [angle, speed] = ids.fold([0.0_f64; 2], |[angle, speed], id| {
        let velocity = run.world().shot(id).unwrap().velocity;
        [angle.max(velocity.y.atan2(velocity.x).abs()), speed.max((velocity.length() - 10.0).abs())]
    });
    assert!((9.5..10.001).contains(&angle.to_degrees()) && (1.9..2.001).contains(&speed));
}

#[test]
fn a_shot_releases_a_kind_that_comes_later_in_the_file() {
    let kind = "lifetime = 1\nrelease = [{ on = ['hit', 'expire'], kind = 'spark', count = 6 }]";
    let run = with_shot(kind, "[kind.spark]");
    let tallies = run.tallies().map(|(name, tally)| (name, tally.flying, tally.ended));
    assert_eq!(tallies.collect::<Vec<_>>(), [("k", 0, 1), ("spark", 6, 0)]);
}

#[test]
fn a_chain_reaction_stops_at_the_capacity_and_says_so() {
    let release =
        |kind: &str| format!("release = [{{ on = 'expire', kind = '{kind}', count = 1000 }}]");
    let other = format!("[kind.other]\nlifetime = 0.9\n{}", release("k"));
    let run = with_shot(&format!("lifetime = 0.9\n{}", release("other")), &other);
    // The generations would be 1, 1,000 and 1,000,000.
    assert_eq!((run.world().shot_count(), run.refused_shots()), (50_000, 950_000));
    assert_eq!(run.warnings()[0].help(), Some("raise `world.max_shots`"));
}

#[test]
fn actions_do_what_a_game_would_and_predictions_follow_them() {
    let near = "region = { center = [11, 0], radius = 2 }";
    let far = "region = { shape = 'box', center = [30, 0], size = [4, 4] }";
    let ball = "[[target]]\nname = 't'\nposition = [10, 9]\nradius = 1\n";
    let tiles = "[[obstacle]]\nname = 'g'\nshape = 'tiles'\ntile_size = 2\nposition = [13, -1]\ntiles = '#.#'\n";
    let crossing = "target = 't'\nposition = [10, -9]";
    for (setting, keys, phase, x, caught) in [
        ("", format!("type = 'count'\n{near}"), Phase::Flying, 20.0, Some(1)),
        ("", format!("type = 'end'\n{near}\nlayers = 'mine'"), Phase::Ended, 10.0, Some(1)),
        ("", format!("type = 'end'\n{far}"), Phase::Flying, 20.0, Some(0)),
        ("", "type = 'end'\nlayers = 'default'".into(), Phase::Flying, 20.0, Some(0)),
        ("", format!("type = 'reflect'\n{near}"), Phase::Flying, 0.0, Some(1)),
        ("", "type = 'change'\nvelocity = [3, 0]".into(), Phase::Flying, 13.0, Some(1)),
        (
            "[kind.glue]\non_contact = 'stick'\n[[target]]\nposition = [16, 0]\nradius = 1\n",
            "type = 'change'\nkind = 'glue'".into(),
            Phase::Stuck,
            15.0,
            Some(1),
        ),
        ("", "type = 'time_scale'\nkind = 'k'\ntime_scale = 0.5".into(), Phase::Flying, 15.0, None),
        (
            tiles,
            "type = 'set_tile'\nobstacle = 'g'\ntile = [0, 0]\nsolid = false".into(),
            Phase::Ended,
            17.0,
            None,
        ),
        // The target comes within 1 m of y = 0 after 8/18 of the tick.
        (ball, format!("type = 'move'\n{crossing}"), Phase::Ended, 10.0 + 8.0 / 108.0, None),
        (ball, format!("type = 'teleport'\n{crossing}"), Phase::Flying, 20.0, None),
    ] {
        let run = with_shot("layers = 'mine'", &(setting.to_owned() + &action(1.0, &keys)));
        let shot = run.shot("a").unwrap();
        assert_eq!((shot.phase, run.actions().next().unwrap().shots), (phase, caught), "{keys}");
        assert_near(shot.position, [x, 0.0, 0.0]);
        assert_eq!(run.fired_shots(), 1);
        assert_eq!(run.scene().predict("a").unwrap().shot(), shot, "{keys}");
    }
}

#[test]
fn faults_in_these_keys_are_named() {
    let emitter = "[[emitter]]\nkind = 'k'\nposition = [0, 0]";
    let grid = "[[obstacle]]\nname = 'g'\nshape = 'tiles'\ntile_size = 1\ntiles";
    let clear = action(1.0, "type = 'set_tile'\nobstacle = 'g'\ntile = [2, 0]\nsolid = false");
    for (text, wanted) in [
        ("on_contact = 'bounce'".into(), "`kind.k.on_contact` cannot bounce"),
        ("on_contact = { walls = 'end' }".into(), "`kind.k.on_contact.walls` is for a layer"),
        ("speed_curve = [[1, 1], [0, 1]]".into(), "`kind.k.speed_curve` must list"),
        ("release = [{ on = 'hit', kind = 'x' }]".into(), "`kind.k.release[0].kind` is `x`"),
        (format!("{emitter}\ncount = 0"), "`emitter[0].count` must"),
        (format!("{emitter}\nvolleys = 2"), "`rate` must be set"),
        (format!("{emitter}\npattern = 'fan'\nangle_deg = 400"), "must be from 0 to 360"),
        (format!("{grid} = ['##', '#']"), "has 1 tiles in row 1, but 2"),
        (format!("{grid} = '#é'"), "has `é` in row 0"),
        (format!("{grid} = '##'\n{clear}"), "`action[0].tile` is [2, 0], outside"),
        (format!("{grid} = '###'\nremove_at = 1\n{clear}"), "has been removed by then"),
        (
            action(0.0, "type = 'end'\nregion = { center = [0, 0], radius = -1 }"),
            "`action[0].region.radius`",
        ),
    ] {
        let problem = Scene::parse("test.toml", &flat("", "", &text)).unwrap_err();
        assert!(problem.message().contains(wanted), "{problem}");
    }
}

#[test]
fn every_grenade_goes_off_at_its_fuse_inside_the_yard() {
    let run = finished(Scene::open("grenades").unwrap());
    let named = run.events().filter(|it| it.shot.is_some() && it.event.ended());
    let ends: Vec<_> = named.map(|it| it.event).collect();
    assert_eq!(ends.len(), 5);
    for (event, time) in ends.iter().zip([3.4, 4.0, 4.5, 5.0, 6.0]) {
        let at = event.position();
        assert!(event.event_type() == EventType::Expire && (event.time() - time).abs() < 1e-4);
        assert!(at.x.abs() < 20.0 && at.y > 0.0 && at.z.abs() < 10.0, "{at}");
    }
}

#[test]
fn the_barrage_fills_up_and_its_walls_hold() {
    let mut run = Run::new(Scene::open("barrage").unwrap());
    while run.world().shot_count() < 100_000 {
        assert!(run.step_up_to(1) > 0, "the run ended first");
    }
    let count = |wanted| run.event_counts().find(|it| it.0 == wanted).map(|it| it.1);
    assert!(count(EventType::Sense).is_some() && count(EventType::Exit).is_none());
}

#[test]
fn the_firefight_stays_indoors_and_both_squads_are_hit() {
    let run = finished(Scene::open("firefight").unwrap());
    let events: Vec<_> = run.events().map(|it| it.event).collect();
    let indoors = events.iter().filter(|event| {
        let at = event.position();
        event.event_type() == EventType::Hit && at.x.abs() < 20.01 && at.z.abs() < 11.01
    });
    // A few wide shots clear the walls, as there is no roof.
    assert!(indoors.count() * 100 > events.len() * 95);
    for side in [-1.0, 1.0] {
        assert!(events.iter().any(|it| it.target().is_some() && it.position().x * side > 10.0));
    }
}

#[test]
fn the_million_fits_the_world() {
    let mut run = Run::new(Scene::open("million").unwrap());
    run.step();
    assert_eq!((run.world().shot_count(), run.refused_shots()), (1_000_000, 0));
}
