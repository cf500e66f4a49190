//! Cameras, against the pinhole's similar triangles.

use std::f64::consts::FRAC_PI_2;

use quarrel::glam::{DVec3, Vec2, dvec3};
use quarrel_draw::Camera;

use crate::frames::run;

const SIZE: [u32; 2] = [400, 200];

/// Ten metres up the z axis, with a right angle from bottom to top.
fn pinhole() -> Camera {
    Camera::perspective(DVec3::Z * 10.0, DVec3::ZERO, DVec3::Y, FRAC_PI_2)
}

#[track_caller]
fn assert_shows(camera: &Camera, point: DVec3, pixel: [f32; 2]) {
    let found = camera.project(point, SIZE).unwrap();
    assert!(Vec2::from(found).distance(pixel.into()) < 0.01, "{found:?} is not {pixel:?}");
}

#[test]
fn perspective_divides_by_depth() {
    // 100 pixels stand for an offset as great as the depth.
    assert_shows(&pinhole(), dvec3(5.0, 2.0, 0.0), [250.0, 80.0]);
    assert_shows(&pinhole(), dvec3(5.0, 2.0, -10.0), [225.0, 90.0]);
    assert_eq!(pinhole().project(DVec3::Z * 11.0, SIZE), None);
}

#[test]
fn a_flat_camera_fits_its_rectangle_with_y_up_or_down() {
    for (y_down, row) in [(false, 0.0), (true, 200.0)] {
        let camera = Camera::flat(dvec3(5.0, 5.0, 0.0), [10.0, 10.0], y_down);
        assert_shows(&camera, dvec3(10.0, 10.0, 0.0), [300.0, row]);
    }
    assert_shows(&Camera::flat(DVec3::ZERO, [80.0, 10.0], false), DVec3::X * 40.0, [400.0, 100.0]);
}

#[test]
fn orbit_zoom_and_pan_move_the_eye_as_they_say() {
    let mut camera = pinhole();
    camera.orbit(FRAC_PI_2, 30f64.to_radians());
    camera.zoom(2.0);
    assert!(camera.eye().distance(dvec3(300f64.sqrt(), 10.0, 0.0)) < 1e-9);
    camera.pan([30.0, -20.0], SIZE);
    assert_shows(&camera, DVec3::ZERO, [230.0, 80.0]);
}

#[test]
fn a_narrow_picture_keeps_the_width_of_a_wide_one() {
    // A picture of 4 by 1 reaches 40 to each side.
    assert_shows(&pinhole().at_least_as_wide_as(4.0), dvec3(40.0, 10.0, 0.0), [400.0, 50.0]);
    assert_shows(&pinhole().at_least_as_wide_as(1.0), dvec3(20.0, 10.0, 0.0), [400.0, 0.0]);
}

#[test]
fn including_a_point_keeps_the_other_side_in_view() {
    // The middle half of each picture reaches 10 to each side.
    for mut camera in [pinhole(), Camera::flat(DVec3::ZERO, [40.0, 20.0], false)] {
        camera.include(DVec3::X * 9.0, 0.5, SIZE);
        assert_shows(&camera, DVec3::X * 10.0, [300.0, 100.0]);
        camera.include(DVec3::X * 70.0, 0.5, SIZE);
        assert_shows(&camera, DVec3::X * 70.0, [300.0, 100.0]);
        assert_shows(&camera, DVec3::X * -10.0, [100.0, 100.0]);
    }
}

#[test]
fn what_a_pixel_picks_shows_at_that_pixel() {
    let mut seed = 7u64;
    let mut random = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 40) as f64 / f64::from(1 << 24)
    };
    for round in 0..500 {
        let focus = dvec3(random(), random(), 0.0) * 1e6;
        let mut camera = match round % 3 {
            0 => Camera::perspective(focus + DVec3::Z, focus, DVec3::Y, 0.2 + random()),
            side => Camera::flat(focus, [1.0 + random(), 1.0], side == 1),
        };
        camera.orbit(7.0 * random(), 4.0 * random() - 2.0);
        camera.zoom(0.5 + 100.0 * random());
        let pixel = [400.0 * random() as f32, 200.0 * random() as f32];
        assert_shows(
            &camera,
            camera.pick(pixel, SIZE, focus, camera.eye() - focus).unwrap(),
            pixel,
        );
    }
    assert_eq!(pinhole().pick([200.0, 50.0], SIZE, DVec3::NEG_Y, DVec3::Y), None);
}

#[test]
fn nonsense_leaves_a_camera_that_works() {
    let mut camera = Camera::perspective(DVec3::NAN, DVec3::NAN, DVec3::ZERO, f64::NAN);
    camera.orbit(f64::NAN, 0.0);
    camera.zoom(f64::INFINITY);
    camera.pan([f32::NAN; 2], [0, 0]);
    camera.follow(DVec3::NAN, f64::NAN);
    assert_shows(&camera, DVec3::ZERO, [200.0, 100.0]);
}

#[test]
fn a_framed_camera_sees_the_whole_flight() {
    for dimensions in [2, 3] {
        let camera = Camera::of(&run(&format!(
            "[world]\ndimensions = {dimensions}\nduration = 4\ngravity = [0, -10]\n[kind.k]\n\
             [[shot]]\nkind = 'k'\nposition = [1000, 0]\nvelocity = [10, 20]"
        )));
        let pixels = [[1000.0, 0.0], [1020.0, 20.0], [1040.0, 0.0]]
            .map(|[x, y]| Vec2::from(camera.project(dvec3(x, y, 0.0), SIZE).unwrap()));
        assert!(pixels.iter().all(|it| it.min_element() > 0.0 && it.x < 400.0 && it.y < 200.0));
        assert!(pixels[2].x - pixels[0].x > 150.0, "{pixels:?}");
    }
}

#[test]
fn a_following_camera_moves_as_its_subject_does() {
    let mut run = run("[[target]]\nname = 't'\nposition = [1, 2, 3]\nvelocity = [4, 0, 0]\n\
                       [camera]\nposition = [0, 0, 9]\nfocus = [0, 0, 0]\nfollow = 't'");
    let mut camera = Camera::of(&run);
    run.finish();
    camera.advance(&run, 60.0);
    assert!(camera.eye().distance(dvec3(40.0, 0.0, 9.0)) < 1e-6);
}
