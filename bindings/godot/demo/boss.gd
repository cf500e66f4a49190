extends Node2D

const SPEED := 220.0
const BOSS_HEALTH := 200

var health := BOSS_HEALTH
var wounds := 0
var clock := 0.0


func _ready() -> void:
	$World.hit.connect(on_hit)


func _physics_process(delta: float) -> void:
	clock += delta
	var steer := Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	$Player.position = ($Player.position + steer * SPEED * delta).clamp(
		Vector2.ZERO, get_viewport_rect().size
	)
	$Status.text = "Boss %d   Wounds %d\nArrows move, Space clears, Tab: range" % [health, wounds]
	if health > 0:
		$Boss.position.x = 400 + 90 * sin(clock / 2)
		$Player/Gun.fire({"goal": $Boss})


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_accept"):
		$World.remove_shots_within($Player.position, 150)
	elif event.is_action_pressed("ui_focus_next"):
		get_tree().change_scene_to_file("res://range.tscn")


func on_hit(event: QuarrelEvent) -> void:
	if event.collider == $Player:
		wounds += 1
	elif health > 0:
		health -= 1
		if health == 0:
			$Boss.queue_free()
