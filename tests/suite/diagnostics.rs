//! What the compiler says about mistakes in markup. Each function in `tests/ui` has one
//! mistake, and the `.stderr` beside it has one error for each. Markup that compiles is in `markup`.
//!
//! After changing a message, run this with `TRYBUILD=overwrite` and read the difference.

#[test]
fn each_mistake_gives_one_error() {
    trybuild::TestCases::new().compile_fail("tests/ui/*.rs");
}
