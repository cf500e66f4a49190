## Runs each `test_` method of each suite, in each of its spaces and ways of colliding.
extends SceneTree

const SUITES := ["hits", "shooters", "foresight", "lifecycle", "nodes", "storage", "refusals"]


## Keeps what is sent to Godot's log, so that a stray error fails its test.
class Log:
	extends Logger

	var errors: Array[String] = []

	func _log_error(
		_function: String,
		_file: String,
		_line: int,
		code: String,
		rationale: String,
		_notify: bool,
		_type: int,
		_traces: Array[ScriptBacktrace]
	) -> void:
		# On a busy machine Jolt warns that it waits for its own threads, and then goes on.
		if not "Waiting for jobs to become available" in code + rationale:
			errors.append(code + rationale)


var heard := Log.new()


func _initialize() -> void:
	OS.add_logger(heard)
	var counts := {true: 0, false: 0}
	for suite: String in SUITES:
		var script: GDScript = load("res://%s.gd" % suite)
		if not script or not script.can_instantiate():
			counts[false] += 1
			continue
		for method in script.get_script_method_list():
			for flat: bool in [true, false] if method.name.begins_with("test_") else []:
				for mirrors: bool in [false, true]:
					counts[await passes(script, method.name, flat, mirrors)] += 1
	var is_good: bool = counts[true] > 0 and counts[false] == 0
	print("All passed: %d" % counts[true] if is_good else "%d failed" % counts[false])
	OS.remove_logger(heard)
	quit(0 if is_good else 1)


func passes(script: GDScript, method: String, flat: bool, mirrors: bool) -> bool:
	await physics_frame
	var stage: Node = script.new()
	root.add_child(stage)
	heard.errors.clear()
	stage.prepare(flat, mirrors, heard.errors)
	await stage.call(method)
	var faults: Array = stage.faults + heard.errors
	if stage.checks == 0:
		faults.append("it checked nothing")
	stage.free()
	for fault: String in faults:
		var how := [method, "2D" if flat else "3D", "mirror" if mirrors else "cast", fault]
		printerr("FAILED %s in %s by %s: %s" % how)
	return faults.is_empty()
