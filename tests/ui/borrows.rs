use strata::prelude::*;

fn borrowed_outside_markup(names: Vec<String>) -> View {
    let name = &names[0];
    rsx! { <li>{name}</li> }
}

fn main() {}
