//! A table of a store's items.

mod column;
mod header;
mod order;

use std::{hash::Hash, rc::Rc};

use strata_style::px;

use column::{Content, SortKey};
pub use column::{RowFilter, Sort, TableColumn};
use header::{Heading, sane_width};
use order::Order;

use super::{Row, Store, timeline::set_if_changed};
use crate::{
    View, component,
    event::KeyboardEvent,
    reactive::{
        Live, Signal, Stored, binding, component_body, effect, memo, signal, stored, untrack,
    },
    rsx,
    view::Attrs,
    widgets::{RowAlign, VirtualList, list_ref},
};

/// Shows a [`Store`] of any size, sorted and filtered, under a sticky header whose columns the user
/// can resize. It takes a `div`'s attributes.
///
/// A changed item costs its own cells, and its move if it sorts elsewhere. The selection is a key, so
/// it stays with its item. The header hides the rows under it with the table's background, which is
/// white, or slate in dark mode, unless a `bg-*` class says otherwise.
///
/// ```
/// use strata::prelude::*;
///
/// struct Host { name: String, load: f64 }
///
/// let hosts = store::<u32, Host>();
/// let (search, selected) = (signal(String::new()), signal(None));
/// let columns = vec![
///     TableColumn::text("Name", |host: &Host| host.name.clone()),
///     TableColumn::number("Load", Unit::RATIO, |host: &Host| host.load),
/// ];
/// let view = rsx! {
///     <input bind:value={search} />
///     <DataTable class="h-96" rows={hosts} columns={columns} filter={search} selected={selected} />
/// };
/// ```
#[component]
pub fn DataTable<K: Eq + Hash + Clone + 'static, T: 'static>(
    /// The items.
    rows: Store<K, T>,
    /// What it shows of each. Their closures must read no signal.
    columns: Vec<TableColumn<T>>,
    /// Which items it shows: some text to search for, or a [`RowFilter`].
    #[prop(into, default)]
    filter: Live<RowFilter<T>>,
    /// The order, which a click on a heading changes. `None` is the store's.
    sort: Option<Signal<Option<Sort>>>,
    /// The selected item, which a click or an arrow key changes. Setting it scrolls there.
    selected: Option<Signal<Option<K>>>,
    /// The item under the pointer. Setting it highlights that row.
    hovered: Option<Signal<Option<K>>>,
    /// The height of a row.
    #[prop(default = 28.0)]
    row_height: Live<f32>,
    #[prop(attrs)] rest: Attrs,
) -> View {
    let sort = sort.unwrap_or_else(|| signal(None));
    let [selected, hovered] = [selected, hovered].map(|key| key.unwrap_or_else(|| signal(None)));
    let widths: Rc<[_]> = columns.iter().map(|column| signal(sane_width(column.width))).collect();
    let columns: Rc<[_]> = columns.into();
    let table = Table::new(rows, columns.clone(), filter, sort);
    let total_width = memo({
        let widths = widths.clone();
        move || widths.iter().map(|width| width.get()).sum::<f32>()
    });

    let list = list_ref();
    let index_of = move |key: Option<K>| table.index_of(&rows.row(&key?)?);
    effect(move || {
        let key = selected.get();
        if let Some(index) = untrack(|| index_of(key)) {
            list.scroll_to_index(index, RowAlign::Nearest);
        }
    });
    let key = move |event: KeyboardEvent| {
        let (now, last) = (index_of(selected.peek()), table.len().saturating_sub(1));
        let page = list.visible().len().saturating_sub(1).max(1);
        let index = match event.key.as_str() {
            "ArrowDown" => now.map_or(list.visible().start, |now| now + 1),
            "ArrowUp" => now.map_or(list.visible().start, |now| now.saturating_sub(1)),
            "PageDown" => now.unwrap_or(0) + page,
            "PageUp" => now.unwrap_or(0).saturating_sub(page),
            "Home" => 0,
            "End" => last,
            _ => return,
        };
        if let Some(row) = table.row(index.min(last)) {
            selected.set(Some(row.key().clone()));
            event.prevent_default();
        }
    };

    let headings: View = (columns.iter().zip(&*widths).enumerate())
        .map(|(index, (column, &width))| {
            let (title, is_number) = (column.title.clone(), column.is_number());
            rsx! { <Heading column={index} title={title} is_number={is_number} width={width} sort={sort} /> }
        })
        .collect();
    // Rows may move under a pointer that is at rest.
    let pointed_at = signal(None::<Live<usize>>);
    effect(move || {
        if let Some(index) = pointed_at.get().filter(|index| index.is_alive()) {
            set_if_changed(hovered, table.row(index.get()).map(|row| row.key().clone()));
        }
    });
    let leave = move || {
        if pointed_at.peek().is_some() {
            pointed_at.set(None);
            set_if_changed(hovered, None);
        }
    };
    let row = move |index: Live<usize>| {
        let Some(mut last) = untrack(|| table.row(index.get())) else { return View::default() };
        let row = memo(move || {
            last = table.row(index.get()).unwrap_or_else(|| last.clone());
            last.clone()
        });
        let is = move |key: Signal<Option<K>>| {
            memo(move || row.with(|row| key.with(|key| key.as_ref() == Some(row.key()))))
        };
        let (is_selected, is_hovered) = (is(selected), is(hovered));
        let cells: View =
            (0..columns.len()).map(|n| cell(n, &columns[n], widths[n], row)).collect();
        rsx! {
            <div role="row" class="flex h-full items-center border-b border-current/5"
                 class={if is_selected.get() { "bg-sky-500/20" } else if is_hovered.get() { "bg-current/5" } else { "" }}
                 style:min-width={px(total_width.get())}
                 aria-rowindex={index.get() + 2} aria-selected={is_selected}
                 on:click={move |_| selected.set(Some(row.peek().key().clone()))}
                 on:pointerenter={move |_| pointed_at.set(Some(index))}
                 on:pointerleave={move |_| leave()}>
                {cells}
            </div>
        }
    };
    let header = rsx! {
        <div role="row" class="flex h-8 border-b border-current/15 text-xs" style:min-width={px(total_width.get())}>
            {headings}
        </div>
    };
    rsx! {
        <VirtualList role="grid" class="bg-white text-sm tabular-nums select-none *:first:bg-inherit dark:bg-slate-900"
                     aria-rowcount={table.len() + 1} count={table.len()} row_height={row_height} recycle
                     row={row} header={header} handle={list} on:keydown={key} {..rest} />
    }
}

