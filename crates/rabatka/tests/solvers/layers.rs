//! The engine's modules import only from those before them in the list of docs/architecture.md.

use std::path::Path;

const ARCHITECTURE: &str = include_str!("../../../../docs/architecture.md");

/// The modules in the table of layers, from the lowest.
fn layers() -> Vec<&'static str> {
    let table = ARCHITECTURE.lines().skip_while(|line| !line.starts_with("| Modules |"));
    let cells =
        table.take_while(|line| line.starts_with('|')).filter_map(|line| line.split('|').nth(1));
    cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect()
}

/// The first name after `prefix` in each import of a file.
fn imports(file: &Path, prefix: &str) -> Vec<String> {
    let text = std::fs::read_to_string(file).unwrap();
    let paths = text.lines().filter_map(|line| line.strip_prefix("use ")?.strip_prefix(prefix));
    paths
        .map(|path| {
            path.chars().take_while(|letter| letter.is_alphanumeric() || *letter == '_').collect()
        })
        .collect()
}

fn files(folder: &Path) -> impl Iterator<Item = (String, std::path::PathBuf)> + use<> {
    let paths = folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = paths.filter(|path| path.is_file());
    files.map(|path| (path.file_stem().unwrap().to_str().unwrap().to_string(), path))
}

#[test]
fn imports_run_one_way() {
    let (layers, root) = (layers(), Path::new(env!("CARGO_MANIFEST_DIR")).join("src/assign"));
    let place = |module: &str| {
        layers
            .iter()
            .position(|&name| name == module)
            .unwrap_or_else(|| panic!("{module} has no layer"))
    };
    assert_eq!(files(&root).count(), layers.len());
    for (module, file) in files(&root) {
        let parts: Vec<_> = files(&root.join(&module)).collect();
        let of_parts = parts.iter().flat_map(|(_, part)| imports(part, "crate::assign::"));
        for import in imports(&file, "super::").into_iter().chain(of_parts) {
            assert!(place(&import) < place(&module), "{module} imports {import}");
        }
        // Within a module, parts can be taken away one at a time, each when no other needs it.
        let mut left: Vec<_> =
            parts.iter().map(|(name, part)| (name, imports(part, "super::"))).collect();
        while let Some(unneeded) =
            left.iter().position(|(name, _)| left.iter().all(|(_, needs)| !needs.contains(name)))
        {
            left.remove(unneeded);
        }
        assert!(left.is_empty(), "a circle in {module}: {left:?}");
    }
}
