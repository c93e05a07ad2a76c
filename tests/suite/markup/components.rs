use std::fmt::Display;

use strata::{event::PointerEvent, prelude::*};

use super::{mount, text_of};

mod ui {
    use strata::prelude::*;

    /// A component can share its name with a type.
    pub struct Badge {
        pub unit: Option<&'static str>,
    }

    /// Shows every kind of optional prop.
    #[component]
    pub fn Badge(
        /// Its text.
        label: String,
        #[prop(default = 0.9)] limit: f32,
        #[prop(default = 3)] level: Live<u8>,
        #[prop(default)] bold: bool,
        #[prop(into, default = "-")] r#type: Box<str>,
        unit: Option<&'static str>,
        note: Option<String>,
        extra: Option<Live<f64>>,
    ) -> View {
        rsx! { {label} {limit} {level} {bold} {r#type} {unit}{note}{extra}; }
    }
}

#[component]
fn Gauge(value: Live<f32>) -> View {
    rsx! { {value}; }
}

#[test]
fn props_have_defaults_and_conversions() {
    use ui::Badge;
    let Badge { unit } = Badge { unit: Some("kg") };
    let view = rsx! {
        <ui::Badge label="a" />
        <Badge label={"b".repeat(2)} limit=-1.5 level=7 bold type="t" unit="m" note="n" extra=0.5 />
        <Badge label={1.0:.1} unit={unit} note={None} />
    };
    assert_eq!(text_of(view), "a 0.9 3 false - ;bb -1.5 7 true t mn0.5;1.0 0.9 3 false - kg;");
}

#[test]
fn a_live_prop_takes_a_value_a_signal_or_an_expression() {
    let load = signal(0.5);
    let view = rsx! {
        <Gauge value={|| load.get()} /><Gauge value=1.0 /><Gauge value={load} /><Gauge value={load.get() * 2.0} />
        <Gauge value={std::convert::identity(load)} /><Gauge value={[load.get(), 1.0].iter().sum()} />
    };
    let mut app = mount(|| view);
    assert_eq!(app.text("#root"), "0.5;1;0.5;1;0.5;1.5;");
    load.set(2.0);
    assert_eq!(app.text("#root"), "2;1;2;4;2;3;");
}

#[test]
#[cfg(debug_assertions)]
#[should_panic(expected = "components.rs")]
fn a_get_in_a_plain_prop_names_its_line() {
    let limit = signal(1.0);
    text_of(rsx! { <ui::Badge label="a" limit={limit.get()} /> });
}

#[test]
fn components_can_be_generic() {
    #[component]
    fn List<T: Display + Clone + PartialEq>(items: Live<Vec<T>>, row: impl Fn(T) -> View) -> View {
        rsx! { {for item in items.get() { {row(item)} }} }
    }
    #[component]
    fn Show<T>(value: Live<T>) -> View
    where
        T: Display,
    {
        rsx! { {value} }
    }
    #[component]
    fn Size<T, const N: usize>(names: &[&str]) -> View {
        rsx! { {size_of::<T>() * N}{names} }
    }
    let (items, word, mark) = (signal(vec![1, 2]), signal("w"), String::from("."));
    let view = rsx! {
        <List items={items} row={|n| rsx! { {n.to_string()}{mark} }} />
        <Show value={word} /><Show value='c' />
        <Size<u16, 3> names={&["a", "b"]}></Size>
    };
    assert_eq!(text_of(view), "1.2.wc6ab");
}

#[test]
fn children_and_slots_build_where_they_mount() {
    #[component]
    fn Panel(open: Live<bool>, header: Option<View>, children: View) -> View {
        provide_context("inner");
        rsx! { {if let Some(header) = header { <h1>{header}</h1> }}{if open.get() { {children}{children} }} }
    }
    #[component]
    fn Context() -> View {
        let found = use_context::<&str>();
        rsx! { {found.unwrap_or("none")} }
    }
    let open = signal(false);
    let mut app = mount(move || {
        rsx! {
            <Panel open={open} header={rsx! { A }}><Context /></Panel>
            <Panel open header={<b>B</b>} /><Panel open header="C" /><Panel open />
            <Context />
        }
    });
    for (value, text) in
        [(true, "AinnerinnerBCnone"), (false, "ABCnone"), (true, "AinnerinnerBCnone")]
    {
        open.set(value);
        assert_eq!(app.text("#root"), text);
    }
    assert_eq!(mount(Context).text("#root"), "none");
}

#[test]
fn callbacks_infer_their_argument() {
    #[component]
    fn Picker(id: &'static str, on_pick: Callback<String>, on_close: Option<Callback>) -> View {
        rsx! {
            <button id={id} on:click={move |_| on_pick.call(id.into())} on:click={on_close}>x</button>
        }
    }
    let (total, closed) = (signal(0), signal(0));
    let add = move |text: String| total.update(|total| *total += text.len());
    let mut app = mount(move || {
        rsx! {
            <Picker id="a" on_pick={move |text| total.set(text.len())} />
            <Picker id="bb" on:pick={add} on_close={move || closed.set(1)} />
        }
    });
    app.click("#a");
    assert_eq!((total.get(), closed.get()), (1, 0));
    app.click("#bb");
    assert_eq!((total.get(), closed.get()), (3, 1));
}

#[test]
fn other_attributes_are_forwarded() {
    #[component]
    fn Button(class: Classes, #[prop(attrs)] rest: Attrs, children: View) -> View {
        let own = signal(0);
        rsx! {
            <button class="block h-4 w-4" class={class} {..rest} on:click={move |_| own.set(1)}>
                {children}{own}
            </button>
        }
    }
    let (id, clicks, tall, node) = (signal("a"), signal(0), signal(false), node_ref());
    let mut app = mount(move || {
        rsx! {
            <Button class="w-20" id={id} class:h-8={tall} style="margin-left: 5px" aria-label="Go"
                    disabled={clicks.get() > 5} tabindex=0 ref={node}
                    on:click={move |_: PointerEvent| clicks.set(1)}>go</Button>
        }
    });
    let bounds = app.bounds("#a").unwrap();
    assert_eq!((bounds.x, bounds.width, bounds.height), (5.0, 80.0, 16.0));
    id.set("b");
    tall.set(true);
    app.click("#b");
    assert_eq!((app.bounds("#b").unwrap().height, clicks.get()), (32.0, 1));
    assert_eq!(app.text("#b"), "go1");
    assert!(node.is_mounted());
}

#[test]
fn an_err_outside_any_boundary_is_reported() {
    #[component]
    fn Number(text: &str) -> Result<View, std::num::ParseIntError> {
        let number: u8 = text.parse()?;
        Ok(rsx! { {number} })
    }
    let reports = signal(0);
    let mut app = mount(move || {
        strata::report::on_report(move |_| reports.update(|count| *count += 1));
        rsx! {
            <Number text="1" /><Number text="x" />{"2".parse::<u8>()}{"y".parse::<u8>()}
            <button id="b" on:click={|_| Err("no")} on:keydown={|_| unreachable!()}>.</button>
        }
    });
    app.click("#b");
    assert_eq!((app.text("#root").as_str(), reports.get()), ("12.", 3));
}
