use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    time::Duration,
};

use super::*;
use crate::report::on_report;

/// A list that closures append to.
fn journal<T>() -> (Rc<RefCell<Vec<T>>>, impl Fn(T) + Clone) {
    let entries = Rc::new(RefCell::new(Vec::new()));
    (entries.clone(), move |entry| entries.borrow_mut().push(entry))
}

#[test]
fn a_node_stays_small() {
    assert!(size_of::<graph::Node>() <= 144);
}

#[test]
fn a_diamond_runs_its_effect_once_with_consistent_values() {
    let source = signal(1);
    let (double, triple) = (memo(move || source.get() * 2), memo(move || source.get() * 3));
    let (seen, note) = journal();
    effect(move || note((double.get(), triple.get())));
    flush();
    source.set(2);
    source.set(5);
    flush();
    assert_eq!(*seen.borrow(), [(2, 3), (10, 15)]);
}

#[test]
fn an_unchanged_memo_stops_the_change() {
    let source = signal(1);
    let odd = memo(move || source.get() % 2 == 1);
    binding(move || _ = odd.get());
    flush();
    source.set(3);
    assert_eq!(flush(), 0);
    source.set(4);
    assert_eq!(flush(), 1);
}

#[test]
fn a_binding_that_reads_nothing_leaves_nothing() {
    let before = node_count();
    binding(|| {});
    assert_eq!(node_count(), before);
}

#[test]
fn a_condition_runs_before_the_content_that_it_guards() {
    let item = signal(Some(1));
    let branch = Owner::root();
    binding(move || {
        if item.get().is_none() {
            branch.dispose();
        }
    });
    branch.run(|| binding(move || _ = item.get().expect("guarded")));
    flush();
    item.set(None);
    assert_eq!(flush(), 1);
}

#[test]
fn clean_ups_run_newest_first_and_can_read_their_signals() {
    let (before, owner, (seen, note)) = (node_count(), Owner::root(), journal());
    owner.run(|| {
        let (first, second) = (note.clone(), note.clone());
        on_cleanup(move || first(1));
        let late = signal(2);
        Owner::nested().run(|| on_cleanup(move || second(late.get())));
    });
    owner.dispose();
    assert_eq!((&seen.borrow()[..], node_count()), (&[2, 1][..], before));
}

#[test]
fn context_comes_from_the_nearest_provider() {
    Owner::root().run(|| {
        provide_context(1_u8);
        Owner::nested().run(|| {
            provide_context(2_u8);
            Owner::nested().run(|| assert_eq!(use_context(), Some(2_u8)));
        });
        assert_eq!((use_context(), use_context::<u16>()), (Some(1_u8), None));
    });
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "reactive/tests.rs")]
fn a_get_in_a_component_body_names_its_line() {
    let count = signal(0);
    component_body(|| count.get());
}

#[test]
fn an_effect_that_feeds_itself_is_stopped_and_reported() {
    let (count, (reports, note)) = (signal(0), journal());
    on_report(move |report| note(report.to_string()));
    effect(move || count.set(count.get() + 1));
    flush();
    assert_eq!(count.peek(), 101);
    assert!(matches!(&reports.borrow()[..], [only] if only.contains("reactive/tests.rs")));
}

#[test]
fn a_selector_reruns_two_readers_and_is_seen_at_once() {
    let chosen = signal(0);
    let selected = selector(move || chosen.get());
    (0..1000).for_each(|row| binding(move || _ = selected.is(row)));
    let seventh = memo(move || selected.is(7));
    assert!(!seventh.get());
    flush();
    chosen.set(7);
    assert!(seventh.get());
    assert_eq!(flush(), 2);
}

#[test]
fn a_selector_reruns_exactly_those_whose_answer_changes() {
    let mut random = fastrand::Rng::with_seed(4);
    let chosen = signal(0);
    let selected = selector(move || chosen.get());
    let row = |key: u8| {
        Owner::root().run(|| {
            let (key, shown) = (signal(key), stored(false));
            binding(move || shown.set(selected.is(key.get())));
            (Owner::current().unwrap(), key, shown)
        })
    };
    let mut rows: Vec<_> = (0..60).map(|_| row(random.u8(..20))).collect();
    flush();
    for _ in 0..2000 {
        let (at, key, old) = (random.usize(..rows.len()), random.u8(..20), chosen.peek());
        let mut reruns = 1;
        match random.u8(..4) {
            0 => std::mem::replace(&mut rows[at], row(key)).0.dispose(),
            1 | 2 => rows[at].1.set(key),
            _ => {
                chosen.set(key);
                reruns = rows
                    .iter()
                    .filter(|row| (row.1.peek() == old) != (row.1.peek() == key))
                    .count();
            }
        }
        assert_eq!(flush(), reruns);
        assert!(rows.iter().all(|(_, key, shown)| shown.get() == (key.peek() == chosen.peek())));
    }
}

#[test]
fn an_effect_that_was_stopped_still_follows_its_selector() {
    let (chosen, loops, seen) = (signal(0), stored(true), stored(false));
    let selected = selector(move || chosen.get());
    effect(move || {
        seen.set(selected.is(0));
        if loops.get() {
            chosen.set(i32::from(seen.get()));
        }
    });
    flush();
    loops.set(false);
    chosen.set(5);
    flush();
    chosen.set(0);
    flush();
    assert!(seen.get());
    chosen.set(5);
    flush();
    assert!(!seen.get());
}

