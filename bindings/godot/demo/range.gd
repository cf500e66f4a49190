extends Node3D

const TURNS_AT := 7.0

var score := 0


func _ready() -> void:
	$World.hit.connect(func(_event: QuarrelEvent) -> void: score += 1)


func _physics_process(delta: float) -> void:
	var steer := Input.get_vector("ui_right", "ui_left", "ui_down", "ui_up")
	$Hand.rotation += Vector3(steer.y, steer.x, 0) * delta
	if $Runner.position.x * signf($Runner.velocity.x) > TURNS_AT:
		$Runner.velocity *= -1
	$Runner.position += $Runner.velocity * delta
	# The rival lobs over the wall, through the wind, to where the runner will be.
	$Rival.fire_at($Runner, {"apex": 4.0})
	$Status.text = "Hits %d\nArrows aim, Space throws, Tab: boss" % score


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		$Hand.fire()
	elif event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://boss.tscn")
