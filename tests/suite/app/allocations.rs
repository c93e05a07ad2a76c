//! A steady frame allocates nothing in software, and on the GPU no more for a larger page.

use std::time::Duration;

use strata::{
    prelude::*,
    testing::{Backend, CountingAllocator, Harness},
};

use crate::support::gpu;

/// Makes a page of so many items, and the change that comes before each frame.
type Scene = fn(usize) -> (View, Box<dyn Fn(&mut Harness, usize)>);

/// The median of the allocations in a change and its frame, once buffers and caches have grown.
fn allocations(backend: Backend, scene: Scene, items: usize) -> usize {
    let (view, change) = scene(items);
    let mut app = Harness::builder().size(320, 240).backend(backend).mount(|| view).unwrap();
    app.settle();
    let turn = |turn| {
        let before = CountingAllocator::thread();
        change(&mut app, turn);
        assert!(app.frame().presented, "turn {turn} changed the picture");
        (CountingAllocator::thread() - before).allocations
    };
    let mut counts = (1..=45).map(turn).collect::<Vec<_>>().split_off(30);
    counts.sort();
    counts[counts.len() / 2]
}

#[track_caller]
fn assert_steady(scene: Scene) {
    assert_eq!([40, 400].map(|items| allocations(Backend::Software, scene, items)), [0, 0]);
    if gpu().is_some() {
        let [few, many] = [40, 400].map(|items| allocations(Backend::Gpu, scene, items));
        // The driver frees earlier frames when it likes, which costs wgpu a few allocations.
        assert!(many <= few + 8, "{few} allocations for 40 items, and {many} for 400");
    }
}

#[test]
fn changing_numbers() {
    assert_steady(|items| {
        let values: Vec<_> = (0..items).map(|_| signal(0.0)).collect();
        let view = rsx! {
            <div class="grid grid-cols-5">
                {for value in values.clone() { <p class="rounded border text-center">{value:.2}</p> }}
            </div>
        };
        let change = move |_: &mut Harness, turn| {
            values.iter().zip(1..).for_each(|(value, n)| value.set((turn * n % 900) as f32 / 1.7));
        };
        (view, Box::new(change))
    });
}

#[test]
fn selecting_and_relabelling_keyed_rows() {
    assert_steady(|items| {
        let (factor, chosen) = (signal(1), signal(0));
        let view = rsx! {
            {for row in (0..items).map(|id| (id, id * factor.get())), key = row.0 {
                <p class:bg-sky-500={chosen.get() == row.get().0}>Row {row.get().1 % 1000}</p>
            }}
        };
        let change = move |_: &mut Harness, turn: usize| {
            chosen.set(turn % 8);
            factor.set(turn + 1);
        };
        (view, Box::new(change))
    });
}

#[test]
fn scrolling() {
    assert_steady(|items| {
        let view = rsx! {
            <div class="h-screen overflow-y-auto">
                {for row in 0..items { <p class="border-b hover:bg-sky-100">Row {row}</p> }}
            </div>
        };
        let change = |app: &mut Harness, turn: usize| {
            app.move_mouse(50.0, 50.0);
            app.wheel(0.0, if turn % 20 < 10 { 37.0 } else { -31.0 });
        };
        (view, Box::new(change))
    });
}

#[test]
fn scrolling_a_virtual_list() {
    assert_steady(|items| {
        let view = rsx! {
            <VirtualList class="h-screen" count={items * 100} row_height=24.0 recycle
                         row={move |index| rsx! { <p>Row {index}</p> }} />
        };
        let change = |app: &mut Harness, _| {
            app.move_mouse(50.0, 50.0);
            app.wheel(0.0, 37.0);
        };
        (view, Box::new(change))
    });
}

#[test]
fn animating() {
    assert_steady(|items| {
        let view = rsx! {
            <div class="size-10 animate-spin bg-sky-500" />
            <div class="animate-pulse">Loading</div>
            {for row in 0..items { <p>Row {row}</p> }}
        };
        (view, Box::new(|app, _| app.advance(Duration::from_millis(16))))
    });
}

#[test]
fn streaming_a_plot() {
    assert_steady(|items| {
        let series = Series::new(items * 20);
        let append = {
            let series = series.clone();
            move |count| {
                let xs = (series.appended()..).take(count).map(|x| x as f64);
                series.extend(xs.map(|x| (x, (x / 9.0).sin())));
            }
        };
        append(items * 20);
        let view = rsx! { <Plot axes=false legend=false><Trace series={series} /></Plot> };
        (view, Box::new(move |_, _| append(items)))
    });
}

#[test]
fn moving_meshes() {
    assert_steady(|items| {
        let lift = signal(0.0);
        let view = rsx! {
            <Canvas3D class="size-16" environment="none">
                <PerspectiveCamera position={[0.0, 0.0, 9.0]} />
                {for n in 0..items {
                    <Mesh position={[n as f32 - 3.0, lift.get(), 0.0]}><BoxGeometry /><BasicMaterial color="#ff0000" /></Mesh>
                }}
            </Canvas3D>
        };
        (view, Box::new(move |_, turn| lift.set((turn % 5) as f32)))
    });
}
