## Lets each demo play by itself. Given a folder after `--`, it saves a picture of each there.
extends SceneTree


func _initialize() -> void:
	var boss := await play("boss")
	var is_hurt: bool = boss.health < boss.BOSS_HEALTH
	var throwing := await play("range")
	var is_good: bool = is_hurt and throwing.score > 0
	print("Both demos play" if is_good else "A demo had no hits")
	quit(0 if is_good else 1)


func play(demo: String) -> Node:
	change_scene_to_file("res://%s.tscn" % demo)
	await create_timer(4.4).timeout
	for folder in OS.get_cmdline_user_args():
		root.get_texture().get_image().save_png(folder.path_join("godot-%s.png" % demo))
	return current_scene
