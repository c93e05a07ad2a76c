use strata::prelude::*;

use super::mount;

#[test]
fn later_classes_win_and_toggles_come_last() {
    let (wide, size) = (signal(false), signal(0));
    let mut app = mount(move || {
        let extra = classes!("h-2");
        rsx! {
            <div id="a" class:w-1/2={wide} class:"h-[3em]"={size.get() == 3} class="h-1 w-8" class={extra}
                 class={match size.get() { 0 => "", 1 => "w-4", _ => "w-2" }}
                 class={if size.get() == 2 { "h-4" }} />
        }
    });
    for (is_wide, step, expected) in [
        (false, 0, (32.0, 8.0)),
        (false, 1, (16.0, 8.0)),
        (true, 2, (150.0, 16.0)),
        (false, 3, (8.0, 48.0)),
    ] {
        wide.set(is_wide);
        size.set(step);
        let bounds = app.bounds("#a").unwrap();
        assert_eq!((bounds.width, bounds.height), expected);
    }
}

#[test]
fn style_attributes_beat_classes() {
    let (share, height) = (signal(0.5), signal(px(7.0)));
    let mut app = mount(move || {
        rsx! {
            <div id="a" style="margin-left: 3px" class="ml-8 w-1" style:margin-top="2px"
                 style:width={percent(share.get() * 100.0)} style:height={height} />
        }
    });
    share.set(0.1);
    let bounds = app.bounds("#a").unwrap();
    assert_eq!((bounds.x, bounds.y, bounds.width, bounds.height), (3.0, 2.0, 30.0, 7.0));
}

#[test]
fn attributes_are_live_and_an_option_removes_one() {
    let (id, hidden) = (signal(Some("a")), signal(false));
    let mut app = mount(move || rsx! { <p id={id} hidden={hidden} data-n={1.0:.1}>x</p> });
    assert!(app.bounds("#a").is_some());
    id.set(None);
    assert!(app.bounds("#a").is_none());
    id.set(Some("b"));
    hidden.set(true);
    assert!(app.bounds("#b").is_none_or(|bounds| bounds.height == 0.0));
}

#[test]
fn a_handler_that_reads_a_signal_to_be_made_is_made_again() {
    let (step, total) = (signal(1), signal(0));
    let reset = move || total.set(0);
    let mut app = mount(move || {
        rsx! {
            <button id="add" on:click={let step = step.get(); move |_| total.update(|n| *n += step)}>+</button>
            <button id="reset" on:click={reset}>0</button>
        }
    });
    app.click("#add");
    step.set(10);
    app.click("#add");
    assert_eq!(total.get(), 11);
    app.click("#reset");
    assert_eq!(total.get(), 0);
}

#[test]
fn bindings_go_both_ways() {
    let (name, agreed) = (signal(String::new()), signal(false));
    let mut app = mount(move || {
        rsx! {
            <input id="name" bind:value={name}>
            <input id="agreed" bind:checked={agreed} type="checkbox" class="size-4 checked:size-8" />
        }
    });
    app.click("#agreed");
    assert!(agreed.get());
    agreed.set(false);
    assert_eq!(app.bounds("#agreed").unwrap().width, 16.0);
    app.click("#name");
    app.type_text("ab");
    assert_eq!(name.get(), "ab");
}
