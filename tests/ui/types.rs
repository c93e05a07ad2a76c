use strata::prelude::*;

#[component]
fn Rack(name: &'static str, load: Live<f32>) -> View {
    rsx! { {name} {load} }
}

#[component]
fn Frame(children: View) -> View {
    children
}

#[allow(non_snake_case)]
fn Plain(_: u8, _: u8) -> View {
    View::default()
}

fn unknown_prop() -> View {
    rsx! { <Rack name="a" lod=1.0 /> }
}

fn missing_prop() -> View {
    rsx! { <Rack load=1.0 /> }
}

fn wrong_plain_prop() -> View {
    rsx! { <Rack name=1 load=1.0 /> }
}

fn wrong_live_prop() -> View {
    rsx! { <Rack name="a" load="high" /> }
}

fn unexpected_children() -> View {
    rsx! { <Rack name="a" load=1.0>text</Rack> }
}

fn children_twice() -> View {
    rsx! { <Frame children={View::default()}>text</Frame> }
}

fn nothing_to_forward_to() -> View {
    rsx! { <Rack name="a" load=1.0 aria-label="a" /> }
}

fn unknown_component() -> View {
    rsx! { <Rakc /> }
}

fn not_a_component() -> View {
    rsx! { <Plain /> }
}

fn not_showable() -> View {
    rsx! { {(1, 2)} }
}

fn not_an_attribute_value() -> View {
    rsx! { <p title={(1, 2)} /> }
}

fn not_a_condition() -> View {
    rsx! { <p class:flex={1.5} /> }
}

fn class_from_a_string(name: &'static str) -> View {
    rsx! { <p class={name} /> }
}

fn not_a_handler() -> View {
    rsx! { <p on:click={1.5} /> }
}

fn handler_with_a_value() -> View {
    rsx! { <p on:click={|_| true} /> }
}

fn markup_for_a_number() -> View {
    rsx! { <Rack name="a" load={<b />} /> }
}

fn not_clone(file: std::fs::File) -> View {
    rsx! { {file:?} }
}

fn main() {}
