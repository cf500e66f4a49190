extends "stage.gd"


func test_a_rollback_and_a_load_replay_to_the_same_hash() -> void:
	box("StaticBody", 0, -2, 40, 1)
	var target := member("QuarrelTarget", 6, 0)
	var emitter := member("QuarrelEmitter", 0, 0)
	emitter.kind = QuarrelKind.new()
	emitter.kind.bounce = true
	emitter.rate = 20
	emitter.spread = 0.3
	await frames(10)
	var snapshot: QuarrelSnapshot = world.snapshot()
	var bytes: PackedByteArray = world.save()
	world.step(60)
	var first: String = world.get_hash()
	world.fire(bullet(), at(0, 0), at(1, 0))
	world.restore(snapshot)
	world.step(60)
	same(world.get_hash(), first)
	var count: int = world.get_shot_count()
	world.reset()
	same(world.load(bytes), true)
	world.step(60)
	same([world.get_shot_count(), world.find_targets(at(0, 0))[0].collider], [count, target])
	same(world.get_hash(), first)


func test_a_kind_is_saved_with_only_what_was_set() -> void:
	var kind := QuarrelKind.new()
	kind.mass = 3.0
	kind.bounce = true
	kind.bounce_friction = 0.25
	ResourceSaver.save(kind, "res://saved.tres")
	var again: QuarrelKind = ResourceLoader.load("res://saved.tres", "", 0)
	same([again.mass, again.bounce, again.bounce_friction, again.lifetime], [3.0, true, 0.25, null])
	same(FileAccess.get_file_as_string("res://saved.tres").count(" = "), 3)
