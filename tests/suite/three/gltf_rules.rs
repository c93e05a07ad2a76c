//! The rules of the glTF 2.0 specification, by its chapters. The expected values follow from its text.

use std::{f32::consts::FRAC_1_SQRT_2, fs, path::Path};

use serde_json::{Value, json};
use strata::{prelude::*, testing::Backend, three::Source};
use strata_render::scene3d;

use super::{gltf::Gltf, *};
use crate::support::backends;

/// The colours at some points, on which the backends must agree.
#[track_caller]
fn seen_in<const N: usize>(content: View3D, places: [(f32, f32); N]) -> [[u8; 4]; N] {
    let on = |backend: Backend| {
        let (mut app, reports) = stage(backend, || content.clone());
        assert_eq!(reports.take(), [""; 0]);
        places.map(|(x, y)| color_at(&mut app, x, y))
    };
    let all: Vec<_> = backends().into_iter().map(on).collect();
    all[0]
        .iter()
        .zip(all[all.len() - 1])
        .for_each(|(&software, gpu)| assert_near(gpu, software, 1));
    all[0]
}

#[track_caller]
fn seen<const N: usize>(model: &Gltf, places: [(f32, f32); N]) -> [[u8; 4]; N] {
    let file = Source::from(model.glb());
    seen_in(rsx! { <Model src={file} /> }, places)
}

/// The middle of a model that has lost its unlit material, under a light from the right.
fn lit(model: &Gltf) -> [u8; 4] {
    let model = model.clone().with(|json| {
        json["materials"][0]["extensions"] = json!({});
        json["materials"][0]["pbrMetallicRoughness"]["metallicFactor"] = 0.into();
    });
    let file = Source::from(model.glb());
    seen_in(
        rsx! { <Model src={file} /><DirectionalLight position={[1.0, 0.0, 0.3]} intensity=2.0 /> },
        [(0.0, 0.0)],
    )[0]
}

fn cause(file: &[u8]) -> Option<String> {
    scene3d::Model::from_bytes(file, None).err().map(|error| error.cause)
}

/// The squares of [`Gltf::machine`], and the gap between them.
const MACHINE: [(f32, f32); 3] = [(-2.0, 0.0), (0.0, 0.0), (2.0, 0.0)];

/// Gives each corner of a square a value by whether it is on the left or the right.
fn across<T: Copy>(left: T, right: T) -> [T; 4] {
    [left, right, right, left]
}

#[test]
fn an_integer_may_be_written_as_a_decimal() {
    let model = Gltf::machine().with(|json| {
        json["accessors"][0]["count"] = 4.0.into();
        json["accessors"][0]["componentType"] = 5126.0.into();
        json["nodes"][0]["children"] = json!([1.0, 2.0]);
    });
    assert_eq!(seen(&model, MACHINE), [RED, BLACK, RED]);
    assert!(cause(&model.with(|json| json["nodes"][1]["mesh"] = 0.5.into()).glb()).is_some());
}

#[test]
fn extras_may_be_of_any_type() {
    let model = Gltf::machine().with(|json| {
        json["extras"] = "text".into();
        json["nodes"][1]["extras"] = json!([1, 2]);
        json["materials"][0]["extras"] = 7.into();
    });
    assert_eq!(seen(&model, MACHINE), [RED, BLACK, RED]);
}

#[test]
fn a_later_minor_version_loads_unless_it_is_the_minimum() {
    let with = |asset: Value| cause(&Gltf::machine().with(|json| json["asset"] = asset).glb());
    assert_eq!(with(json!({ "version": "2.1" })), None);
    assert_eq!(with(json!({ "version": "2.1", "minVersion": "2.0" })), None);
    assert!(
        with(json!({ "version": "2.1", "minVersion": "2.1" })).unwrap().contains("needs glTF 2.1")
    );
    assert!(with(json!({ "version": "3.0" })).unwrap().contains("not glTF 2"));
}

fn percent_encoded(bytes: &[u8]) -> String {
    bytes
        .iter()
        .fold("data:application/gltf-buffer,".into(), |uri, byte| format!("{uri}%{byte:02X}"))
}

