extends "stage.gd"

var told: Array = []


func listen() -> void:
	world.events.connect(told.append_array)
	await frames(2)


func types() -> Array:
	return told.map(func(event: QuarrelEvent) -> String: return event.type)


func test_a_shot_goes_through_wood_and_not_steel() -> void:
	box("StaticBody", 5.1, 0, 0.2, 4)
	var steel := box("StaticBody", 6.1, 0, 0.2, 4)
	steel.set_meta("quarrel_material", {"resistance": 2.0})
	await listen()
	for radius: float in [0.0, 0.02]:
		var kind := bullet(radius)
		kind.penetration = 0.5 * unit
		told.clear()
		world.fire(kind, at(0, 0), at(100, 0))
		await frames(8)
		same(types(), ["enter", "leave", "hit"])
		same(told[-1].collider, steel)
		near(told[-1].velocity, at(100 * sqrt(0.3 / 0.5), 0), 0.5)
		near(at(told[-1].distance / unit, 0), at(6 - radius, 0))


func test_a_mistake_in_a_material_is_named_and_the_wall_still_stands() -> void:
	var wall := box("StaticBody", 1, 0, 0.2, 4)
	wall.set_meta("quarrel_material", {"resistance": -1.0})
	await frames(2)
	world.fire(bullet(), at(0, 0), at(100, 0))
	await frames(3)
	struck([wall])
	same([hits[0].distance, hits[0].owner, hits[0].triangle], [null, null, -1])
	refused("`resistance`")


func test_a_mine_tells_whose_it_is_and_how_near() -> void:
	var layer := member("QuarrelTarget", -9, 0)
	var victim := member("QuarrelTarget", 2, 0)
	victim.radius = 0.5 * unit
	var mine := bullet(0)
	mine.trigger_radius = 2 * unit
	mine.burst_radius = 3 * unit
	await frames(2)
	world.fire(mine, at(0, 0), at(0, 0), {"shooter": layer})
	await frames(3)
	struck([victim])
	same([hits[0].owner, hits[0].exposure], [layer, 1.0])
	near(at(hits[0].caught_distance / unit, 0), at(1.5, 0))


func test_a_shot_that_is_shot_down_names_the_other() -> void:
	var rocket := bullet(0.3)
	rocket.layers = 2
	var flak := bullet(0)
	flak.intercepts = 2
	await listen()
	var ids := [world.fire(rocket, at(0, 0), at(10, 0)), world.fire(flak, at(5, 0), at(-90, 0))]
	await frames(8)
	same(types(), ["intercept", "intercept"])
	same([told[1].other_shot, told[0].other_shot], ids)


## Whether shots that go down, and then up, the line at x are stopped.
func stopped_at(x: float) -> Array:
	var stopped := []
	await frames(2)
	for side: float in [1.0, -1.0]:
		hits.clear()
		world.fire(bullet(), at(x, 3 * side), at(0, -60 * side))
		await frames(8)
		stopped.append(not hits.is_empty())
	return stopped


func test_a_mirrored_platform_is_one_way() -> void:
	var shelf := box("StaticBody", 0, 0, 2, 0.2)
	same(await stopped_at(0), [true, true])
	if not (flat and mirrors):
		return
	shelf.get_child(0).one_way_collision = true
	same(await stopped_at(0), [true, false])
	shelf.scale.y = -1
	same(await stopped_at(0), [false, true])
	shelf.rotation = PI
	same(await stopped_at(0), [true, false])
	box("Area", -5, 0, 2, 0.2).get_child(0).one_way_collision = true
	same(await stopped_at(-5), [true, true])
	var tile: TileData = tile_map().get_cell_tile_data(Vector2i(3, 0))
	same(await stopped_at(3.5), [true, true])
	tile.set_collision_polygon_one_way(0, 0, true)
	same(await stopped_at(3.5), [true, false])
