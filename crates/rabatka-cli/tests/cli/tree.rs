use std::fs;

use crate::run::rabatka;

/// The search as a student would write it, which notes what the explanation must show.
#[derive(Default)]
struct Search {
    costs: Vec<Vec<i64>>,
    prunes: bool,
    best: Option<i64>,
    /// The start and the end of each node's line.
    nodes: Vec<(String, String)>,
}

impl Search {
    fn of(input: &str, prunes: bool) -> Self {
        let row = |line: &str| line.split(' ').map(|cost| cost.parse().unwrap()).collect();
        let costs = input.lines().skip(1).map(row).collect();
        let mut search = Self { costs, prunes, ..Self::default() };
        search.descend(&[], 0);
        search
    }

    fn descend(&mut self, rows: &[usize], spent: i64) {
        let (size, column) = (self.costs.len(), rows.len());
        let least = |column: usize| self.costs.iter().map(|row| row[column]).min().unwrap();
        let to_come: i64 = (column + 1..size).map(least).sum();
        for row in (0..size).filter(|row| !rows.contains(row)) {
            let spent = spent + self.costs[row][column];
            let bound = spent + to_come;
            let cut_by = self.best.filter(|&best| self.prunes && bound >= best);
            let end = match cut_by {
                Some(best) => format!(" {bound} ≥ {best}, cut"),
                None if column + 1 == size => format!(" {bound}, the best so far"),
                None => format!(" {spent} spent + {to_come} to come = {bound}"),
            };
            self.nodes.push((format!("column {column}, row {row}:"), end));
            match cut_by {
                None if column + 1 == size => self.best = Some(spent),
                None => self.descend(&[rows, &[row]].concat(), spent),
                Some(_) => {}
            }
        }
    }
}

#[test]
fn the_tree_is_that_of_a_plain_search_and_ends_in_the_solvers_plan() {
    for (seed, size) in (0..24).zip((2..=7).cycle()) {
        let kind = ["random", "ties", "products", "two-values"][seed / 6];
        let (size, seed) = (size.to_string(), seed.to_string());
        let generate = ["generate", "garden", "--kind", kind, "--size", &size, "--seed", &seed];
        let input = rabatka(&generate, "").answer();
        let shown = rabatka(&["garden", "--tree"], &input);
        assert_eq!(shown.output, rabatka(&["garden"], &input).answer());

        let [pruned, whole] = [true, false].map(|prunes| Search::of(&input, prunes));
        let lines = shown.message.lines().map(str::trim_start);
        let nodes: Vec<&str> = lines.filter(|line| line.starts_with("column ")).collect();
        assert_eq!(nodes.len(), pruned.nodes.len().min(325));
        for (line, (start, end)) in nodes.iter().zip(&pruned.nodes) {
            assert!(line.starts_with(start) && line.ends_with(end), "{line}: {start}{end}");
        }
        let summary = format!(
            "is {}, with the total {}.\nThe tree has {} nodes with pruning, and {} without.\n",
            shown.output.trim_end(),
            pruned.best.unwrap(),
            pruned.nodes.len(),
            whole.nodes.len()
        );
        assert!(shown.message.ends_with(&summary), "{}", shown.message);
    }
}

#[test]
fn the_picture_has_each_node_cut_and_return_of_the_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tree.svg");
    let extreme = format!("2  {0} {0}  {1} {0}", i64::MAX, i64::MIN);
    let cut_short = rabatka(&["generate", "garden", "--size=9", "--kind=products"], "").answer();
    for input in ["1 7", "4  5 3 2 2  1 2 3 3  2 1 8 7  3 5 3 2", &extreme, &cut_short] {
        let text =
            rabatka(&["garden", "--tree", "--picture", path.to_str().unwrap()], input).message;
        let picture = fs::read_to_string(&path).unwrap();
        for (told, drawn) in [(", row ", "rx="), (", cut\n", "✗</"), ("back to", "dasharray")] {
            assert_eq!(
                text.matches(told).count(),
                picture.matches(drawn).count(),
                "{told}: {text}"
            );
        }
        assert!(picture.contains(text.lines().last().unwrap()), "{picture}");
        assert_eq!(picture.contains("Only the first 325"), input == cut_short);
    }
}

#[test]
fn a_large_garden_has_no_tree() {
    let input = rabatka(&["generate", "garden", "--size", "10"], "").answer();
    rabatka(&["garden", "--tree"], input).assert_fails(2, "1 to 9 rows, and this one is 10 × 10");
}
