## One `Area2D` for each bullet, pooled, and moved by one loop.
extends "side.gd"

var areas: Array[Area2D] = []
var velocities := PackedVector2Array()


func _ready() -> void:
	for index in BULLETS:
		var area := Area2D.new()
		var sprite := Sprite2D.new()
		sprite.texture = texture
		area.add_child(sprite)
		area.add_child(circle(RADIUS))
		area.collision_layer = 0
		area.position = place()
		area.body_entered.connect(on_hit.bind(area))
		add_child(area)
		areas.append(area)
		velocities.append(launch())


func fly(delta: float) -> void:
	for index in BULLETS:
		var next := areas[index].position + velocities[index] * delta
		areas[index].position = next if ARENA.has_point(next) else place()


func on_hit(_body: Node, area: Area2D) -> void:
	hits += 1
	area.position = place()
