extends "stage.gd"


func test_a_shot_stops_one_radius_short_of_a_thin_wall() -> void:
	var wall := box("StaticBody", 10, 0, 0.02, 4)
	await frames(2)
	for radius: float in [0.0, 0.01, 0.25]:
		for speed: float in [30.0, 900.0]:
			hits.clear()
			world.fire(bullet(radius), at(0, 0), at(speed, 0))
			await frames(25)
			struck([wall])
			near(hits[0].position, at(9.99 - radius, 0))
			near(hits[0].normal * unit, at(-1, 0), 0.02)


func test_a_shot_falls_by_the_gravity_of_the_project() -> void:
	box("StaticBody", 0, -5.4, 40, 1)
	await frames(2)
	world.fire(QuarrelKind.new(), at(0, 0), at(7, 0))
	await frames(70)
	# 4.9 m is ½ × 9.8 m/s² × (1 s)².
	near(hits[0].position, at(7, -4.9))


func test_layers_choose_what_is_hit() -> void:
	box("StaticBody", 2, 0, 1, 4)
	var area := box("Area", 5, 0, 1, 4)
	area.collision_layer = 4
	var kind := bullet()
	kind.hits = 4
	await frames(2)
	world.fire(kind, at(0, 0), at(30, 0))
	await frames(15)
	struck([area])


func test_a_body_that_steps_on_to_a_shot_is_hit() -> void:
	var runner := box("CharacterBody", -3, 0, 0.6, 2)
	for radius: float in [0.0, 0.05]:
		world.fire(bullet(radius), at(0, 0), at(0, 0.1))
		world.fire(bullet(radius), at(1, 0), at(0, 0))
	for step in 20:
		runner.position += at(0.35, 0)
		await frames(1)
	struck([runner, runner, runner, runner])


func test_a_shot_that_starts_against_a_wall_hits_it() -> void:
	var wall := box("StaticBody", 0.54, 0, 1, 4)
	await frames(2)
	world.fire(bullet(0.1), at(0, 0), at(100, 0))
	await frames(3)
	struck([wall])


func test_a_piercing_shot_hits_each_once() -> void:
	var crowd := [box("Area", 2, 0, 1, 2), box("Area", 4, 0, 1, 2), box("Area", 6, 0, 1, 2)]
	var kind := bullet()
	kind.pierce = 1
	await frames(2)
	world.fire(kind, at(0, 0), at(20, 0))
	await frames(30)
	struck(crowd.slice(0, 2))


func test_a_ball_rests_on_a_floor_and_falls_when_that_is_freed() -> void:
	var ground := box("StaticBody", 0, -0.5, 40, 1)
	var ball := QuarrelKind.new()
	ball.radius = 0.1 * unit
	ball.bounce = true
	ball.bounce_friction = 0.5
	await frames(2)
	var shot: int = world.fire(ball, at(0, 1), at(2, 0))
	await frames(240)
	var state: Dictionary = world.get_shot(shot)
	same(state.resting, true)
	near(state.position, at(state.position.x / unit, 0.1))
	ground.free()
	await frames(30)
	same(world.get_shot(shot).position.dot(at(0, 1)) < 0, true)


func test_a_ball_rides_a_rising_lift() -> void:
	var lift := box("AnimatableBody", 0, -0.5, 4, 1)
	var ball := QuarrelKind.new()
	ball.radius = 0.1 * unit
	ball.bounce = true
	ball.bounce_restitution = 0.0
	await frames(2)
	var shot: int = world.fire(ball, at(0, 0.2), at(0, 0))
	for step in 120:
		lift.position = at(0, -0.5 + step / 60.0)
		await frames(1)
	near(world.get_shot(shot).position, at(0, 2.1), 0.08)


func test_a_level_of_tiles_or_of_triangles_is_hit() -> void:
	var level: Node = tile_map() if flat else triangle()
	await frames(3)
	world.fire(bullet(), at(0, -0.5), at(30, 0))
	await frames(15)
	struck([level])
	near(hits[0].position, at(2.9, -0.5))


func test_each_shape_is_where_godot_has_it() -> void:
	var names := ["Circle", "Capsule", "Rectangle", "Segment", "WorldBoundary"]
	if not flat:
		names = ["Sphere", "Capsule", "Box", "Cylinder", "WorldBoundary", "HeightMap"]
	for shape: String in names:
		var resource: Resource = make(shape + "Shape")
		if shape == "HeightMap":
			resource.map_data = PackedFloat32Array([0, 0.3, 0.1, -0.4])
		var node := body("StaticBody", 0, 0, resource)
		node.rotation = 0.3 if flat else Vector3(0.1, 0.2, 0.3)
		node.scale *= 2
		await frames(2)
		var ends := [at(-0.03, 5), at(-0.03, -5)]
		var ray: Variant = PhysicsRayQueryParameters2D if flat else PhysicsRayQueryParameters3D
		var space: Variant = node.get_world_2d() if flat else node.get_world_3d()
		var godots: Dictionary = space.direct_space_state.intersect_ray(ray.create(ends[0], ends[1]))
		near(world.cast(ends[0], ends[1]).position, godots.position, 0.01)
		node.free()


func test_edits_to_a_shape_are_followed() -> void:
	var wall := box("StaticBody", 5, 0, 2, 2)
	await frames(2)
	near(world.cast(at(0, 0), at(9, 0)).position, at(4, 0))
	wall.get_child(0).shape.size *= 2
	await frames(2)
	near(world.cast(at(0, 0), at(9, 0)).position, at(3, 0))
	wall.get_child(0).disabled = true
	await frames(2)
	same(world.cast(at(0, 0), at(9, 0)), {})


func triangle() -> Node:
	var shape := ConcavePolygonShape3D.new()
	shape.backface_collision = true
	shape.set_faces([Vector3(0, -5, -5), Vector3(0, 5, 0), Vector3(0, -5, 5)])
	return body("StaticBody", 3, 0, shape)
