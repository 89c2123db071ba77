//! Which columns name the people, in a table that has a row for each.

use std::collections::HashSet;

use crate::error::ReadError;
use crate::file::number;
use crate::reading::clue::TELLING_ROWS;
use crate::reading::frame::likeness::{Sort, is_list_of_numbers};
use crate::reading::frame::outline::RowNames;
use crate::reading::names::Numbering;
use crate::reading::record::ColumnRole;
use crate::reading::survey::{Field, Survey};
use crate::setting::set;
use crate::spelling::folded;
use crate::words::{self, Topic};

/// What makes a column fit to name people, from the least on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Numbers in the first column, which may as well be costs.
    Numbers,
    /// Words in the first column, of which many are the same.
    Repeating,
    Identifier,
    Address,
    /// The account that a program has recorded, which may be a parent's.
    Account,
    /// The first words that tell the rows apart, under a heading that we do not know.
    Words,
    /// The heading speaks of a name.
    Mentioned,
    Headed,
}

pub(super) struct People {
    /// The ways to name them that are equally good, each with its columns.
    ways: Vec<Vec<usize>>,
    /// Whether the only way must be confirmed.
    is_guess: bool,
}

impl People {
    /// `told` are the columns that the options take for costs.
    pub(super) fn find(survey: &Survey<'_>, told: &[usize]) -> Self {
        let only = |columns: Vec<usize>| Self { ways: vec![columns], is_guess: false };
        if survey.has(ColumnRole::Name) {
            return only(survey.places(|field| field.role == Some(ColumnRole::Name)));
        }
        match survey.frame.row_names {
            RowNames::None => return only(Vec::new()),
            RowNames::FirstColumn => return only(vec![0]),
            RowNames::AnyColumn => {}
        }
        let open = survey
            .open(|field| field.question.is_none())
            .into_iter()
            .filter(|place| !told.contains(place));
        let claims: Vec<(Claim, usize)> =
            open.filter_map(|place| Some((claim(survey, place)?, place))).collect();
        let Some(&(mut best, _)) = claims.iter().max() else { return only(Vec::new()) };
        // In a few rows any answers differ, so there they do not go before an account.
        let has_account = claims.iter().any(|(claim, _)| *claim == Claim::Account);
        if best == Claim::Words && has_account && survey.depth < TELLING_ROWS {
            best = Claim::Account;
        }
        let having = |wanted: Claim| {
            claims.iter().filter(move |(claim, _)| *claim == wanted).map(|&(_, place)| place)
        };
        let mut ways: Vec<Vec<usize>> = match best {
            Claim::Headed | Claim::Account => joined(survey, &having(best).collect::<Vec<_>>()),
            _ => having(best).take(1).map(|place| with_surname(survey, place, told)).collect(),
        };
        // Whoever answers for a child has a name too, and so may the child under any heading.
        let is_guardian =
            |place: &usize| words::mentions(survey.fields[*place].heading, "guardian");
        if ways.iter().flatten().all(is_guardian) {
            let others = [Claim::Mentioned, Claim::Words]
                .into_iter()
                .flat_map(having)
                .filter(|place| !is_guardian(place));
            ways.splice(0..0, others.take(2).map(|place| vec![place]));
        }
        let is_number = survey.fields[ways[0][0]].is_mostly(&[Sort::Number])
            && !survey.fields[ways[0][0]].is_programs;
        Self {
            ways,
            is_guess: best == Claim::Numbers
                || (best == Claim::Identifier && is_number && survey.is_form()),
        }
    }

    pub(super) fn columns(&self) -> Vec<usize> {
        self.ways.concat()
    }

    /// Whether the table has too many rows for each name for those to be second answers.
    pub(super) fn repeat_often(&self, survey: &Survey<'_>) -> bool {
        let (rows, different) = count_names(survey, &self.ways[0]);
        rows >= 6 && 2 * different <= rows
    }

