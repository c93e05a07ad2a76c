//! A to-do list: a form, keyed rows, editing in place, a spring and a ripple.

use strata::prelude::*;

#[derive(Clone, PartialEq)]
struct Task {
    id: u32,
    title: String,
    done: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    All,
    Open,
    Done,
}

impl Filter {
    fn admits(self, task: &Task) -> bool {
        self == Self::All || task.done == (self == Self::Done)
    }
}

#[derive(Clone, Copy)]
struct Tasks(Signal<Vec<Task>>);

impl Tasks {
    fn add(self, title: &str) {
        self.0.update(|tasks| {
            let id = tasks.last().map_or(0, |last| last.id + 1);
            tasks.push(Task { id, title: title.to_owned(), done: false });
        });
    }

    fn edit(self, id: u32, change: impl FnOnce(&mut Task)) {
        self.0.update(|tasks| _ = tasks.iter_mut().find(|task| task.id == id).map(change));
    }

    fn remove(self, is_unwanted: impl Fn(&Task) -> bool) {
        self.0.update(|tasks| tasks.retain(|task| !is_unwanted(task)));
    }

    fn matching(self, filter: Filter) -> Vec<Task> {
        self.0.with(|tasks| tasks.iter().filter(|task| filter.admits(task)).cloned().collect())
    }

    fn count(self, filter: Filter) -> usize {
        self.0.with(|tasks| tasks.iter().filter(|task| filter.admits(task)).count())
    }
}

#[component]
fn IconButton(label: Live<String>, path: &'static str, on_click: Callback<PointerEvent>) -> View {
    rsx! {
        <button aria-label={label} on:click={on_click}
                class="rounded-md p-1.5 text-slate-400 opacity-0 transition group-hover:opacity-100
                       hover:bg-slate-500/15 hover:text-indigo-500 focus-visible:opacity-100">
            <svg viewBox="0 0 16 16" class="size-4 fill-none stroke-current" stroke-width="1.5"
                 stroke-linecap="round" stroke-linejoin="round"><path d={path} /></svg>
        </button>
    }
}

#[component]
fn Row(task: Live<Task>, tasks: Tasks) -> View {
    let (id, editing, checkbox) = (task.peek().id, signal(false), node_ref());
    let rename = move |event: InputEvent| match event.value.trim() {
        "" => tasks.remove(|task| task.id == id),
        title => tasks.edit(id, |task| task.title = title.to_owned()),
    };
    let draft = signal(String::new());
    let start = move || {
        draft.set(task.peek().title);
        editing.set(true);
    };
    let finish = move |event: KeyboardEvent| {
        if event.key == "Escape" {
            draft.set(task.peek().title);
        }
        if matches!(event.key.as_str(), "Enter" | "Escape") {
            event.prevent_default();
            checkbox.focus();
        }
    };
    rsx! {
        <li class="group flex min-h-12 items-center gap-3 px-5 transition-opacity duration-300 starting:opacity-0">
            <input type="checkbox" class="size-4.5 shrink-0" ref={checkbox} aria-label={task.get().title}
                   checked={task.get().done}
                   on:change={move |event| tasks.edit(id, |task| task.done = event.checked)} />
            {if editing.get() {
                <input class="-mx-2 min-w-0 grow rounded-md px-2 py-1 outline-2 outline-indigo-500"
                       autofocus aria-label="Title" bind:value={draft} on:change={rename}
                       on:keydown={finish} on:blur={move |_| editing.set(false)} />
            } else {
                <span class="min-w-0 grow py-2.5 break-words transition-colors"
                      class:line-through={task.get().done} class:text-slate-400={task.get().done}
                      on:dblclick={move |_| start()}>{task.get().title}</span>
                <div class="-mr-2 flex">
                    <IconButton label={format!("Rename {}", task.get().title)}
                                path="M3 13l.6-3L11 2.6 13.4 5 6 12.4z" on:click={move |_| start()} />
                    <IconButton label={format!("Delete {}", task.get().title)} path="M4 4l8 8M12 4l-8 8"
                                on:click={move |_| tasks.remove(|task| task.id == id)} />
                </div>
            }}
        </li>
    }
}

