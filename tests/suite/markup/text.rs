use strata::prelude::*;

use super::{mount, text_of};

#[test]
fn bare_text_keeps_its_spacing() {
    let (speed, a, b) = (12, 'a', "b");
    assert_eq!(text_of(rsx! { {speed} m/s }), "12 m/s");
    assert_eq!(
        text_of(rsx! { a, b; {a} {b} ({speed}) {speed}% 74.2% }),
        "a, b; a b (12) 12% 74.2%"
    );
    assert_eq!(text_of(rsx! { "{not a slot}" }), "{not a slot}");
    let lines = rsx! {
        <!-- "It's not shown" -->
        <p>
            One
            two<br>
            <><b>three</b> <i>four</i></>
        </p>
    };
    assert_eq!(text_of(lines), "One twothree four");
    assert_eq!(text_of(rsx! {}), "");
}

#[test]
fn format_specs_apply_to_values_and_signals() {
    let (load, digits) = (signal(0.4567), 3);
    let view = rsx! { {load.get() * 100.0:.1} {load:.digits$} {7:03} {255:"#x"} {signal(Some(1)):?} {"a":>2} };
    assert_eq!(text_of(view), "45.7 0.457 007 0xff Some(1)  a");
}

#[test]
fn braces_show_signals_views_options_and_lists() {
    let (count, maybe, list) = (signal(1), signal(None::<String>), signal(vec![1, 2]));
    let view = rsx! { <b>v</b> };
    let views = vec![view.clone(), rsx! { w }];
    let chosen = signal(Some(view.clone()));
    let mut app = mount(
        move || rsx! { {count}|{maybe}|{list}|{view}|{views}|{chosen}|{move || count.get() + 1} },
    );
    assert_eq!(app.text("#root"), "1||12|v|vw|v|2");
    count.set(2);
    maybe.set(Some("<b>".into()));
    list.update(|list| list.push(3));
    chosen.set(None);
    assert_eq!(app.text("#root"), "2|<b>|123|v|vw||3");
}

#[test]
fn only_the_spot_that_read_a_signal_reruns() {
    fn doubled(signal: Signal<i32>) -> i32 {
        signal.get() * 2
    }
    let (a, b) = (signal(1), signal(5));
    let mut app = mount(move || rsx! { <p>{doubled(a)} {b} {1 + 1}</p> });
    app.settle();
    a.set(2);
    assert_eq!(app.frame().bindings_run, 1);
    assert_eq!(app.text("#root"), "4 5 2");
}

#[test]
fn markup_can_come_from_another_macro() {
    macro_rules! labelled {
        ($label:literal, $value:expr) => {
            rsx! { <p class="p-1" title=$label>$label{$value}</p> }
        };
    }
    let value = String::from("b");
    assert_eq!(text_of(labelled!("a", value)), "ab");
}
