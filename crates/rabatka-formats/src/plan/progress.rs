//! How far a search has come, in a table's own numbers.

use std::fmt;

use rabatka::assign::Standing;
use serde::{Deserialize, Serialize};

use crate::decimal::Decimal;
use crate::table::Table;

/// A [`Standing`] of a [`Table`]. It displays as a line of progress.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Progress {
    pub(super) bound: Decimal,
    pub(super) gap: Option<Decimal>,
    /// That of the best plan so far, where the gap is known.
    pub total: Option<Decimal>,
    has_plan: bool,
}

impl Progress {
    /// Its numbers are in multiples of 10^unit.
    pub(super) fn new(table: &Table, standing: &Standing, maximize: bool, unit: i16) -> Self {
        let Standing { bound, gap, has_plan, .. } = standing;
        let total = gap.as_ref().map(|gap| if maximize { bound - gap } else { bound + gap });
        let [gap, total] =
            [gap, &total].map(|amount| amount.as_ref().map(|amount| table.amount(amount, unit)));
        Self { bound: table.amount(bound, unit), gap, total, has_plan: *has_plan }
    }

    /// What is known of the plan at which a search has stopped.
    pub(super) fn verdict(&self) -> String {
        match &self.gap {
            Some(gap) => {
                format!("this plan keeps every rule, and is at most {gap} from the best total")
            }
            None => format!(
                "this plan keeps every rule, but may not be the best; that has a total no better than {}",
                self.bound
            ),
        }
    }
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.total, self.has_plan) {
            (Some(total), _) => write!(f, "best {total}, bound {}", self.bound),
            (None, true) => write!(f, "a plan is found, bound {}", self.bound),
            (None, false) => write!(f, "no plan yet, bound {}", self.bound),
        }
    }
}