#[test]
fn a_selector_forgets_keys_that_nobody_reads() {
    let (chosen, shared) = (signal(0), Rc::new(()));
    let selected = selector(move || (chosen.get(), None));
    for key in 0..10_000 {
        let (row, shared) = (Owner::root(), shared.clone());
        row.run(|| binding(move || _ = selected.is((key, Some(shared.clone())))));
        chosen.set(key / 7);
        row.dispose();
    }
    assert!(Rc::strong_count(&shared) < 100);
}

#[test]
fn a_sender_keeps_the_latest_value_and_closes_with_its_signal() {
    let owner = Owner::root();
    let value = owner.run(|| signal(0));
    let sender = value.sender();
    std::thread::scope(|scope| _ = scope.spawn(|| (1..=1000).for_each(|n| sender.set(n))));
    receive();
    assert_eq!((value.get(), sender.is_closed()), (1000, false));
    owner.dispose();
    assert!(sender.is_closed());
}

#[test]
fn a_feed_delivers_in_order_or_says_why_not() {
    let (owner, (seen, note)) = (Owner::root(), journal());
    let numbers = owner.run(|| feed(2, note));
    assert_eq!([1, 2, 3].map(|n| numbers.send(n)), [Ok(()), Ok(()), Err(FeedError::Full(3))]);
    std::thread::scope(|scope| {
        scope.spawn(|| (3..=500).try_for_each(|n| numbers.send_blocking(n)));
        while seen.borrow().len() < 500 {
            receive();
            std::thread::yield_now();
        }
    });
    assert!(seen.borrow().iter().copied().eq(1..=500));
    owner.dispose();
    assert_eq!(numbers.send(0), Err(FeedError::Closed(0)));
}

#[test]
fn tasks_and_timers_end_with_their_owner() {
    let (clock, owner, (seen, note)) = (Clock::default(), Owner::root(), journal());
    let start = || {
        let [tick, frame, task, job] = [(); 4].map(|()| note.clone());
        provide_context(clock.clone());
        interval(Duration::from_secs(1), move || tick("interval"));
        on_frame(move |_| frame("frame"));
        spawn_local(async move { task("task") });
        spawn_background(|| "job", job);
    };
    let run_until = |seconds| {
        wait_for_background_work();
        receive();
        clock.advance_to(Duration::from_secs(seconds));
        clock.begin_frame();
    };
    owner.run(start);
    run_until(5);
    assert_eq!(seen.take(), ["task", "job", "interval", "frame"]);
    assert_eq!(clock.next_due(), Some(Duration::from_secs(6)));
    owner.run(start);
    owner.dispose();
    run_until(10);
    assert_eq!((seen.take(), clock.next_due(), clock.wants_frames()), (vec![], None, false));
}

/// Memos choose their inputs by value, so the graph's shape changes with every write.
#[test]
fn random_graphs_agree_with_plain_evaluation() {
    const SIGNALS: usize = 4;
    let combine = |[test, left, right]: [usize; 3], read: &dyn Fn(usize) -> u32| {
        (read(if read(test).is_multiple_of(2) { left } else { right }) + test as u32) % 5
    };
    for seed in 0..200 {
        let mut random = fastrand::Rng::with_seed(seed);
        let signals = [(); SIGNALS].map(|()| signal(0));
        let mut values: Vec<Live<u32>> = signals.iter().map(|signal| signal.live()).collect();
        let inputs: Vec<[usize; 3]> =
            (SIGNALS..16).map(|n| [(); 3].map(|()| random.usize(..n))).collect();
        for &input in &inputs {
            let earlier = values.clone();
            values.push(memo(move || combine(input, &|n| earlier[n].get())));
        }
        let watch = |&value: &Live<u32>| {
            let (owner, seen) = (Owner::root(), Rc::new(Cell::new((0, 0))));
            let out = seen.clone();
            owner.run(|| effect(move || out.set((value.get(), out.get().1 + 1))));
            (owner, seen)
        };
        let mut watchers: Vec<_> = values.iter().map(watch).collect();
        for _ in 0..30 {
            for _ in 0..random.usize(1..4) {
                signals[random.usize(..SIGNALS)].set(random.u32(..5));
                values[random.usize(..values.len())].peek();
            }
            let replaced = random.usize(..values.len());
            std::mem::replace(&mut watchers[replaced], watch(&values[replaced])).0.dispose();
            flush();
            let mut expected: Vec<u32> = signals.iter().map(|signal| signal.peek()).collect();
            for &input in &inputs {
                expected.push(combine(input, &|n| expected[n]));
            }
            for ((_, seen), expected) in watchers.iter().zip(expected) {
                let (value, runs) = seen.replace((expected, 0));
                assert!(value == expected && runs <= 1, "seed {seed}");
            }
        }
    }
}

#[test]
fn a_binding_that_ends_its_owner_before_it_reads_ends_too() {
    let source = signal(0);
    let before = node_count();
    let owner = Owner::root();
    owner.run(|| {
        binding(move || {
            owner.dispose();
            source.get();
        });
    });
    flush();
    source.set(1);
    assert_eq!((flush(), node_count()), (0, before));
}
