## What the suites share. Its lengths are metres with y up; in 2D they become pixels with y down.
extends Node

var world: Node
var flat: bool
var mirrors: bool
var unit: float
var hits: Array = []
var faults: Array[String] = []
var checks := 0
var errors: Array[String]


func prepare(is_flat: bool, is_mirroring: bool, logged: Array[String]) -> void:
	flat = is_flat
	mirrors = is_mirroring
	errors = logged
	unit = 100.0 if flat else 1.0
	world = make("QuarrelWorld")
	world.collisions = 1 if mirrors else 0
	world.hit.connect(hits.append)
	add_child(world)


func make(type: String) -> Variant:
	return ClassDB.instantiate(type + ("2D" if flat else "3D"))


func at(x: float, y: float) -> Variant:
	if flat:
		return Vector2(x, -y) * unit
	return Vector3(x, y, 0)


## A kind that flies straight.
func bullet(radius := 0.1) -> QuarrelKind:
	var kind := QuarrelKind.new()
	kind.radius = radius * unit
	kind.gravity_scale = 0.0
	return kind


func box(type: String, x: float, y: float, width: float, height: float) -> Node:
	var shape: Resource = RectangleShape2D.new() if flat else BoxShape3D.new()
	if flat:
		shape.size = Vector2(width, height) * unit
	else:
		shape.size = Vector3(width, height, 4)
	return body(type, x, y, shape)


func body(type: String, x: float, y: float, shape: Resource) -> Node:
	var node: Node = make(type)
	var holder: Node = make("CollisionShape")
	holder.shape = shape
	node.add_child(holder)
	node.position = at(x, y)
	add_child(node)
	return node


## One solid tile of a metre, whose left side is at x = 3.
func tile_map() -> Node:
	var tiles := TileSet.new()
	var atlas := TileSetAtlasSource.new()
	tiles.tile_size = Vector2i(100, 100)
	tiles.add_physics_layer()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	atlas.create_tile(Vector2i.ZERO)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	var square := [Vector2(-50, -50), Vector2(50, -50), Vector2(50, 50), Vector2(-50, 50)]
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, square)
	var map := TileMapLayer.new()
	map.tile_set = tiles
	map.set_cell(Vector2i(3, 0), 0, Vector2i.ZERO)
	add_child(map)
	return map


## Adds one of the addon's nodes, facing +x.
func member(type: String, x: float, y: float, parent: Node = self) -> Node:
	var node: Node = make(type)
	node.position = at(x, y)
	if not flat:
		node.rotation.y = -PI / 2
	parent.add_child(node)
	return node


func frames(count: int) -> void:
	for frame in count:
		await get_tree().physics_frame


func same(found: Variant, expected: Variant) -> void:
	checks += 1
	if found != expected:
		faults.append("found %s, expected %s" % [found, expected])


func near(found: Variant, expected: Variant, metres := 0.003) -> void:
	checks += 1
	if not found.distance_to(expected) <= metres * unit:
		faults.append("found %s, expected about %s" % [found, expected])


func struck(colliders: Array) -> void:
	same(hits.map(func(event: QuarrelEvent) -> Node: return event.collider), colliders)


## Exactly one error has been logged since the last call, and it has these words.
func refused(words: String) -> void:
	checks += 1
	if errors.size() != 1 or words not in errors[0]:
		faults.append("expected an error with '%s', found %s" % [words, errors])
	errors.clear()