#[test]
fn a_data_uri_need_not_be_base64() {
    let mut model = Gltf::machine();
    model.json["buffers"][0]["uri"] = percent_encoded(&model.buffer).into();
    model.buffer.clear();
    assert_eq!(seen(&model, MACHINE), [RED, BLACK, RED]);
    // Base64 of the indices 0, 1, 2, 0, 2, 3, 0, broken over lines.
    let uri = " DATA:application/octet-stream;BASE64,AAEC\r\nAAIDAA%3D= ";
    model.push("buffers", json!({ "byteLength": 7, "uri": uri }));
    model.json["bufferViews"][1] = json!({ "buffer": 1, "byteLength": 6 });
    assert_eq!(seen(&model, MACHINE), [RED, BLACK, RED]);
}

#[test]
fn a_path_may_have_backslashes_which_lead_nowhere_else() {
    let outer = Path::new(env!("CARGO_TARGET_TMPDIR")).join("model-paths");
    let folder = outer.join("model");
    fs::create_dir_all(folder.join("data")).unwrap();
    for path in [folder.join("data/sphère.bin"), outer.join("outer.bin")] {
        fs::write(path, Gltf::machine().buffer).unwrap();
    }
    let load = |uri: &str| {
        let file =
            Gltf::machine().with(|json| json["buffers"][0]["uri"] = uri.into()).glb_with(&[]);
        scene3d::Model::from_bytes(&file, Some(&folder)).err().map(|error| error.cause)
    };
    for uri in ["data/sphère.bin", "./data/sph%C3%A8re.bin", " data\\sphère.bin\n"] {
        assert_eq!(load(uri), None);
    }
    assert!(load("..\\outer.bin").unwrap().contains("lies outside"));
    assert!(load("\\outer.bin").unwrap().contains("not a relative path"));
}

#[test]
fn unknown_chunks_are_skipped_and_the_binary_one_is_buffer_0() {
    let (mut model, unknown) = (Gltf::machine(), (b"XTRA", &[7; 8][..]));
    let buffer = model.buffer.clone();
    assert_eq!(cause(&model.glb_with(&[(b"BIN\0", &buffer), unknown])), None);
    model.json["buffers"][0]["uri"] = percent_encoded(&buffer).into();
    assert_eq!(cause(&model.glb_with(&[unknown])), None);
    model.push("buffers", json!({ "byteLength": 4 }));
    assert!(cause(&model.glb()).unwrap().contains("buffer 1: it has no URI"));
}

#[test]
fn the_stated_scene_is_shown_with_its_matrices_and_mirrors() {
    let model = Gltf::machine().with(|json| {
        json["nodes"] = json!([
            { "mesh": 0 },
            { "mesh": 0, "matrix": [-1, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 3, 0, 0, 1] },
        ]);
        json["scenes"] = json!([{ "nodes": [0] }, { "nodes": [1] }, {}]);
        json["scene"] = 1.into();
    });
    assert_eq!(seen(&model, [(0.0, 0.0), (3.0, 1.8), (3.0, 2.2)]), [BLACK, RED, BLACK]);
}

#[test]
fn interleaved_attributes_are_read_and_the_last_needs_no_padding() {
    let mut model = Gltf::square();
    // Normalised shorts, of which both the least two are -1, and then a colour in bytes.
    let corners =
        [[i16::MIN, -i16::MAX], [i16::MAX, i16::MIN], [i16::MAX; 2], [i16::MIN, i16::MAX]];
    let vertex =
        |[x, y]: [i16; 2]| [x.to_le_bytes(), y.to_le_bytes(), [0; 2], [9; 2], [0, 255], [0, 9]];
    let view = model.view(&corners.map(vertex).as_flattened().as_flattened()[..47]);
    model.json["bufferViews"][view]["byteStride"] = 12.into();
    for (name, offset, component) in [("POSITION", 0, 5122), ("COLOR_0", 8, 5121)] {
        let accessor = json!({
            "bufferView": view, "byteOffset": offset, "componentType": component,
            "normalized": true, "type": "VEC3", "count": 4,
        });
        model.primitive()["attributes"][name] = model.push("accessors", accessor).into();
    }
    assert_eq!(seen(&model, [(-4.0, 4.0), (3.9, -3.9), (-4.1, 0.0)]), [GREEN, GREEN, BLACK]);
}

#[test]
fn a_sparse_accessor_without_a_view_starts_from_zeros() {
    let mut model = Gltf::square();
    let (indices, values) =
        (model.view(&[9, 9, 1, 0, 2, 0]), model.view(&[9, 9, 1, 0, 0, 0, 1, 0]));
    model.json["accessors"][0] = json!({
        "componentType": 5121, "type": "VEC3", "count": 4,
        "sparse": {
            "count": 2,
            "indices": { "bufferView": indices, "byteOffset": 2, "componentType": 5123 },
            "values": { "bufferView": values, "byteOffset": 2 },
        },
    });
    assert_eq!(seen(&model, [(1.0, 1.0), (3.0, 3.0), (-1.0, 1.0)]), [WHITE, BLACK, BLACK]);
}

