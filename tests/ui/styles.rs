use strata::prelude::*;

fn unknown_class() -> View {
    rsx! { <div class="flex bg-slate-90" /> }
}

fn unknown_class_in_a_branch() -> View {
    rsx! { <div class={if true { "flex" } else { "hiden" }} /> }
}

fn unknown_toggle() -> View {
    rsx! { <div class:font-blod={true} /> }
}

fn formatted_class() -> View {
    rsx! { <div class={format!("p-{}", 1)} /> }
}

fn class_without_a_value() -> View {
    rsx! { <div class /> }
}

fn unknown_property() -> View {
    rsx! { <div style="widht: 1px" /> }
}

fn unknown_typed_property() -> View {
    rsx! { <div style:widht={px(1.0)} /> }
}

fn unknown_class_in_the_macro() -> View {
    rsx! { <div class={classes!("p-4 rounde")} /> }
}

fn classes_without_a_string() -> View {
    rsx! { <div class={classes!(flex)} /> }
}

fn main() {}
