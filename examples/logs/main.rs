//! Ten million log lines, with more streaming in, and a filter that searches them in the background.

mod line;

use std::{collections::VecDeque, time::Duration};

use line::{Filter, LINES_PER_SECOND, Level, Line};
use strata::prelude::*;

const FIRST_LINES: u32 = 10_000_000;
const TICKS_PER_SECOND: u32 = 20;
/// Few enough that a search shows its first matches, and gives way to the next one, at once.
const LINES_PER_JOB: u32 = 100_000;

/// The lines that a filter has let through so far.
#[derive(Clone, Copy)]
struct Search {
    /// `None` while there is no filter.
    matches: Signal<Option<VecDeque<Line>>>,
    /// How many of the oldest lines are still to be looked at.
    unsearched: Signal<u32>,
}

impl Search {
    /// It goes from the newest line back, so matches arrive above those that the user is reading.
    fn start(filter: Memo<Filter>, total: Signal<u32>) -> Self {
        let search = Self { matches: signal(None), unsearched: signal(0) };
        // What a run starts ends with it, so a new filter cancels the old one's work.
        effect(move || {
            let filter = filter.get();
            let (is_on, mut newest) = (!filter.admits_all(), total.peek());
            search.matches.set(is_on.then(VecDeque::new));
            search.unsearched.set(if is_on { newest } else { 0 });
            if is_on {
                spawn_local(search.go_back(filter.clone()));
                effect(move || {
                    let found = filter.scan(std::mem::replace(&mut newest, total.get())..newest);
                    search.add(|matches| matches.extend(found));
                });
            }
        });
        search
    }

    async fn go_back(self, filter: Filter) {
        while let end @ 1.. = self.unsearched.peek() {
            let (start, filter) = (end.saturating_sub(LINES_PER_JOB), filter.clone());
            let found = background(move || filter.scan(start..end)).await;
            self.add(|matches| found.into_iter().rev().for_each(|line| matches.push_front(line)));
            self.unsearched.set(start);
        }
    }

    fn add(self, change: impl FnOnce(&mut VecDeque<Line>)) {
        self.matches.update(|matches| change(matches.get_or_insert_default()));
    }

    fn count(self) -> Option<usize> {
        self.matches.with(|matches| matches.as_ref().map(VecDeque::len))
    }

    fn line(self, index: usize) -> Line {
        self.matches.with(|matches| matches.as_ref().map_or(Line(index as u32), |all| all[index]))
    }
}

/// `1234567` as `1,234,567`.
fn grouped(number: usize) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[component]
fn Row(line: Live<Line>) -> View {
    rsx! {
        <div class="flex h-full items-center gap-4 px-4 whitespace-pre hover:bg-white/5"
             class:"bg-rose-500/10"={line.get().level() == Level::Error}>
            <span class="w-20 shrink-0 text-right text-slate-600 select-none">{grouped(line.get().0 as usize + 1)}</span>
            <span class="shrink-0 text-slate-500">{line.get().time()}</span>
            <span class="w-10 shrink-0 font-bold uppercase" class={match line.get().level() {
                Level::Debug => "text-slate-500",
                Level::Info => "text-sky-400",
                Level::Warn => "text-amber-400",
                Level::Error => "text-rose-400",
            }}>{line.get().level().name()}</span>
            <span class="w-18 shrink-0 text-violet-300">{line.get().service()}</span>
            <span class="truncate">{line.get().message()}</span>
        </div>
    }
}

#[component]
fn Logs() -> View {
    let (total, paused) = (signal(FIRST_LINES), signal(false));
    effect(move || {
        if !paused.get() {
            interval(Duration::from_secs(1) / TICKS_PER_SECOND, move || {
                total.update(|total| {
                    *total = total.saturating_add(LINES_PER_SECOND / TICKS_PER_SECOND)
                });
            });
        }
    });

    let (query, least) = (signal(String::new()), signal(Level::Debug));
    let filter = memo(move || Filter {
        least: least.get(),
        words: query.get().split_whitespace().map(str::to_ascii_lowercase).collect(),
    });
    let search = Search::start(filter, total);
    let count = memo(move || search.count().unwrap_or_else(|| total.get() as usize));

    let (list, field) = (list_ref(), node_ref());
    on_shortcut("Mod+F", move || field.focus());
    effect(move || filter.with(|_| list.scroll_to_end()));

    rsx! {
        <main class="relative flex h-screen flex-col bg-slate-950 text-sm text-slate-200 scheme-dark">
            <header class="flex items-center gap-3 border-b border-white/10 bg-slate-900 px-4 py-3 select-none">
                <h1 class="text-base font-semibold">Logs</h1>
                <input type="search" autofocus ref={field} bind:value={query} aria-label="Filter"
                       placeholder="Filter, such as: billing timed out"
                       class="min-w-0 grow rounded-lg border border-white/10 bg-slate-950 px-3 py-1.5 -outline-offset-1
                              placeholder:text-slate-500 focus:outline-2 focus:outline-sky-500" />
                <div role="group" aria-label="Least level" class="flex rounded-lg bg-slate-950 p-0.5">
                    {for level in Level::ALL {
                        <button class="rounded-md px-3 py-1 text-slate-400 capitalize transition-colors hover:text-white
                                       aria-pressed:bg-slate-700 aria-pressed:text-white"
                                aria-pressed={least.get() == level} on:click={move |_| least.set(level)}>
                            {level.name()}
                        </button>
                    }}
                </div>
                <button class="w-20 rounded-lg bg-slate-700 py-1.5 transition-colors hover:bg-slate-600" ref={ripple()}
                        on:click={move |_| paused.update(|paused| *paused = !*paused)}>
                    {if paused.get() { "Resume" } else { "Pause" }}
                </button>
            </header>
            <VirtualList class="grow font-mono text-[13px] outline-none" aria-label="Log lines"
                         count={count} row_height=22.0 follow_tail handle={list}
                         row_key={move |index: usize| search.line(index).0}
                         row={move |index| rsx! { <Row line={search.line(index.get())} /> }} />
            {if count.get() == 0 && search.unsearched.get() == 0 {
                <p class="absolute inset-x-0 top-1/2 text-center text-slate-500">No line matches.</p>
            }}
            {if !list.is_at_end() {
                <button class="absolute right-6 bottom-12 rounded-full bg-sky-600 px-4 py-2 font-medium text-white shadow-lg
                               transition select-none hover:bg-sky-500 starting:translate-y-2 starting:opacity-0"
                        on:click={move |_| list.scroll_to_end()}>"↓ Latest"</button>
            }}
            <footer class="flex justify-between border-t border-white/10 bg-slate-900 px-4 py-1.5 text-xs text-slate-400 tabular-nums">
                <p>
                    {search.count().map(|count| format!("{} of ", grouped(count)))}
                    {grouped(total.get() as usize)} lines
                </p>
                {if search.unsearched.get() > 0 {
                    <p>"Searching… "{100.0 - 100.0 * f64::from(search.unsearched.get()) / f64::from(total.get()):.0}%</p>
                }}
            </footer>
        </main>
    }
}

fn main() -> strata::Result<()> {
    Window::new().title("Logs").size(1000, 640).min_size(640, 320).launch(|| rsx! { <Logs /> })
}
