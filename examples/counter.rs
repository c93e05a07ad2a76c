//! The smallest app: one signal, and a button that changes it.

use strata::prelude::*;

#[component]
fn Counter() -> View {
    let count = signal(0);
    rsx! {
        <main class="flex h-screen flex-col items-center justify-center gap-4 bg-slate-50">
            <p class="text-6xl font-semibold text-slate-900 tabular-nums">{count}</p>
            <button class="rounded-lg bg-sky-600 px-4 py-2 text-white hover:bg-sky-500"
                    on:click={move |_| count.update(|n| *n += 1)}>Add one</button>
        </main>
    }
}

fn main() -> strata::Result<()> {
    strata::launch(|| rsx! { <Counter /> })
}
