## Sets up the scene that the guide describes, and gives it the guide's first script.
extends SceneTree


func _initialize() -> void:
	var scene := Node3D.new()
	var world := QuarrelWorld3D.new()
	var wall := StaticBody3D.new()
	var shape := CollisionShape3D.new()
	world.name = "QuarrelWorld3D"
	wall.name = "Wall"
	wall.position = Vector3(0, 0, -5)
	shape.shape = BoxShape3D.new()
	wall.add_child(shape)
	scene.add_child(world)
	scene.add_child(wall)
	scene.set_script(load("res://guide.gd"))
	root.add_child(scene)
	await create_timer(1).timeout
	quit()
