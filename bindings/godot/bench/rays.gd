## A loop of ray queries over packed arrays, drawn by a `MultiMesh`.
extends "side.gd"

var positions := PackedVector2Array()
var velocities := PackedVector2Array()
var multimesh := MultiMesh.new()
var query := PhysicsRayQueryParameters2D.new()


func _ready() -> void:
	var shown := MultiMeshInstance2D.new()
	multimesh.mesh = QuadMesh.new()
	multimesh.instance_count = BULLETS
	shown.multimesh = multimesh
	shown.texture = texture
	add_child(shown)
	for index in BULLETS:
		positions.append(place())
		velocities.append(launch())


func fly(delta: float) -> void:
	var space := get_world_2d().direct_space_state
	for index in BULLETS:
		var next := positions[index] + velocities[index] * delta
		query.from = positions[index]
		query.to = next
		if not space.intersect_ray(query).is_empty():
			hits += 1
			next = place()
		elif not ARENA.has_point(next):
			next = place()
		positions[index] = next
		multimesh.set_instance_transform_2d(index, Transform2D(0, next))
