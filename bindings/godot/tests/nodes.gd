extends "stage.gd"

const SCRIPT := """<bulletml><action label="top"><repeat><times>12</times><action>
<fire><direction type="sequence">30</direction><bullet/></fire>
</action></repeat></action></bulletml>"""


func test_a_launcher_spares_its_body_and_its_arc_ends_at_the_hit() -> void:
	var launcher := member("QuarrelLauncher", 0, 0, box("CharacterBody", 0, 0, 1, 1))
	var wall := box("StaticBody", 6, 0, 1, 8)
	var arc := member("QuarrelArc", 0, 0, launcher)
	launcher.kind = QuarrelKind.new()
	launcher.speed = 11 * unit
	launcher.cooldown = 5
	await frames(3)
	same([launcher.fire() != 0, launcher.fire() != 0], [true, false])
	await frames(40)
	struck([wall])
	# Half a second of flight, and ½ × 9.8 × 0.5² m of fall.
	near(hits[0].position, at(5.5, -1.225))
	near(arc.get_points()[-1], hits[0].position, 1e-5)


func test_a_launcher_spares_any_body_and_the_areas_that_it_bears() -> void:
	var walls := []
	for type: String in ["StaticBody", "AnimatableBody", "CharacterBody"]:
		var height := 10.0 * walls.size()
		var shooter := box(type, 0, height, 1, 1)
		box("Area", 0, height, 3, 3).reparent(shooter)
		var launcher := member("QuarrelLauncher", 0, 0, shooter)
		launcher.kind = bullet()
		launcher.speed = 30 * unit
		walls.append(box("Area", 6, height, 1, 1))
		await frames(3)
		launcher.fire()
		await frames(15)
	struck(walls)


func test_a_missile_homes_on_a_target_that_moves() -> void:
	var target := member("QuarrelTarget", 10, 5)
	target.radius = 0.3 * unit
	var missile := bullet()
	missile.homing = true
	await frames(1)
	world.fire(missile, at(0, 0), at(15, 0), {"goal": target})
	for step in 90:
		target.position += at(0, -0.03)
		await frames(1)
	struck([target])
	same(world.find_targets(at(0, 0))[0].collider, target)


func test_an_emitter_fires_its_volleys_and_finishes() -> void:
	var emitter := member("QuarrelEmitter", 0, 0)
	var finishes := []
	emitter.finished.connect(finishes.append.bind(true))
	emitter.kind = bullet()
	emitter.count = 8
	emitter.rate = 10
	emitter.volleys = 3
	await frames(40)
	same([world.get_shot_count(), emitter.emitting, finishes], [24, false, [true]])
	emitter.emitting = true
	await frames(2)
	emitter.free()
	await frames(40)
	same(world.get_shot_count(), 32)


func test_an_emitter_points_at_a_target() -> void:
	var target := member("QuarrelTarget", -3, 4)
	var emitter := member("QuarrelEmitter", 0, 0)
	emitter.kind = bullet()
	emitter.speed = 10 * unit
	emitter.point_at = target.get_path()
	await frames(35)
	struck([target])


func test_an_emitter_plays_bulletml() -> void:
	var emitter := member("QuarrelEmitter", 0, 0)
	emitter.kind = bullet()
	emitter.bulletml = SCRIPT
	await frames(5)
	same(world.get_shot_count(), 12)


func test_a_field_pulls_until_it_is_freed() -> void:
	var field := member("QuarrelField", 0, 0)
	field.field_type = 2
	field.acceleration = at(4, 0)
	var shot: int = world.fire(bullet(), at(0, 0), at(0, 0))
	await frames(60)
	field.free()
	await frames(30)
	near(world.get_shot(shot).velocity, at(4, 0))


func test_each_shot_is_an_instance_of_a_multimesh() -> void:
	var kind := bullet()
	kind.trail_time = 0.1
	world.fire_many(kind, [at(0, 0), at(0, 1), at(0, 2)], [at(1, 0), at(1, 0), at(1, 0)])
	await frames(3)
	expect_three_rows(8 if flat else 12)
	kind.color = Color.RED
	await frames(3)
	expect_three_rows(16 if flat else 20)


func expect_three_rows(stride: int) -> void:
	same(world.get_child_count(true), 2)
	for child in world.get_children(true):
		var floats: PackedFloat32Array = child.multimesh.buffer
		same(child.multimesh.visible_instance_count, 3)
		same(floats[2 * stride + 7], at(0, 2).y)