    pub(super) fn give_role(
        &self,
        survey: &mut Survey<'_>,
        block: &[usize],
    ) -> Result<(), ReadError> {
        if let ([columns], false) = (&self.ways[..], self.is_guess) {
            return survey.give(
                &columns.iter().copied().filter(|place| !block.contains(place)).collect::<Vec<_>>(),
                ColumnRole::Name,
            );
        }
        let (first, is_headed) = (self.ways[0][0], survey.is_headed());
        if self.is_guess && first == 0 {
            let problem =
                format_args!("the numbers in {} may be names or costs", survey.describe(&[0]));
            return Err(survey
                .doubt(0, problem)
                .or("these are names", [set("names", if is_headed { "both" } else { "rows" })])
                .or("they are costs", [set("names", if is_headed { "columns" } else { "none" })]));
        }
        let stamps = survey
            .places(|field| self.is_guess && field.topic == Topic::Moment)
            .into_iter()
            .map(|place| vec![place]);
        let doubt = survey.doubt(first, "it is not plain which column names the people");
        Err(self.ways.iter().cloned().chain(stamps).take(5).fold(doubt, |doubt, columns| {
            doubt.or(
                format!("it is {}", survey.describe(&columns)),
                [survey.naming("name-column", &columns)],
            )
        }))
    }
}

/// The rows of the sample that have a name in `columns`, and the different names.
fn count_names(survey: &Survey<'_>, columns: &[usize]) -> (usize, usize) {
    let names: Vec<Vec<String>> = survey
        .lines(columns)
        .iter()
        .map(|line| line.iter().map(|sampled| folded(sampled.cell.text)).collect())
        .collect();
    (names.len(), names.iter().collect::<HashSet<_>>().len())
}

