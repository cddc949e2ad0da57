"""Imports files and plays their clips: blender -b -P play.py -- JOBS.json RESULTS.json

A job is {"path", "shots": [{"clip", "time"}]}. Points come back in metres with Y up.
"""
import json
import sys
import traceback

import bpy
import numpy

# Blender 3.4's glTF importer uses a name that Debian's numpy no longer has.
if "bool" not in vars(numpy):
    numpy.bool = bool


def load(path):
    if path.endswith(".fbx"):
        bpy.ops.import_scene.fbx(filepath=path, anim_offset=0)
    elif path.endswith(".bvh"):
        from io_anim_bvh import import_bvh

        # Blender 3.4 asks for a mode that Debian's Python no longer has.
        import_bvh.open = lambda name, mode: open(name, mode.replace("U", ""), encoding="utf8")
        bpy.ops.import_anim.bvh(filepath=path, global_scale=0.01, frame_start=1, update_scene_fps=True)
    else:
        bpy.ops.import_scene.gltf(filepath=path)


def free_bones():
    """Blender connects a bone that starts at its parent's tail, and then ignores its translation."""
    for thing in bpy.context.scene.objects:
        if thing.pose:
            bpy.context.view_layer.objects.active = thing
            bpy.ops.object.mode_set(mode="EDIT")
            for bone in thing.data.edit_bones:
                bone.use_connect = False
            bpy.ops.object.mode_set(mode="OBJECT")


def choose(clip):
    """An FBX's actions are named for their owner and take, and a GLB's lie on tracks named for the clip."""
    for owner in [*bpy.context.scene.objects, *bpy.data.shape_keys]:
        data = owner.animation_data
        if not data or clip is None:
            continue
        strips = [track.strips[0] for track in data.nla_tracks if track.name == clip]
        for track in data.nla_tracks:
            track.mute = True
        data.action = strips[0].action if strips else bpy.data.actions.get(f"{owner.name}|{clip}"[:63])
        # Since 4.4 an action has a slot for each owner.
        if data.action and hasattr(data, "action_slot"):
            data.action_slot = strips[0].action_slot if strips else data.action.slots[0]


def y_up(point):
    return [point.x, point.z, -point.y]


def drawn_meshes():
    """Not the shapes that the glTF importer makes to draw bones with."""
    things = bpy.context.scene.objects
    shapes = {bone.custom_shape for thing in things if thing.pose for bone in thing.pose.bones}
    return [thing for thing in things if thing.type == "MESH" and thing not in shapes]


def shoot(clip, time, first_frame):
    scene = bpy.context.scene
    choose(clip)
    frame = first_frame + time * scene.render.fps / scene.render.fps_base
    scene.frame_set(int(frame), subframe=frame % 1)
    joints = {thing.name: y_up(thing.matrix_world.translation) for thing in scene.objects}
    for thing in scene.objects:
        if thing.pose:
            joints.update({bone.name: y_up(thing.matrix_world @ bone.head) for bone in thing.pose.bones})
    graph = bpy.context.evaluated_depsgraph_get()
    meshes = [thing.evaluated_get(graph) for thing in drawn_meshes()]
    vertices = [y_up(mesh.matrix_world @ vertex.co) for mesh in meshes for vertex in mesh.data.vertices]
    return {"joints": joints, "vertices": vertices}


def describe(thing):
    mesh = thing.data
    return {
        "materials": [material.name for material in mesh.materials],
        "uvs": [list(corner.uv) for layer in mesh.uv_layers for corner in layer.data],
        "shapes": [key.name for key in mesh.shape_keys.key_blocks[1:]] if mesh.shape_keys else [],
    }


def play(job):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    try:
        load(job["path"])
        free_bones()
        # The BVH importer starts no earlier.
        first_frame = 1 if job["path"].endswith(".bvh") else 0
        return {
            "shots": [shoot(shot.get("clip"), shot["time"], first_frame) for shot in job["shots"]],
            "meshes": {thing.name: describe(thing) for thing in drawn_meshes()},
            "imageSizes": [list(image.size) for image in bpy.data.images if image.packed_file],
            "fps": bpy.context.scene.render.fps,
        }
    except Exception:
        return {"error": traceback.format_exc()}


if __name__ == "__main__":
    jobs_path, results_path = sys.argv[sys.argv.index("--") + 1 :]
    with open(jobs_path, encoding="utf8") as jobs, open(results_path, "w", encoding="utf8") as results:
        json.dump([play(job) for job in json.load(jobs)], results)
