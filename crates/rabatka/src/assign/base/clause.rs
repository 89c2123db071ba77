//! One rule in a story of why there is no plan.

use super::wording::{Terms, by_count, counted, named};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Rule {
    /// The number of pairs that is due.
    Pairs,
    /// Rows that must have all that they demand.
    FullRows,
    RowMinimum,
    /// Columns that must have all their places filled.
    FullColumns,
    Minimum,
    OptionalMinimum,
    Fixed,
    Demand,
    Capacity,
    Group,
    Clash,
    Apart,
    Mix,
    Together,
    /// The few pairs that are not forbidden.
    Allowed,
}

impl Rule {
    /// The option that states it, where that is a list of entries.
    pub(crate) fn list(self) -> Option<&'static str> {
        match self {
            Self::Group => Some("groups"),
            Self::Clash => Some("clashes"),
            Self::Apart => Some("apart"),
            Self::Mix => Some("mix"),
            Self::Together => Some("together"),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clause {
    pub(crate) rule: Rule,
    /// Its place in its option's list.
    pub(crate) entry: usize,
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
    /// The fewest and the most pairs.
    pub(crate) bounds: [i64; 2],
}

impl Clause {
    pub(crate) fn new(rule: Rule, bounds: [i64; 2]) -> Self {
        Self { rule, entry: 0, rows: Vec::new(), columns: Vec::new(), bounds }
    }

    pub(crate) fn fixed((row, column): (u32, u32)) -> Self {
        let (rows, columns) = (vec![row as usize], vec![column as usize]);
        Self { rows, columns, ..Self::new(Rule::Fixed, [1, 1]) }
    }

    pub(crate) fn describe(
        &self,
        terms: &Terms,
        row_names: &[impl AsRef<str>],
        column_names: &[impl AsRef<str>],
    ) -> String {
        let rows = named("row", &self.rows, row_names);
        let columns = named("column", &self.columns, column_names);
        let [least, most] = self.bounds.map(|count| count as usize);
        let [fewest_places, most_places] = [least, most].map(|count| counted(count, "place"));
        let in_all = by_count(self.rows.len().max(self.columns.len()), "", " in all");
        let each = match self.columns.len() {
            0 => format!("each {} that runs", terms.column),
            1 => columns.clone(),
            _ => format!("each of {columns}"),
        };
        match self.rule {
            Rule::Pairs => format!("the plan must have {}", counted(least, "pair")),
            Rule::FullRows => format!("{rows} must have {fewest_places}{in_all}"),
            Rule::RowMinimum => format!("{rows} must have at least {fewest_places}{in_all}"),
            Rule::FullColumns => format!("{columns} must have {fewest_places} filled{in_all}"),
            Rule::Minimum => format!("{columns} must have at least {fewest_places} filled{in_all}"),
            Rule::OptionalMinimum => format!("{each} must take at least {least}, or nobody"),
            Rule::Fixed => format!("{rows} is {} to {columns}", terms.fixed),
            Rule::Demand => format!("{rows} can have at most {most_places}{in_all}"),
            Rule::Capacity => {
                format!("{columns} {} {most_places}", by_count(self.columns.len(), "has", "have"))
            }
            Rule::Group => format!("the group of {columns} takes at most {most}"),
            Rule::Clash => format!("{columns} clash"),
            Rule::Apart => format!("{rows} must be apart"),
            Rule::Together => format!("{rows} must be together"),
            Rule::Mix => {
                let range = match (least, most) {
                    _ if least == most => format!("exactly {least}"),
                    (0, _) => format!("at most {most}"),
                    _ if most >= self.rows.len() => format!("at least {least}"),
                    _ => format!("{least} to {most}"),
                };
                let rows = if self.rows.is_empty() { "an empty set" } else { &rows };
                format!("{each} must take {range} of {rows}")
            }
            Rule::Allowed => format!(
                "only {} allowed besides, of {rows} with {columns}",
                counted(most, "pair") + by_count(most, " is", " are")
            ),
        }
    }
}
