//! Builds small glTF files.

use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const NEAREST: u32 = 9728;

/// The JSON and the one buffer of a model.
#[derive(Clone)]
pub struct Gltf {
    pub json: Value,
    pub buffer: Vec<u8>,
}

impl Gltf {
    /// A node `machine` with the unlit red squares `left` and `right`, each two units wide, at x = ∓2.
    /// Accessor 0 has the corners, and accessor 1 the indices.
    pub fn machine() -> Self {
        let mut model = Self {
            json: json!({
                "asset": { "version": "2.0" },
                "scenes": [{ "nodes": [0] }],
                "nodes": [
                    { "name": "machine", "children": [1, 2] },
                    { "name": "left", "mesh": 0, "translation": [-2, 0, 0] },
                    { "name": "right", "mesh": 0, "translation": [2, 0, 0] },
                ],
                "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1, "material": 0 }] }],
                "materials": [{
                    "pbrMetallicRoughness": { "baseColorFactor": [1, 0, 0, 1] },
                    "extensions": { "KHR_materials_unlit": {} },
                }],
                "accessors": [],
                "bufferViews": [],
                "buffers": [{ "byteLength": 0 }],
            }),
            buffer: Vec::new(),
        };
        model.floats(
            "VEC3",
            &[[-1.0, -1.0, 0.0], [1.0, -1.0, 0.0], [1.0, 1.0, 0.0], [-1.0, 1.0, 0.0]],
        );
        model.accessor("SCALAR", 5121, 6, &[0, 1, 2, 0, 2, 3]);
        model
    }

    /// The square of [`machine`](Self::machine) alone, white, and eight units wide around the origin.
    pub fn square() -> Self {
        Self::machine().with(|json| {
            json["nodes"] = json!([{ "mesh": 0, "scale": [4, 4, 4] }]);
            json["materials"][0]["pbrMetallicRoughness"] = json!({});
        })
    }

    /// [`machine`](Self::machine) with three clips of two seconds, in which `left` rises by four units:
    /// by its node, by a morph target, and by a joint.
    pub fn animated() -> Self {
        let mut model = Self::machine();
        let times = model.floats("SCALAR", &[[0.0], [2.0]]);
        let path = model.floats("VEC3", &[[-2.0, 0.0, 0.0], [-2.0, 4.0, 0.0]]);
        let lift = model.floats("VEC3", &[[0.0, 2.0, 0.0]; 4]);
        let attributes = json!({
            "POSITION": 0,
            "JOINTS_0": model.accessor("VEC4", 5121, 4, &[0; 16]),
            "WEIGHTS_0": model.floats("VEC4", &[[1.0, 0.0, 0.0, 0.0]; 4]),
        });
        let json = &mut model.json;
        json["meshes"][0]["primitives"][0]["attributes"] = attributes;
        json["meshes"][0]["primitives"][0]["targets"] = json!([{ "POSITION": lift }]);
        json["nodes"][2] =
            json!({ "name": "right", "mesh": 0, "skin": 0, "translation": [9, 9, 9] });
        json["nodes"].as_array_mut().unwrap().push(json!({ "translation": [2, 0, 0] }));
        json["skins"] = json!([{ "joints": [3] }]);
        let clip = |name, node, property, output| {
            let channel = json!({ "sampler": 0, "target": { "node": node, "path": property } });
            json!({ "name": name, "channels": [channel], "samplers": [{ "input": times, "output": output }] })
        };
        json["animations"] = json!([
            clip("move", 1, "translation", path),
            clip("morph", 1, "weights", times),
            clip("skin", 3, "translation", path)
        ]);
        model
    }

    pub fn floats<const N: usize>(&mut self, shape: &str, elements: &[[f32; N]]) -> usize {
        let bytes: Vec<u8> =
            elements.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(shape, FLOAT, elements.len(), &bytes)
    }

    pub fn accessor(&mut self, shape: &str, component: u32, count: usize, bytes: &[u8]) -> usize {
        let view = self.view(bytes);
        self.push("accessors", json!({ "bufferView": view, "type": shape, "componentType": component, "count": count }))
    }

    pub fn view(&mut self, bytes: &[u8]) -> usize {
        let view =
            json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": bytes.len() });
        self.buffer.extend(bytes);
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = self.buffer.len().into();
        self.push("bufferViews", view)
    }

    /// Adds a texture of one row, with a sampler of the same index that does not blend texels.
    pub fn texture(&mut self, texels: &[[u8; 4]]) -> usize {
        let image = image::RgbaImage::from_raw(texels.len() as u32, 1, texels.concat()).unwrap();
        let mut png = std::io::Cursor::new(Vec::new());
        image.write_to(&mut png, image::ImageFormat::Png).unwrap();
        let view = self.view(png.get_ref());
        let source = self.push("images", json!({ "bufferView": view, "mimeType": "image/png" }));
        let sampler = self.push("samplers", json!({ "magFilter": NEAREST, "minFilter": NEAREST }));
        self.push("textures", json!({ "source": source, "sampler": sampler }))
    }

    /// Adds to one of the lists at the top of the JSON, and returns the index.
    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json.as_object_mut().unwrap().entry(list).or_insert(json!([]));
        let list = list.as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    /// The first primitive of the first mesh.
    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    /// Gives that primitive an attribute.
    pub fn attribute<const N: usize>(&mut self, name: &str, elements: &[[f32; N]]) {
        let accessor = self.floats(&format!("VEC{N}"), elements);
        self.primitive()["attributes"][name] = accessor.into();
    }

    pub fn with(mut self, edit: impl FnOnce(&mut Value)) -> Self {
        edit(&mut self.json);
        self
    }

    pub fn glb(&self) -> Vec<u8> {
        self.glb_with(&[(b"BIN\0", &self.buffer)])
    }

    /// The JSON, and then these chunks.
    pub fn glb_with(&self, chunks: &[(&[u8; 4], &[u8])]) -> Vec<u8> {
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let number = |number: usize| (number as u32).to_le_bytes();
        let chunk = |&(kind, data): &(&[u8; 4], &[u8])| [&number(data.len()), kind, data].concat();
        let body: Vec<u8> = [(b"JSON", &*text)].iter().chain(chunks).flat_map(chunk).collect();
        [b"glTF", &number(2), &number(12 + body.len()), &*body].concat()
    }
}
