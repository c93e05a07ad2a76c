//! The benchmark's screens, as ordinary Strata code.

use std::rc::Rc;

use harness::{Change, LINES, LogRow, POINTS, Screen};
use strata::{prelude::*, reactive::Owner};

#[derive(Clone)]
enum Page {
    Empty,
    Tiles(Rc<[Tile]>),
    Rows,
    Log(&'static [LogRow]),
    Plot(Vec<Series>),
}

#[derive(Clone, Copy)]
struct Tile {
    label: &'static str,
    value: Signal<f32>,
}

#[derive(Clone, PartialEq)]
struct Row {
    id: u32,
    label: Rc<str>,
}

#[derive(Clone, Copy)]
pub struct State {
    page: Signal<Page>,
    /// Owns the signals that the page was given.
    page_owner: Stored<Owner>,
    rows: Signal<Vec<Row>>,
    selected: Signal<Option<u32>>,
    log: NodeRef,
}

impl State {
    pub fn new() -> Self {
        Self {
            page: signal(Page::Empty),
            page_owner: stored(Owner::root()),
            rows: signal(Vec::new()),
            selected: signal(None),
            log: node_ref(),
        }
    }

    pub fn apply(self, change: Change) {
        match change {
            Change::Show(screen) => self.show(screen),
            Change::Values(values) => self.page.with(|page| {
                if let Page::Tiles(tiles) = page {
                    values.into_iter().for_each(|(index, value)| tiles[index].value.set(value));
                }
            }),
            Change::Append(new) => {
                self.rows.update(|rows| {
                    rows.extend(
                        new.into_iter().map(|row| Row { id: row.id, label: row.label.into() }),
                    )
                });
            }
            Change::Labels(labels) => {
                self.rows.update(|rows| {
                    labels.into_iter().for_each(|(index, label)| rows[index].label = label.into())
                });
            }
            Change::Select { id } => self.selected.set(Some(id)),
            Change::Swap(a, b) => self.rows.update(|rows| rows.swap(a, b)),
            Change::Remove(index) => self.rows.update(|rows| drop(rows.remove(index))),
            Change::Clear => self.rows.update(Vec::clear),
            Change::ScrollTo(top) => self.log.scroll_to(0.0, top),
            Change::Stream(samples) => self.page.with(|page| {
                if let Page::Plot(lines) = page {
                    lines.iter().zip(&*samples).for_each(|(series, new)| append(series, new));
                }
            }),
            Change::Resize(_) => unreachable!("the window resizes, not the state"),
        }
    }

    fn show(self, screen: Screen) {
        self.page_owner.get().dispose();
        self.page_owner.set(Owner::root());
        self.page.set(self.page_owner.get().run(|| {
            match screen {
                Screen::Empty => Page::Empty,
                Screen::Tiles(tiles) => Page::Tiles(
                    tiles
                        .iter()
                        .map(|tile| Tile { label: tile.label, value: signal(tile.value) })
                        .collect(),
                ),
                Screen::Rows => Page::Rows,
                Screen::Log(rows) => Page::Log(rows),
                Screen::Plot(lines) => {
                    let series: Vec<_> = lines.iter().map(|_| Series::new(POINTS)).collect();
                    series.iter().zip(&lines).for_each(|(series, new)| append(series, new));
                    Page::Plot(series)
                }
            }
        }));
    }
}

/// A sample's x is its number.
fn append(series: &Series, samples: &[f32]) {
    series.extend((series.appended()..).zip(samples).map(|(x, &y)| (x as f64, f64::from(y))));
}

#[component]
pub fn Screens(state: State) -> View {
    rsx! {
        <div class="h-screen bg-[#0f172a] text-sm/6 whitespace-nowrap text-[#f1f5f9]">
            {match state.page.get() {
                Page::Empty => <></>,
                Page::Tiles(tiles) => <Tiles tiles={tiles} />,
                Page::Rows => <Table rows={state.rows} selected={state.selected} />,
                Page::Log(rows) => <Log rows={rows.peek()} scroller={state.log} />,
                Page::Plot(lines) => <Lines lines={lines} />,
            }}
        </div>
    }
}

#[component]
fn Tiles(tiles: Live<Rc<[Tile]>>) -> View {
    rsx! {
        <div class="grid h-full grid-cols-40 grid-rows-25 gap-0.5 p-px">
            {for tile in tiles.get().to_vec() {
                <div class="rounded-sm border border-[#475569] bg-[#1e293b] pt-1.5 text-center">
                    <div class="h-3 text-[10px]/3 text-[#94a3b8]">{tile.label}</div>
                    <div class="h-3.75 text-xs/3.75">{tile.value:.2}</div>
                </div>
            }}
        </div>
    }
}

#[component]
fn Table(rows: Signal<Vec<Row>>, selected: Live<Option<u32>>) -> View {
    let selected = selector(move || selected.get());
    rsx! {
        <div class="h-full overflow-y-auto">
            {for row in rows.get(), key = row.id {
                let id = row.peek_with(|row| row.id);
                rsx! {
                    <div class="flex h-6" class:"bg-[#1d4ed8]"={selected.is(Some(id))}>
                        <div class="h-6 w-20 flex-none">{id}</div>
                        <div class="h-6 w-100 flex-none">{row.get().label}</div>
                        <button class="my-0.5 h-5 w-18 flex-none rounded-sm bg-[#475569] leading-5"
                                on:click={move |_| rows.update(|rows| rows.retain(|row| row.id != id))}>Remove</button>
                    </div>
                }
            }}
        </div>
    }
}

#[component]
fn Log(rows: &'static [LogRow], scroller: NodeRef) -> View {
    rsx! {
        <VirtualList ref={scroller} class="h-full" count={rows.len()} row_height=24.0 recycle row={move |index| rsx! {
            <div class="flex h-6">
                <div class="h-6 w-30 flex-none">{rows[index.get()][0]}</div>
                <div class="h-6 w-40 flex-none">{rows[index.get()][1]}</div>
                <div class="h-6 w-100 flex-none">{rows[index.get()][2]}</div>
                <div class="h-6 w-40 flex-none">{rows[index.get()][3]}</div>
            </div>
        }} />
    }
}

#[component]
fn Lines(lines: Live<Vec<Series>>) -> View {
    rsx! {
        <Plot class="h-150 w-400 bg-[#1e293b]" y={Axis::linear().range(0.0..=1.0)} window={(POINTS - 1) as f64}
              axes=false legend=false interactive=false>
            {for (series, [r, g, b]) in lines.get().into_iter().zip(LINES) {
                <Trace series={series} color={Color::rgb(r, g, b)} class="stroke-[1.5]" />
            }}
        </Plot>
    }
}
