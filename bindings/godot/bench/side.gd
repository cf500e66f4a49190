## The arena that every side of the race has.
extends Node2D

const BULLETS := 10_000
const BODIES := 200
const ARENA := Rect2(0, 0, 4000, 4000)
const RADIUS := 3.0

var moving := false
var hits := 0
var dice := RandomNumberGenerator.new()
var bodies: Array[Node2D] = []
var texture := GradientTexture2D.new()


func _enter_tree() -> void:
	dice.seed = 1
	for index in BODIES:
		var body: Node2D = CharacterBody2D.new() if moving else StaticBody2D.new()
		body.add_child(circle(16))
		body.position = place()
		add_child(body)
		bodies.append(body)


func _physics_process(delta: float) -> void:
	for body: Node2D in bodies if moving else []:
		body.position.x += 30 * delta
	fly(delta)


func fly(_delta: float) -> void:
	pass


func circle(radius: float) -> CollisionShape2D:
	var holder := CollisionShape2D.new()
	holder.shape = CircleShape2D.new()
	holder.shape.radius = radius
	return holder


func place() -> Vector2:
	return Vector2(dice.randf(), dice.randf()) * ARENA.size


func launch() -> Vector2:
	return Vector2.from_angle(dice.randf() * TAU) * 200
