## `crates/quarrel/examples/scenario.rs`, which must print the same hash.
extends SceneTree

const WALL := 77
const WALL_X := 12.0


func _initialize() -> void:
	var world := QuarrelWorld3D.new()
	world.collisions = 2
	world.gravity = [0.0, -9.81, 0.0]
	world.wind = Vector3(1, 0, -2)
	world.seed = 7
	var shell := {"radius": 0.0625, "mass": 2, "drag_coefficient": 0.25, "lift_coefficient": 0.125}
	var ball := {"radius": 0.125, "bounce": true, "bounce_friction": 0.25}
	var missile := {"radius": 0.125, "homing": true, "homing_turn_rate": 3}
	var kinds := [shell, ball, missile].map(kind_with)
	for kind: QuarrelKind in kinds:
		world.add_kind(kind)
	fire(world, kinds[0], kinds[1], kinds[2])

	world.step(30)
	var snapshot := world.snapshot()
	world.fire(kinds[1], Vector3(0, 9, 0), Vector3(1, 0, 0))
	world.step(10)
	world.restore(snapshot)
	for tick in 30:
		world.step_with(cast_on_the_wall)
	world.step(180)
	print(world.get_hash())
	world.free()
	quit()


func kind_with(options: Dictionary) -> QuarrelKind:
	var kind := QuarrelKind.new()
	for option: String in options:
		kind.set(option, options[option])
	return kind


func fire(
	world: QuarrelWorld3D, shell: QuarrelKind, ball: QuarrelKind, missile: QuarrelKind
) -> void:
	var heights := range(81).map(func(sample: int) -> float: return (sample % 7) / 8.0)
	world.add_terrain(9, heights, Vector2(128, 128))
	var drone := world.add_target(Vector3(40, 8, -4), 1, {"velocity": Vector3(0, 0, 2), "tag": 9})
	var how := {"speed": 50, "spin": Vector3(0, 20, 0), "tag": 1}
	world.fire_solution(world.aim_all(shell, Vector3(0, 2, 0), drone, how)[0])
	world.fire(missile, Vector3(0, 4, 0), Vector3(16, 8, 16), {"goal": drone, "tag": 2})
	for row in 8:
		for column in 8:
			var velocity := Vector3(10 + column, 2 + row / 2.0, column - 4)
			world.fire(ball, Vector3(0, 3, row), velocity, {"tag": 100 + 8 * row + column})


## Only balls, whose tags start at 100, feel the wall.
func cast_on_the_wall(segment: Dictionary) -> Variant:
	var from: float = segment.start[0]
	var to: float = segment.end[0]
	var face: float = WALL_X - segment.radius
	if segment.tag < 100 or from >= face or to < face:
		return null
	return {"collider": WALL, "fraction": (face - from) / (to - from), "normal": Vector3.LEFT}
