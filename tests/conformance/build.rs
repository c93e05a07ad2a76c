//! Turns each `.rsx` case into a view and two tests. `STRATA_CASES` lists other files or folders.

use std::{
    env,
    fmt::Write,
    fs, io,
    path::{Path, PathBuf},
};

fn find_cases(path: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    if path.is_dir() {
        fs::read_dir(path)?.try_for_each(|entry| find_cases(&entry?.path(), found))?;
    } else if path.extension().is_some_and(|extension| extension == "rsx") {
        found.push(path.canonicalize()?);
    }
    Ok(())
}

/// The case's folder and file, as an identifier.
fn name_of(case: &Path) -> String {
    let parts = [case.parent().and_then(Path::file_name), case.file_stem()];
    let name = parts.map(|part| part.unwrap_or_default().to_string_lossy()).join("_");
    name.to_lowercase().replace(|c: char| !c.is_ascii_alphanumeric(), "_")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-env-changed=STRATA_CASES");
    let mut cases = Vec::new();
    for path in env::split_paths(&env::var_os("STRATA_CASES").unwrap_or("cases".into())) {
        println!("cargo::rerun-if-changed={}", path.display());
        find_cases(&path, &mut cases)?;
    }
    cases.sort();

    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut index = String::from("cases! {\n");
    for case in cases {
        let (name, markup) = (name_of(&case), fs::read_to_string(&case)?);
        // A file for each, so that a compile error names its case.
        fs::write(out.join(format!("{name}.rs")), format!("rsx! {{ {markup} }}"))?;
        writeln!(index, "{name} {case:?}")?;
    }
    Ok(fs::write(out.join("cases.rs"), index + "}")?)
}
