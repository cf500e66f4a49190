## Times whole frames of 10,000 drawn bullets among 200 bodies, in four ways. A bullet that hits or
## leaves is replaced.
extends SceneTree

const Racer := preload("side.gd")
const WARM_FRAMES := 60
const FRAMES := 180


func _initialize() -> void:
	for moving: bool in [false, true]:
		print("Bodies that move" if moving else "Bodies that stand")
		for name: String in ["areas", "rays", "cast", "mirror"]:
			var side: Racer = load("res://%s.gd" % (name if name in ["areas", "rays"] else "ours")).new()
			side.name = name
			side.moving = moving
			await physics_frame
			root.add_child(side)
			var times := await time_frames()
			var figures := [name, times[FRAMES >> 1], times[-1], side.hits]
			print("  %-6s median %7.2f ms, worst %7.2f ms, %d hits" % figures)
			side.free()
	quit()


func time_frames() -> Array[float]:
	var times: Array[float] = []
	for frame in WARM_FRAMES + FRAMES:
		var start := Time.get_ticks_usec()
		await physics_frame
		times.append((Time.get_ticks_usec() - start) / 1000.0)
	times = times.slice(WARM_FRAMES)
	times.sort()
	return times
