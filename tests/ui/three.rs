use strata::prelude::*;

fn element_in_a_mesh() -> View {
    rsx! { <Canvas3D><Mesh><BoxGeometry /> <div>{1}</div></Mesh></Canvas3D> }
}

fn text_in_a_branch() -> View {
    rsx! { <Canvas3D>{if true { "a" <Group /> }}</Canvas3D> }
}

fn mesh_outside_a_canvas() -> View {
    rsx! { <div><Mesh /></div> }
}

fn bad_colour() -> View {
    rsx! { <Canvas3D><AmbientLight color="#12" /></Canvas3D> }
}

fn bad_tone_mapping() -> View {
    rsx! { <Canvas3D tone_mapping="acse" /> }
}

fn bad_environment() -> View {
    rsx! { <Canvas3D environment="sunset" /> }
}

fn bad_shader() -> View {
    rsx! { <Canvas3D><Mesh><ShaderMaterial wgsl="fn one() -> f32 { return uno; }" /></Mesh></Canvas3D> }
}

fn main() {}