fn claim(survey: &Survey<'_>, place: usize) -> Option<Claim> {
    let field @ Field { topic, heading, filled, .. } = &survey.fields[place];
    let (rows, is_headed) = (survey.frame.body.len(), survey.is_headed());
    let is_numeric = 2 * field.count(&[Sort::Number]) + usize::from(place > 0) > field.sample.len()
        || (field.count(&[Sort::Number]) > 0 && field.is_mostly(&[Sort::Number, Sort::Slip]));
    let is_corner = place == 0 && is_headed && (heading.is_empty() || words::is_corner(heading));
    let is_distinct =
        field.is_distinct() && 2 * filled > rows && (!is_numeric || field.holds_whole_numbers());
    let asked =
        |fields: &[Field<'_>]| fields.iter().filter(|other| !other.is_programs).take(4).count();
    let is_among_first = asked(&survey.fields[..place]) < 4 && asked(&survey.fields) > 1;
    // A column of choices may have few repeats too, but it shares its jobs with the next.
    let is_own = || {
        let mut beside = survey.fields[place.saturating_sub(1)..]
            .iter()
            .take(3)
            .filter(|other| other.index != field.index);
        beside.all(|other| {
            4 * other.texts().intersection(field.texts()).count() < field.sample.len()
                && (words::place_in_series(heading).is_none()
                    || words::place_in_series(other.heading).is_none())
        })
    };
    let is_list = |text: &str| {
        text.contains(';') || text.matches(',').count() > 2 || is_list_of_numbers(text)
    };
    let is_short =
        field.cells().all(|cell| cell.text.len() <= 80 && (place == 0 || !is_list(cell.text)));
    let is_before_words = place == 0
        && survey.fields.len() > 1
        && survey.fields[1..].iter().all(|other| !other.is_mostly(&[Sort::Number, Sort::Slip]));
    let is_like_next = !is_distinct
        && survey.fields.get(place + 1).is_some_and(|next| next.is_mostly(&[Sort::Answer]));
    Some(match topic {
        _ if !is_corner
            && *topic == Topic::Other
            && *filled <= 2
            && field.cells().all(|cell| number::is_slip(cell.text)) =>
        {
            return None;
        }
        _ if *filled == 0 && !is_corner => return None,
        // A corner may head nothing but the word `capacity`.
        _ if is_corner && field.cells().all(|cell| words::is_quota(cell.text)) => Claim::Repeating,
        _ if 2 * filled <= rows && place > 0 => return None,
        _ if topic.names_person() && field.is_programs => {
            return (is_distinct || *topic != Topic::Person).then_some(Claim::Account);
        }
        _ if lists_people(field) => return None,
        _ if topic.names_person() && !is_numeric => Claim::Headed,
        Topic::Contact if is_distinct && !is_numeric => Claim::Address,
        Topic::Identifier | Topic::Person if is_distinct => Claim::Identifier,
        _ if field.is_programs || matches!(topic, Topic::Choice { .. } | Topic::Remark) => {
            return None;
        }
        _ if place == 1 && 2 * survey.fields[0].filled <= rows && field.numbers_the_rows() => {
            Claim::Identifier
        }
        _ if is_numeric && place == 0 && is_distinct && (is_corner || is_before_words) => {
            Claim::Identifier
        }
        _ if is_numeric && place == 0 => return is_like_names(survey).then_some(Claim::Numbers),
        _ if is_numeric || (field.is_mostly(&[Sort::Answer]) && (place > 0 || is_like_next)) => {
            return None;
        }
        _ if is_distinct && is_short && words::mentions(heading, "name") => Claim::Mentioned,
        Topic::Other if is_distinct && field.is_mostly(&[Sort::Detail]) && place > 0 => {
            return field.cells().all(|cell| cell.text.contains('@')).then_some(Claim::Address);
        }
        Topic::Moment if survey.fields.len() > 1 && place == 0 => Claim::Numbers,
        _ if is_distinct
            && is_short
            && (place == 0
                || (*topic == Topic::Other
                    && 10 * filled >= 9 * rows
                    && is_among_first
                    && is_own())) =>
        {
            Claim::Words
        }
        _ if place == 0 => Claim::Repeating,
        _ => return None,
    })
}

/// Whether its cells list names that stand first in one and later in another, as surnames do not.
fn lists_people(field: &Field<'_>) -> bool {
    let lists = field.texts().iter().filter(|text| text.contains(", "));
    let (mut firsts, mut others) = (HashSet::new(), HashSet::new());
    for mut items in lists.map(|text| text.split(", ")) {
        firsts.extend(items.next());
        others.extend(items);
    }
    !others.is_empty() && 2 * others.intersection(&firsts).count() >= others.len()
}

/// In a matrix without any names it takes both a run and a size that no cost has.
fn is_like_names(survey: &Survey<'_>) -> bool {
    let [first, others @ ..] = &survey.fields[..] else { return false };
    let costs = || others.iter().flat_map(Field::cells);
    let cells = first.cells().filter(|cell| !words::is_quota(cell.text));
    let is_worded =
        others.iter().any(|field| !field.is_mostly(&[Sort::Number]) && field.filled > 0);
    Numbering::of(cells).filter(|_| !others.is_empty()).is_some_and(|numbering| {
        match survey.frame.header.is_empty() {
            _ if is_worded => true,
            true => numbering.counts_up() && (numbering.dwarfs(costs()) || first.filled >= 8),
            false => numbering.is_like_names(costs()),
        }
    })
}

/// First and last names go together. Of whole names, the fullest columns count.
fn joined(survey: &Survey<'_>, places: &[usize]) -> Vec<Vec<usize>> {
    let of = |topic| {
        places
            .iter()
            .copied()
            .filter(|&place| survey.fields[place].topic == topic)
            .collect::<Vec<_>>()
    };
    let (mut whole, first, last) = (of(Topic::Person), of(Topic::FirstName), of(Topic::LastName));
    let fullness =
        |&place: &usize| (survey.fields[place].is_distinct(), survey.fields[place].filled);
    let fullest = whole.iter().map(fullness).max();
    whole.retain(|place| Some(fullness(place)) == fullest);
    let is_bare = |place: usize| words::says(survey.fields[place].heading, "name");
    match (&whole[..], &first[..], &last[..]) {
        (&[name], [], &[last]) if is_bare(name) => vec![vec![name, last]],
        (&[name], &[first], []) if is_bare(name) => vec![vec![first, name]],
        ([_], ..) => vec![whole],
        _ => {
            let both = first.iter().zip(&last).map(|(&first, &last)| vec![first, last]);
            let halves = first.iter().chain(&last).filter(|_| first.is_empty() || last.is_empty());
            both.chain(whole.iter().chain(halves).map(|&place| vec![place])).collect()
        }
    }
}

/// Names that repeat may be first names, with the surnames in the next column.
fn with_surname(survey: &Survey<'_>, place: usize, told: &[usize]) -> Vec<usize> {
    let is_surname = |field: &Field<'_>| {
        field.topic == Topic::Other
            && field.is_mostly(&[Sort::Word])
            && field.is_distinct()
            && field.sample.len() >= 10
            && !told.contains(&(place + 1))
    };
    let is_joined = survey.fields[place].has_repeats()
        && survey.fields[place].is_distinct()
        && survey.fields.get(place + 1).is_some_and(is_surname);
    (place..=place + usize::from(is_joined)).collect()
}