/// The rows in their order.
struct Table<K, T> {
    order: Stored<Order<K, T>>,
    reordered: Signal<()>,
}

impl<K: Eq + Hash + Clone + 'static, T: 'static> Table<K, T> {
    fn new(
        rows: Store<K, T>,
        columns: Rc<[TableColumn<T>]>,
        filter: Live<RowFilter<T>>,
        sort: Signal<Option<Sort>>,
    ) -> Self {
        let table = Self { order: stored(Order::new(false)), reordered: signal(()) };
        binding(move || {
            let (filter, sort, columns) = (filter.get(), sort.get(), columns.clone());
            let key = move |item: &T| {
                let column = sort.and_then(|sort| columns.get(sort.column));
                let key = || column.map_or(SortKey::None, |column| column.sort_key(item));
                filter.keeps(item, &columns).then(key)
            };
            let revise = move |rows: &[Row<K, T>]| {
                let mut moved = false;
                table.order.update(|order| moved = component_body(|| order.revise(rows, &key)));
                if moved {
                    table.reordered.set(());
                }
            };
            table.order.set(Order::new(sort.is_some_and(|sort| sort.descending)));
            table.reordered.set(());
            revise(&untrack(|| rows.rows()));
            rows.follow(revise);
        });
        table
    }

    fn read<R>(self, f: impl FnOnce(&Order<K, T>) -> R) -> R {
        self.reordered.get();
        self.order.with(f)
    }

    fn len(self) -> usize {
        self.read(Order::len)
    }

    fn row(self, index: usize) -> Option<Row<K, T>> {
        self.read(|order| order.row(index).cloned())
    }

    fn index_of(self, row: &Row<K, T>) -> Option<usize> {
        self.read(|order| order.index_of(row))
    }
}

impl<K, T> Clone for Table<K, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<K, T> Copy for Table<K, T> {}

fn cell<K: 'static, T: 'static>(
    index: usize,
    column: &TableColumn<T>,
    width: Signal<f32>,
    row: Live<Row<K, T>>,
) -> View {
    let content = match (&column.cell, &column.content) {
        (&Some((ref view, copy)), _) => view(Live::derive(move || row.with_value(copy))),
        (None, Content::Text(text)) => {
            let text = text.clone();
            rsx! { {row.with_value(&*text)} }
        }
        (None, &Content::Number(ref number, unit)) => {
            let number = number.clone();
            rsx! { {unit.display(row.with_value(&*number))} }
        }
    };
    let is_number = column.is_number();
    rsx! {
        <div role="gridcell" aria-colindex={index + 1}
             class="shrink-0 truncate px-3" class:text-right={is_number} style:width={px(width.get())}>
            {content}
        </div>
    }
}