#[test]
fn each_mode_joins_its_vertices() {
    // On the first corner, the bottom, right and left edges, and near the bottom and top inside.
    let places = [(-4.0, -4.0), (0.0, -4.0), (4.0, 0.0), (-4.0, 0.0), (0.0, -3.0), (0.0, 3.0)];
    let modes = [
        (0, [0, 1, 2, 3], "x....."),
        (1, [0, 1, 2, 3], "xx...."),
        (2, [0, 1, 2, 3], "xxxx.."),
        (3, [0, 1, 2, 3], "xxx..."),
        (5, [0, 1, 3, 2], "xxxxxx"),
        (6, [0, 1, 2, 3], "xxxxxx"),
    ];
    for (mode, indices, expected) in modes {
        let mut model = Gltf::square();
        model.primitive()["indices"] = model.accessor("SCALAR", 5121, 4, &indices).into();
        model.primitive()["mode"] = mode.into();
        model.json["nodes"][0]["translation"] = json!([0.05, -0.05, 0]);
        let found = seen(&model, places).map(|color| if color == BLACK { '.' } else { 'x' });
        assert_eq!(String::from_iter(found), expected, "mode {mode}");
    }
}

/// A square whose texture is red on the left and green on the right, from `u` to `u`.
fn textured([left, right]: [f32; 2]) -> Gltf {
    let mut model = Gltf::square();
    let texture = model.texture(&[RED, GREEN]);
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"] =
        json!({ "index": texture });
    model.attribute("TEXCOORD_0", &across([left, 0.0], [right, 0.0]));
    model
}

const QUARTERS: [(f32, f32); 4] = [(-3.0, 0.0), (-1.0, 0.0), (1.0, 0.0), (3.0, 0.0)];

#[test]
fn samplers_repeat_mirror_and_clamp() {
    let modes = [
        (None, [RED, GREEN, RED, GREEN]),
        (Some(33648), [GREEN, RED, RED, GREEN]),
        (Some(33071), [RED, RED, RED, GREEN]),
    ];
    for (mode, expected) in modes {
        let mut model = textured([-1.0, 1.0]);
        mode.into_iter().for_each(|mode| model.json["samplers"][0]["wrapS"] = mode.into());
        assert_eq!(seen(&model, QUARTERS), expected);
    }
}

#[test]
fn a_material_uses_any_two_sets_of_coordinates() {
    let mut model = textured([0.0, 1.0]);
    for (set, [left, right]) in [(1, [0.2, 0.2]), (2, [1.0, 0.0]), (3, [0.7, 0.7])] {
        model.attribute(&format!("TEXCOORD_{set}"), &across([left, 0.0], [right, 0.0]));
    }
    let using = |color: usize, emissive: usize| {
        model.clone().with(|json| {
            json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["texCoord"] =
                color.into();
            json["materials"][0]["emissiveTexture"] = json!({ "index": 0, "texCoord": emissive });
        })
    };
    for other in 0..4 {
        assert_eq!(seen(&using(2, other), QUARTERS), [GREEN, GREEN, RED, RED], "{other}");
    }
    assert_eq!(seen(&using(0, 3), QUARTERS), [RED, RED, GREEN, GREEN]);
    assert_eq!(seen(&using(1, 3), QUARTERS), [RED; 4]);
    let three =
        using(1, 2).with(|json| json["materials"][0]["normalTexture"] = json!({ "index": 0 }));
    assert!(cause(&three.glb()).unwrap().contains("more than two sets"));
}

#[test]
fn lines_take_their_texture() {
    let mut model = textured([0.0, 1.0]);
    model.primitive()["mode"] = 1.into();
    model.json["nodes"][0]["translation"] = json!([0, 3.95, 0]);
    assert_eq!(seen(&model, QUARTERS), [RED, RED, GREEN, GREEN]);
}

