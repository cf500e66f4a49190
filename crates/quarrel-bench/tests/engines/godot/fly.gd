# Flies the shots in QUARREL_JOB, and prints each one's place before and after its last tick.
extends SceneTree

# Godot applies no forces in a new body's first step, so the bodies wait until that is over.
const SETTLING_TICKS: int = 2
# A script error does not stop Godot, so this does.
const MOST_TICKS: int = 3600

var job: Dictionary = JSON.parse_string(OS.get_environment("QUARREL_JOB"))
var bodies: Array = []
var flown: Array = []
var tick: int = -SETTLING_TICKS - 1


func _initialize() -> void:
	for shot in job.shots:
		var body := RigidBody3D.new()
		var collider := CollisionShape3D.new()
		collider.shape = SphereShape3D.new()
		body.add_child(collider)
		body.collision_layer = 0
		body.collision_mask = 0
		body.can_sleep = false
		body.linear_damp_mode = RigidBody3D.DAMP_MODE_REPLACE
		body.linear_damp = shot.damping
		root.add_child(body)
		bodies.append(body)
		flown.append([])


func _physics_process(_delta: float) -> bool:
	tick += 1
	if tick < 0:
		return false
	var is_done: bool = true
	for index in bodies.size():
		follow(bodies[index], job.shots[index], flown[index])
		is_done = is_done and flown[index].size() == 2
	if is_done:
		print("flown ", JSON.stringify(flown))
	if is_done or tick > MOST_TICKS:
		quit()
	return false


func follow(body: RigidBody3D, shot: Dictionary, ends: Array) -> void:
	if tick == 0:
		body.position = Vector3.ZERO
		body.force_update_transform()
		body.linear_velocity = vector(shot.velocity)
	if tick == int(shot.ticks) - 1 or tick == int(shot.ticks):
		ends.append([body.position.x, body.position.y, body.position.z])
	var through_air: Vector3 = body.linear_velocity - vector(job.wind)
	body.apply_central_force(-shot.drag * through_air.length() * through_air)


func vector(parts: Array) -> Vector3:
	return Vector3(parts[0], parts[1], parts[2])
