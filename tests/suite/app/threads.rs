//! A heavy frame is shared among threads, and none of them is the app's.

use strata::{prelude::*, testing::Harness};

use crate::support::{alone, backends};

#[test]
fn a_dense_frame_is_drawn_while_the_app_keeps_rayon_busy() {
    alone(None, || {
        rayon::spawn_broadcast(|_| {
            loop {
                std::thread::park();
            }
        });
        let pictures = backends().into_iter().map(|backend| {
            let view = || rsx! {
                <div class="grid grid-cols-12 text-[8px]/2.5">
                    {for n in 0..900 {
                        <p class:opacity-50={n % 100 == 0} class:underline={n % 7 == 0}>{n * 7919}</p>
                    }}
                </div>
                <Canvas3D class="size-8"><PerspectiveCamera position={[0.0, 0.0, 3.0]} /></Canvas3D>
                <div class="fixed inset-20 rounded-3xl bg-sky-500/50 shadow-2xl">Over them all</div>
            };
            Harness::builder().size(600, 800).backend(backend).mount(view).unwrap().screenshot()
        });
        let pictures: Vec<_> = pictures.collect();
        let [first, last] = [0, pictures.len() - 1].map(|at| pictures[at].pixels().as_flattened());
        assert!(first.iter().filter(|&&channel| channel < 128).count() > 10_000);
        assert!(first.iter().zip(last).all(|(a, b)| a.abs_diff(*b) <= 3));
    });
}
