extends "stage.gd"


func test_pause_and_time_scale_are_obeyed() -> void:
	var shot: int = world.fire(bullet(), at(0, 0), at(6, 0))
	get_tree().paused = true
	await frames(10)
	get_tree().paused = false
	near(world.get_shot(shot).position, at(0, 0))
	for scale: float in [0.0, 0.25, 3.0]:
		Engine.time_scale = scale
		await frames(2)
		var before: Variant = world.get_shot(shot).position
		await frames(20)
		near(world.get_shot(shot).position - before, at(2 * scale, 0))
	Engine.time_scale = 1


func test_a_kind_changes_while_its_shots_fly() -> void:
	box("StaticBody", 10.5, 0, 1, 4)
	var kind := bullet()
	world.fire(kind, at(0, 0), at(20, 0))
	await frames(5)
	kind.radius = unit
	await frames(30)
	near(hits[0].position, at(9, 0))


func test_a_handler_may_free_what_was_hit_and_fire_again() -> void:
	box("Area", 3, 0, 1, 4)
	var wall := box("StaticBody", 6, 0, 1, 4)
	world.hit.connect(
		func(event: QuarrelEvent) -> void:
			if event.collider is Area2D or event.collider is Area3D:
				event.collider.free()
				world.fire(event.kind, event.position, event.velocity)
	)
	await frames(2)
	var kind := bullet()
	world.fire(kind, at(0, 0), at(30, 0))
	world.fire(kind, at(0, 1), at(30, 0))
	await frames(20)
	struck([null, null, wall])


func test_a_world_outlives_a_change_of_scene() -> void:
	var level := box("StaticBody", 5, 0, 1, 4)
	level.get_child(0).owner = level
	var packed := PackedScene.new()
	packed.pack(level)
	level.free()
	for visit in 2:
		get_tree().change_scene_to_packed(packed)
		await frames(3)
		hits.clear()
		world.fire(bullet(), at(0, 0), at(60, 0))
		await frames(8)
		struck([get_tree().current_scene])
	get_tree().unload_current_scene()
	await frames(2)
	same(world.cast(at(0, 0), at(9, 0)), {})
