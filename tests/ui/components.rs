use strata::prelude::*;

#[component]
struct NotAFunction;

#[component(inline)]
fn WithArguments() -> View {
    View::default()
}

#[component]
fn lower_case() -> View {
    View::default()
}

#[component]
async fn Waits() -> View {
    View::default()
}

#[component]
fn ReturnsNothing() {}

#[component]
fn UnknownOption(#[prop(defualt)] size: u8) -> View {
    rsx! { {size} }
}

#[component]
fn Pattern((a, b): (u8, u8)) -> View {
    rsx! { {a}{b} }
}

#[component]
fn TwoAttrs(#[prop(attrs)] a: Attrs, #[prop(attrs)] b: Attrs) -> View {
    rsx! { <p {..a} {..b} /> }
}

impl NotAFunction {
    #[component]
    fn Method(&self) -> View {
        View::default()
    }
}

fn main() {}