#[test]
fn the_base_colour_is_the_product_of_factor_vertex_colour_and_srgb_texel() {
    let mut model = Gltf::square();
    let texture = model.texture(&[[64, 124, 231, 255]]);
    model.json["materials"][0]["pbrMetallicRoughness"] = json!({ "baseColorFactor": [0.2, 1.0, 0.7, 1.0], "baseColorTexture": { "index": texture } });
    model.attribute("TEXCOORD_0", &[[0.0; 2]; 4]);
    model.attribute("COLOR_0", &[[0.7, 0.8, 0.9, 0.5]; 4]);
    let with = |mode: &str, cutoff: f32| {
        let model = model.clone().with(|json| {
            json["materials"][0]["alphaMode"] = mode.into();
            json["materials"][0]["alphaCutoff"] = cutoff.into();
        });
        seen(&model, [(0.0, 0.0)])[0]
    };
    // The specification's example comes to (0.00714, 0.1616, 0.50337, 0.5), which is this in sRGB.
    assert_near(with("OPAQUE", 0.9), [20, 112, 188, 255], 1);
    assert_near(with("MASK", 0.49), [20, 112, 188, 255], 1);
    assert_eq!(with("MASK", 0.51), BLACK);
    assert_near(with("BLEND", 0.9), [10, 56, 94, 255], 1);
}

/// Adds a morph target with the weight 0.5, which the node's own overrides.
fn morph<const N: usize>(model: &mut Gltf, name: &str, delta: [f32; N]) {
    let deltas = model.floats(&format!("VEC{N}"), &[delta; 4]);
    model.primitive()["targets"] = json!([{ name: deltas }]);
    model.json["meshes"][0]["weights"] = json!([0]);
    model.json["nodes"][0]["weights"] = json!([0.5]);
}

#[test]
fn morph_targets_move_texture_coordinates_and_colours() {
    let mut model = textured([0.0, 1.0]);
    morph(&mut model, "TEXCOORD_0", [1.0, 0.0]);
    assert_eq!(seen(&model, QUARTERS), [GREEN, GREEN, RED, RED]);

    let mut model = Gltf::square();
    model.attribute("COLOR_0", &[[1.0, 0.0, 0.0, 1.0]; 4]);
    model.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"] = json!([1, 1, 0.5, 1]);
    morph(&mut model, "COLOR_0", [-2.0, 0.0, 4.0]);
    // Blue is clamped to 1 before the factor halves it.
    assert_near(seen(&model, [(0.0, 0.0)])[0], [0, 0, 188, 255], 1);
}

#[test]
fn morph_targets_turn_tangents() {
    let with_tangent = |x: f32| {
        let mut model = Gltf::square();
        let tilted = model.texture(&[[218, 128, 218, 255]]);
        model.json["materials"][0]["normalTexture"] = json!({ "index": tilted });
        model.attribute("TEXCOORD_0", &[[0.0; 2]; 4]);
        model.attribute("NORMAL", &[[0.0, 0.0, 1.0]; 4]);
        model.attribute("TANGENT", &[[x, 0.0, 0.0, 1.0]; 4]);
        model
    };
    let mut morphed = with_tangent(-1.0);
    assert_eq!(lit(&morphed), BLACK);
    morph(&mut morphed, "TANGENT", [4.0, 0.0, 0.0]);
    assert!(lit(&morphed) != BLACK && lit(&morphed) == lit(&with_tangent(1.0)));
}

/// A square that is two units wide, with a joint at rest and one that is 4 higher.
fn skinned(sets: &[(u8, f32)]) -> Gltf {
    let mut model = Gltf::square().with(|json| {
        json["nodes"] =
            json!([{ "mesh": 0, "skin": 0 }, { "children": [2] }, { "translation": [0, 4, 0] }]);
        json["scenes"][0]["nodes"] = json!([0, 1]);
        json["skins"] = json!([{ "joints": [1, 2] }]);
    });
    for (set, &(joint, weight)) in sets.iter().enumerate() {
        let joints = model.accessor("VEC4", 5121, 4, &[[joint, 0, 0, 0]; 4].concat());
        model.primitive()["attributes"][format!("JOINTS_{set}")] = joints.into();
        model.attribute(&format!("WEIGHTS_{set}"), &[[weight, 0.0, 0.0, 0.0]; 4]);
    }
    model
}

#[test]
fn every_set_of_joints_moves_a_vertex() {
    let model = skinned(&[(0, 0.25), (1, 0.75)]);
    assert_eq!(seen(&model, [1.8, 2.2, 3.8, 4.2].map(|y| (0.0, y))), [BLACK, WHITE, WHITE, BLACK]);
    assert!(
        cause(&skinned(&[(0, 0.5), (2, 0.5)]).glb()).unwrap().contains("joint 2 is out of range")
    );
}

