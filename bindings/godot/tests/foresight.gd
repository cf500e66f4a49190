extends "stage.gd"


func test_a_preview_equals_the_flight() -> void:
	box("StaticBody", 0, -0.5, 40, 1)
	box("StaticBody", 6, 2, 1, 4)
	var ball := QuarrelKind.new()
	ball.radius = 0.1 * unit
	ball.drag_coefficient = 0.4
	ball.bounce = true
	ball.bounce_restitution = 0.7
	await frames(2)
	var preview: QuarrelPrediction = world.predict(ball, at(0, 1), at(8, 3), 2.0)
	var flown := []
	world.events.connect(flown.append_array)
	var shot: int = world.fire(ball, at(0, 1), at(8, 3))
	await frames(120)
	var facts := func(it: QuarrelEvent) -> Array: return [it.type, it.position, it.collider]
	same(flown.size() >= 2, true)
	same(flown.map(facts), preview.events.map(facts))
	same(world.get_shot(shot).position, preview.points[-1])


func test_a_thrown_rigid_body_lands_where_aim_said() -> void:
	for mode: int in [RigidBody3D.DAMP_MODE_COMBINE, RigidBody3D.DAMP_MODE_REPLACE]:
		var crate := box("RigidBody", 0, 0, 0.2, 0.2)
		crate.linear_damp = 0.05
		crate.linear_damp_mode = mode
		crate.gravity_scale = 0.8
		await frames(3)
		var throw: QuarrelSolution = world.aim_body(crate, at(60, 2), {"speed": 30 * unit})
		crate.linear_velocity = throw.velocity
		var ticks := throw.time * 60
		await frames(int(ticks))
		var before: Variant = crate.position
		await frames(1)
		near(before.lerp(crate.position, ticks - int(ticks)), at(60, 2), 0.01)
		crate.free()


func test_aim_leads_a_moving_body() -> void:
	var runner := box("RigidBody", 20, 0, 0.4, 0.4)
	runner.gravity_scale = 0
	runner.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
	runner.linear_velocity = at(0, 3)
	await frames(4)
	var arrow := QuarrelKind.new()
	world.fire_solution(world.aim(arrow, at(0, 0), runner, {"speed": 25 * unit}))
	await frames(70)
	struck([runner])


func test_aim_lobs_over_a_wall() -> void:
	box("StaticBody", 10, 0, 1, 8)
	await frames(2)
	var lob: QuarrelSolution = world.aim(QuarrelKind.new(), at(0, 0), at(20, 0), {"speed": 20 * unit})
	# The range is v² sin 2θ ÷ g.
	same(absf(lob.elevation - (PI - asin(20 * 9.8 / 400)) / 2) < 1e-3, true)
	same(lob.blocked, false)
	same(world.aim(QuarrelKind.new(), at(0, 0), at(50, 0), {"speed": 20 * unit}), null)


func test_the_formulas_answer_in_the_space_that_asks() -> void:
	# |(10 − 5t, 10)| = 5t at t = 2.
	near(QuarrelFormulas.lead(at(10, 10), at(-5, 0), 5 * unit).velocity, at(0, 5))
	near(QuarrelFormulas.launch_for_time(at(6, 0), 2, at(0, -10)).velocity, at(3, 10))
	same(QuarrelFormulas.launches_at_speed(at(50, 0), 10 * unit, at(0, -10)), null)
