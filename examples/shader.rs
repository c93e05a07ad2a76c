//! Custom shaders: a field of particles that a compute pass moves, around a sphere shaded in GLSL.
//!
//! They need a GPU. The software backend draws each material's fallback.

use strata::{
    prelude::*,
    three::custom_shader::{ComputePass, CustomShaderPipeline, FaceCullMode, StorageBuffer},
};

const PARTICLES: u32 = 64 * 1024;

const MOVE_PARTICLES: &str = "
    struct Clock { time: f32, elapsed: f32 }
    @group(0) @binding(0) var<uniform> clock: Clock;
    @group(0) @binding(1) var<storage, read_write> particles: array<vec4f>;

    @compute @workgroup_size(64)
    fn step(@builtin(global_invocation_id) id: vec3u) {
        let p = particles[id.x].xyz;
        let radius = length(p.xz);
        let angle = atan2(p.z, p.x) + clock.elapsed * 2.0 * pow(radius, -1.5);
        let wave = 0.12 * (radius - 1.0) * sin(2.0 * angle + 3.0 * radius - clock.time);
        let height = mix(p.y, wave, min(clock.elapsed, 1.0));
        particles[id.x] = vec4f(radius * cos(angle), height, radius * sin(angle), 1.0);
    }";

const DRAW_PARTICLES: &str = "
    struct Camera { model_view: mat4x4f, projection: mat4x4f }
    @group(0) @binding(0) var<uniform> camera: Camera;
    @group(0) @binding(1) var<storage> particles: array<vec4f>;

    struct Spark { @builtin(position) clip: vec4f, @location(0) corner: vec2f, @location(1) color: vec3f }

    @vertex
    fn place(@builtin(vertex_index) index: u32) -> Spark {
        let particle = particles[index / 3u];
        let corner = array(vec2f(-1.7, -1.0), vec2f(1.7, -1.0), vec2f(0.0, 2.0))[index % 3u];
        let seen = camera.model_view * particle + vec4f(corner * 0.012, 0.0, 0.0);
        let color = mix(vec3f(1.0, 0.75, 0.4), vec3f(0.3, 0.55, 1.0), saturate(length(particle.xz) / 2.0 - 0.6));
        return Spark(camera.projection * seen, corner, color);
    }

    @fragment
    fn paint(spark: Spark) -> @location(0) vec4f {
        return vec4f(spark.color, saturate(1.0 - length(spark.corner)));
    }";

fn particle_field() -> CustomShaderPipeline {
    // Multiples of an irrational angle never line up, so the ring looks even.
    let place = |index: u32| {
        let radius = 1.4 + 2.2 * (index as f32 / PARTICLES as f32).powf(1.3);
        let angle = (f64::from(index) * 2.399_963).sin_cos();
        [radius * angle.1 as f32, 0.0, radius * angle.0 as f32, 1.0]
    };
    let mut pipeline = CustomShaderPipeline::new(DRAW_PARTICLES);
    pipeline.set_buffer(
        "particles",
        StorageBuffer::new(&(0..PARTICLES).map(place).collect::<Vec<_>>()),
    );
    pipeline
        .compute
        .push(ComputePass { source: MOVE_PARTICLES.into(), workgroups: [PARTICLES / 64, 1, 1] });
    pipeline.vertex_count = Some(3 * PARTICLES);
    pipeline.cull_mode = FaceCullMode::None;
    pipeline.depth_write_enabled = false;
    pipeline
}

fn shader() -> View {
    let (time, elapsed) = (signal(0.0_f32), signal(0.0_f32));
    on_frame(move |since| {
        elapsed.set(since.as_secs_f32());
        time.update(|time| *time += since.as_secs_f32());
    });
    let field = particle_field();
    rsx! {
        <Canvas3D class="h-screen w-full bg-slate-950">
            <PerspectiveCamera fov=40.0 position={[0.0, 3.0, 8.0]} />
            <OrbitControls />
            <Mesh>
                <SphereGeometry width_segments=64 height_segments=32 />
                <ShaderMaterial fallback="#f97316"
                    vertex="#version 450
                        layout(location = 0) in vec3 position;
                        layout(location = 1) in vec3 normal;
                        layout(location = 0) out vec3 place;
                        layout(location = 1) out vec3 facing;
                        layout(binding = 0) uniform Camera { mat4 model_view; mat4 projection; };
                        void main() {
                            place = position;
                            facing = (model_view * vec4(normal, 0.0)).xyz;
                            gl_Position = projection * model_view * vec4(position, 1.0);
                        }"
                    fragment="#version 450
                        layout(location = 0) in vec3 place;
                        layout(location = 1) in vec3 facing;
                        layout(location = 0) out vec4 color;
                        layout(binding = 1) uniform Clock { float time; };
                        void main() {
                            float bands = sin(14.0 * place.y + 1.5 * sin(5.0 * place.x + time) * sin(4.0 * place.z));
                            float rim = pow(1.0 - abs(normalize(facing).z), 2.0);
                            vec3 surface = mix(vec3(0.8, 0.25, 0.1), vec3(1.0, 0.65, 0.25), 0.5 + 0.5 * bands);
                            color = vec4(mix(surface, vec3(1.0, 0.95, 0.8), rim), 1.0);
                        }">
                    <Uniform name="time" value={time} />
                </ShaderMaterial>
            </Mesh>
            <Mesh>
                <CylinderGeometry radius_top=3.6 radius_bottom=3.6 height=0.02 radial_segments=64 />
                <ShaderMaterial pipeline={field} fallback="#60a5fa55" transparent>
                    <Uniform name="time" value={time} />
                    <Uniform name="elapsed" value={elapsed} />
                </ShaderMaterial>
            </Mesh>
        </Canvas3D>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("Custom shaders").size(1000, 700).launch(shader)
}
