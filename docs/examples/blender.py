"""Plays a folder of throng's numbered .ply files in Blender, through the cameras in its .json files.

blender --python blender.py -- FOLDER [LENGTH OF A BODY]
"""
import json
import math
import sys
from pathlib import Path

import bpy
import numpy as np
from mathutils import Matrix

folder, *more = sys.argv[sys.argv.index("--") + 1:]
frames = sorted(Path(folder).glob("*.ply"))
cameras = [json.loads(frame.with_suffix(".json").read_text()) for frame in frames]
length = float(more[0]) if more else 14 / cameras[-1]["scale"]
TYPES = {"float": "<f4", "double": "<f8", "int": "<i4", "uchar": "u1"}


def read_ply(path):
    """Returns each element of a file as an array of records."""
    elements = {}
    with open(path, "rb") as file:
        while (words := file.readline().decode().split()) != ["end_header"]:
            if words[0] == "element":
                fields = []
                elements[words[1]] = (fields, int(words[2]))
            elif words[0] == "property":
                fields.append((words[2], TYPES[words[1]]))
        return {name: np.fromfile(file, fields, count) for name, (fields, count) in elements.items()}


def columns(records, *names):
    return np.column_stack([records[name] for name in names]).astype(float)


def fill(mesh, vertices, places, edges):
    mesh.clear_geometry()
    mesh.from_pydata(places.tolist(), edges.tolist(), [])
    colour = np.column_stack([(columns(vertices, "red", "green", "blue") / 255) ** 2.2, np.ones(len(vertices))])
    for name, kind, field, values in [
        ("heading", "FLOAT_VECTOR", "vector", columns(vertices, "vx", "vy", "vz")),
        ("colour", "FLOAT_COLOR", "color", colour),
        ("agent", "INT", "value", vertices["id"]),
        ("species", "INT", "value", vertices["species"]),
    ]:
        attribute = mesh.attributes.get(name) or mesh.attributes.new(name, kind, "POINT")
        attribute.data.foreach_set(field, values.ravel().tolist())


def load(scene, _=None):
    frame = min(max(scene.frame_current, 0), len(frames) - 1)
    elements, camera = read_ply(frames[frame]), cameras[frame]
    vertices = elements["vertex"]
    places = columns(vertices, "x", "y", "z") - origin
    for axis, period in enumerate(camera.get("period", [])):
        places[:, axis] -= period * np.round((places[:, axis] + origin[axis] - camera["target"][axis]) / period)
    count = np.count_nonzero(vertices["mass"] == 0) if "edge" in elements else len(vertices)
    fill(bodies.data, vertices[:count], places[:count], np.empty(0))
    if "edge" in elements:
        fill(strands.data, vertices[count:], places[count:], columns(elements["edge"], "vertex1", "vertex2").astype(int) - count)


def add(name, data):
    thing = bpy.data.objects.new(name, data)
    scene.collection.objects.link(thing)
    thing.matrix_world = upright
    return thing


def shaped(name, colour_of, shape):
    """Adds a mesh, with geometry nodes that give it a shape and its colours."""
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    colour = material.node_tree.nodes.new("ShaderNodeAttribute")
    colour.attribute_name, colour.attribute_type = "colour", colour_of
    material.node_tree.links.new(colour.outputs["Color"], material.node_tree.nodes["Principled BSDF"].inputs["Base Color"])

    tree = bpy.data.node_groups.new(name, "GeometryNodeTree")
    for side in "INPUT", "OUTPUT":
        if bpy.app.version >= (4, 0):
            tree.interface.new_socket("Geometry", in_out=side, socket_type="NodeSocketGeometry")
        else:
            getattr(tree, side.lower() + "s").new("NodeSocketGeometry", "Geometry")

    def node(kind, inputs, **settings):
        made = tree.nodes.new(kind)
        made.location.x = 200 * len(tree.nodes)
        for setting, value in settings.items():
            setattr(made, setting, value)
        for socket, value in inputs.items():
            if isinstance(value, bpy.types.NodeSocket):
                tree.links.new(value, made.inputs[socket])
            else:
                made.inputs[socket].default_value = value
        return next((socket for socket in made.outputs if socket.enabled), None)

    geometry = shape(node, node("NodeGroupInput", {}))
    node("NodeGroupOutput", {0: node("GeometryNodeSetMaterial", {"Geometry": geometry, "Material": material})})
    thing = add(name, bpy.data.meshes.new(name))
    thing.modifiers.new(name, "NODES").node_group = tree
    return thing


def cones(node, points):
    heading = node("GeometryNodeInputNamedAttribute", {"Name": "heading"}, data_type="FLOAT_VECTOR")
    cone = node("GeometryNodeMeshCone", {"Vertices": 8, "Radius Bottom": length / 7, "Depth": length})
    return node("GeometryNodeInstanceOnPoints", {
        "Points": points,
        "Instance": node("GeometryNodeTransform", {"Geometry": cone, "Translation": (0, 0, -length / 2)}),
        "Rotation": node("FunctionNodeAlignEulerToVector", {"Vector": heading}, axis="Z"),
    })


def tubes(node, edges):
    return node("GeometryNodeCurveToMesh", {
        "Curve": node("GeometryNodeMeshToCurve", {"Mesh": edges}),
        "Profile Curve": node("GeometryNodeCurvePrimitiveCircle", {"Resolution": 6, "Radius": length / 40}),
    })


bpy.ops.wm.read_homefile(use_empty=True)
scene, first = bpy.context.scene, cameras[0]
is_flat = first["projection"] == "orthographic"
# A flat world lies on Blender's floor. In 3D, up is the way that y falls.
upright = Matrix.Rotation(math.pi * (first["down"][1] > 0) if is_flat else -math.pi / 2, 4, "X")
origin = np.array(first["target"])
bodies, strands = shaped("bodies", "INSTANCER", cones), shaped("strands", "GEOMETRY", tubes)

scene.camera = add("camera", bpy.data.cameras.new("camera"))
lens = scene.camera.data
lens.type, lens.sensor_fit, lens.clip_end = "ORTHO" if is_flat else "PERSP", "HORIZONTAL", 1e5
for frame, camera in enumerate(cameras):
    axes = np.column_stack([camera["right"], np.negative(camera["down"]), np.negative(camera["forward"]), camera["position"] - origin])
    scene.camera.rotation_mode = "QUATERNION"
    scene.camera.matrix_world = upright @ Matrix([*axes, (0, 0, 0, 1)])
    lens.lens = lens.sensor_width * camera.get("focal", camera["width"]) / camera["width"]
    lens.ortho_scale = camera["width"] / camera["scale"]
    for owner, key in (scene.camera, "location"), (scene.camera, "rotation_quaternion"), (lens, "lens"), (lens, "ortho_scale"):
        owner.keyframe_insert(key, frame=frame)

add("sun", bpy.data.lights.new("sun", "SUN")).matrix_world = scene.camera.matrix_world @ Matrix.Rotation(-0.8, 4, "X")
bpy.data.lights["sun"].energy = 4
scene.world = bpy.data.worlds.new("world")
scene.world.color = (0.01, 0.015, 0.03)
scene.view_settings.view_transform = "Standard"
scene.render.engine, scene.cycles.samples, scene.cycles.use_denoising = "CYCLES", 16, False
scene.render.resolution_x, scene.render.resolution_y = first["width"], first["height"]
scene.render.use_lock_interface = True  # since the meshes change while it renders
scene.frame_start, scene.frame_end = 0, len(frames) - 1
bpy.app.handlers.frame_change_pre.append(load)
scene.frame_set(0)