#[component]
fn Todo() -> View {
    let tasks = Tasks(signal(Vec::new()));
    for title in
        ["Rotate the TLS certificates", "Replace the fan in rack B4", "Write up the outage"]
    {
        tasks.add(title);
    }
    tasks.edit(0, |task| task.done = true);

    let (draft, filter) = (signal(String::new()), signal(Filter::All));
    let submit = move || {
        if !draft.peek().trim().is_empty() {
            tasks.add(draft.peek().trim());
            // The new task should not go straight out of sight.
            filter.update(|filter| {
                *filter = if *filter == Filter::Done { Filter::All } else { *filter }
            });
        }
        draft.set(String::new());
    };
    let progress =
        spring(move || tasks.count(Filter::Done) as f32 / tasks.count(Filter::All).max(1) as f32);

    rsx! {
        <main class="flex h-screen justify-center bg-slate-100 p-6 text-slate-800 accent-indigo-600
                     dark:bg-slate-950 dark:text-slate-100 dark:scheme-dark">
            <section class="flex w-full max-w-lg flex-col overflow-hidden rounded-2xl bg-white shadow-xl
                            shadow-slate-900/5 dark:bg-slate-900">
                <header class="space-y-4 p-5">
                    <div class="flex items-baseline justify-between">
                        <h1 class="text-2xl font-semibold tracking-tight">Today</h1>
                        <p role="status" class="text-sm text-slate-500">
                            {tasks.count(Filter::Done)} of {tasks.count(Filter::All)} done
                        </p>
                    </div>
                    <div class="h-1.5 rounded-full bg-slate-500/15">
                        <div class="h-full rounded-full bg-indigo-500" style:width={percent(progress.get() * 100.0)} />
                    </div>
                    <form class="flex gap-2" on:submit={move |_| submit()}>
                        <input class="min-w-0 grow rounded-lg border border-slate-500/30 px-3 py-2 -outline-offset-1
                                      placeholder:text-slate-400 focus:outline-2 focus:outline-indigo-500"
                               autofocus placeholder="What needs doing?" bind:value={draft} />
                        <button class="rounded-lg bg-indigo-600 px-4 font-medium text-white transition-colors
                                       hover:bg-indigo-500" ref={ripple()}>Add</button>
                    </form>
                </header>
                <ul class="grow divide-y divide-slate-500/10 overflow-y-auto border-y border-slate-500/15">
                    {for task in tasks.matching(filter.get()), key = task.id { <Row task={task} tasks={tasks} /> }}
                    {if tasks.count(filter.get()) == 0 {
                        <li class="p-10 text-center text-slate-400">Nothing here.</li>
                    }}
                </ul>
                <footer class="flex items-center gap-1 p-3 text-sm text-slate-500 select-none">
                    {for (name, choice) in [("All", Filter::All), ("Open", Filter::Open), ("Done", Filter::Done)] {
                        <button class="rounded-full px-3 py-1.5 transition-colors hover:bg-slate-500/10
                                       aria-pressed:bg-indigo-500/15 aria-pressed:text-indigo-500"
                                aria-pressed={filter.get() == choice} ref={ripple()}
                                on:click={move |_| filter.set(choice)}>{name}</button>
                    }}
                    <button class="ml-auto rounded-full px-3 py-1.5 enabled:hover:bg-slate-500/10 disabled:opacity-40"
                            disabled={tasks.count(Filter::Done) == 0}
                            on:click={move |_| tasks.remove(|task| task.done)}>Clear done</button>
                </footer>
            </section>
        </main>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("To do").size(560, 640).min_size(380, 400).launch(|| rsx! { <Todo /> })
}
