## A world that mirrors the bodies or casts against them, as the node's name says.
extends "side.gd"

var world := QuarrelWorld2D.new()
var kind := QuarrelKind.new()


func _ready() -> void:
	kind.radius = RADIUS
	kind.gravity_scale = 0.0
	kind.texture = texture
	world.collisions = 1 if name == "mirror" else 0
	world.bounds = ARENA
	world.hit.connect(func(_event: QuarrelEvent) -> void: hits += 1)
	add_child(world)


func fly(_delta: float) -> void:
	for missing in BULLETS - world.get_shot_count():
		world.fire(kind, place(), launch())