#[test]
fn the_transform_of_a_skinned_node_changes_neither_shape_nor_shading() {
    let mut model = skinned(&[(0, 1.0)]);
    model.attribute("NORMAL", &[[-0.1, 0.0, 0.995]; 4]);
    let plain = lit(&model);
    model.json["nodes"][0]["scale"] = json!([0.2, 1, 3]);
    model.json["nodes"][0]["translation"] = json!([3, 0, 0]);
    assert!(plain != BLACK);
    assert_near(lit(&model), plain, 1);
}

/// Whether the square, two units wide, covers some points after `time` in a clip with keys at 1 and 3 s.
fn animated<const N: usize>(
    path: &str,
    interpolation: &str,
    keys: &[[f32; N]],
    time: f32,
    places: [(f32, f32); 2],
) -> [bool; 2] {
    let mut model = Gltf::square().with(|json| json["nodes"] = json!([{ "mesh": 0 }, {}]));
    let (input, output) =
        (model.floats("SCALAR", &[[1.0], [3.0]]), model.floats(&format!("VEC{N}"), keys));
    let (end, rest) = (model.floats("SCALAR", &[[9.0]]), model.floats("VEC3", &[[0.0; 3]]));
    model.json["animations"] = json!([{
        "samplers": [{ "input": input, "output": output, "interpolation": interpolation }, { "input": end, "output": rest }],
        "channels": [
            { "sampler": 0, "target": { "node": 0, "path": path } },
            { "sampler": 1, "target": { "node": 1, "path": "translation" } },
            { "sampler": 1, "target": { "path": "pointer" } },
        ],
    }]);
    let file = Source::from(model.glb());
    seen_in(rsx! { <Model src={file} animation={0} time={time} /> }, places)
        .map(|color| color == WHITE)
}

#[test]
fn translations_are_interpolated_and_clamped() {
    let (from, to) = ([-2.0, 0.0, 0.0], [2.0, 0.0, 0.0]);
    // Halfway, a spline adds an eighth of the interval times the out-tangent less the in-tangent.
    let spline = [[9.0; 3], from, [8.0, 0.0, 0.0], [-4.0, 0.0, 0.0], to, [9.0; 3]];
    for (interpolation, keys, time, x) in [
        ("LINEAR", &[from, to][..], 0.5, -2.0),
        ("LINEAR", &[from, to], 2.5, 1.0),
        ("LINEAR", &[from, to], 8.0, 2.0),
        ("STEP", &[from, to], 2.9, -2.0),
        ("STEP", &[from, to], 3.0, 2.0),
        ("CUBICSPLINE", &spline, 2.0, 3.0),
        ("CUBICSPLINE", &spline, 8.0, 2.0),
    ] {
        let edge = [(x + 0.85, 0.0), (x + 1.05, 0.0)];
        assert_eq!(
            animated("translation", interpolation, keys, time, edge),
            [true, false],
            "{interpolation} at {time}"
        );
    }
}

#[test]
fn a_rotation_takes_the_short_way() {
    // A quarter turn about Z, written with the far one of its two quaternions. After a third of it a
    // corner lies at 75 degrees, where the long way round would leave one at 45.
    let keys = [[0.0, 0.0, 0.0, 1.0], [0.0, 0.0, -FRAC_1_SQRT_2, -FRAC_1_SQRT_2]];
    let corner = |degrees: f32| {
        (1.2 * degrees.to_radians().cos() - 0.05, 1.2 * degrees.to_radians().sin() + 0.05)
    };
    assert_eq!(
        animated("rotation", "LINEAR", &keys, 1.0 + 2.0 / 3.0, [corner(75.0), corner(45.0)]),
        [true, false]
    );
}

#[test]
fn optional_extensions_that_are_not_read_are_named() {
    let model = Gltf::machine().with(|json| {
        json["extensionsUsed"] =
            json!(["KHR_materials_unlit", "KHR_materials_sheen", "KHR_materials_clearcoat"]);
        json["extensionsRequired"] = json!(["KHR_materials_clearcoat"]);
    });
    let (file, log) = (Source::from(model.glb()), Log::default());
    let heard = log.clone();
    let _app = stage(Backend::Software, move || {
        rsx! { <Model src={file} on:load={move |info| heard.push(info.ignored_extensions.join(" "))} /> }
    });
    assert_eq!(log.take(), ["KHR_materials_sheen"]);
}
