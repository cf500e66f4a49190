extends "stage.gd"


func test_a_bad_property_is_refused_and_the_old_one_stays() -> void:
	var kind := bullet(0.5)
	kind.radius = -1.0
	refused("`radius`")
	kind.radius = "wide"
	refused("must be a number")
	kind.bounce_restitution = NAN
	refused("`bounce_restitution`")
	same(kind.radius, 0.5 * unit)


func test_a_bad_call_is_refused() -> void:
	same(world.fire(null, at(0, 0), at(1, 0)), 0)
	refused("`kind`")
	same(world.fire(bullet(), at(NAN, 0), at(1, 0)), 0)
	refused("position")
	same(world.fire(bullet(), at(0, 0), at(1, 0), {"spinn": 1}), 0)
	refused("`spinn`")
	same(world.remove_shot(12345), false)
	world.change_shot(12345, {})
	refused("shot")
	same(world.aim_body(self, at(1, 0), {}), null)
	refused("RigidBody")
	same(world.load(world.save().slice(0, 40)), false)
	refused("Quarrel")
	same(world.get_shot_count(), 0)


func test_a_freed_node_is_refused() -> void:
	var gone := box("Area", 0, 0, 1, 1)
	var options := {"shooter": gone}
	gone.free()
	same(world.fire(bullet(), at(0, 0), at(1, 0), options), 0)
	refused("`shooter`")


func test_a_fault_that_lasts_is_logged_once() -> void:
	var emitter := member("QuarrelEmitter", 0, 0)
	emitter.kind = bullet()
	emitter.bulletml = "<bulletml><wrong/></bulletml>"
	await frames(5)
	refused("wrong")
