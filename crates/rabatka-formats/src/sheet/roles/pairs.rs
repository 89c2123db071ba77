//! Which columns of a list of pairs hold the person, the job and the cost.

use super::survey::{Field, Survey};
use crate::error::ReadError;
use crate::reading::ColumnRole;
use crate::remedy::Setting;
use crate::sheet::words::Topic;

/// The columns that the headings point to.
#[derive(Default)]
struct Found {
    people: Vec<usize>,
    jobs: Vec<usize>,
    costs: Vec<usize>,
    /// Those that we do not know, and that are not empty.
    others: Vec<usize>,
}

fn find(survey: &Survey<'_>) -> Found {
    let of = |is_wanted: &dyn Fn(&Field) -> bool| {
        survey.open(|field| field.cells.filled() > 0 && is_wanted(field))
    };
    let people = [
        survey.places(|field| field.role == Some(ColumnRole::Name)),
        of(&|field| field.topic == Topic::Person && field.cells.are_words()),
        of(&|field| matches!(field.topic, Topic::FirstName | Topic::LastName)),
        of(&|field| field.topic == Topic::Person),
        of(&|field| field.topic == Topic::Identifier),
    ];
    let mut jobs = of(&|field| field.topic == Topic::Job);
    // Of "Project ID" and "Project name", people read the second.
    if jobs.iter().any(|&place| survey.fields[place].cells.are_words()) {
        jobs.retain(|&place| survey.fields[place].cells.are_words());
    }
    let costs = [
        of(&|field| matches!(field.topic, Topic::Cost | Topic::Score)),
        of(&|field| {
            field.topic == Topic::Moment && field.cells.text() == 0 && field.cells.longest < 9
        }),
    ];
    // pandas numbers the lines in a column without a heading.
    let is_index = |field: &Field| {
        field.heading.is_empty() && field.cells.text() == 0 && !survey.frame.header.is_empty()
    };
    let first_found = |lists: &[Vec<usize>]| lists.iter().find(|list| !list.is_empty()).cloned();
    Found {
        people: first_found(&people).unwrap_or_default(),
        jobs,
        costs: first_found(&costs).unwrap_or_default(),
        others: of(&|field| {
            matches!(field.topic, Topic::Other | Topic::Choice { .. }) && !is_index(field)
        }),
    }
}

/// Whether the headings and the cells leave no doubt that a line is a pair.
pub(super) fn are_plain(survey: &Survey<'_>) -> bool {
    let Found { people, jobs, costs, others } = find(survey);
    let is_worded = |place: &usize| survey.fields[*place].cells.are_words();
    let is_listed = !survey.options.cost_columns.is_empty();
    match (&people[..], &jobs[..], costs.len(), &others[..]) {
        ([person, ..], [job], 1, others) => {
            let is_numbered = || !is_worded(person) && survey.holds_whole_numbers(*job);
            others.iter().all(is_worded)
                && (is_worded(job) || survey.has_repeats(*person) || is_numbered())
        }
        _ if is_listed => false,
        ([person, ..], [job], 0, [cost]) => is_worded(person) && is_worded(job) && !is_worded(cost),
        ([first, ..], [], 1, [second])
        | ([], [first], 1, [second])
        | ([], [], 1, [first, second]) => is_worded(first) && is_worded(second),
        _ => false,
    }
}

pub(super) fn settle(survey: &mut Survey<'_>) -> Result<(), ReadError> {
    if survey.options.cost_columns.is_empty() {
        by_headings(survey)?;
    }
    for (topic, role) in [
        (Topic::Capacity, ColumnRole::Capacity),
        (Topic::Minimum, ColumnRole::Minimum),
        (Topic::Demand, ColumnRole::Demand),
    ] {
        let places = survey.open(|field| field.topic == topic && field.cells.numbers > 0);
        let Some(&place) = places.first().filter(|_| !survey.has(role)) else { continue };
        let name = survey.name_of(place);
        // "Max shifts" may be the person's and "Needed" the job's, so only these words are trusted.
        let heading = survey.fields[place].heading.to_lowercase();
        if !["capacity", "places", "seats", "miejsca", "minimum", "demand"].contains(&&*heading) {
            let column = survey.describe(&[place]);
            let problem = format!(
                "{column} may be a quota; if it is the job's, head it `capacity` or `minimum`"
            );
            return Err(survey
                .doubt(place, problem)
                .or("each person takes just so many jobs", [Setting::DemandColumn(name.clone())])
                .or("it has no bearing on the plan", [Setting::SkipColumns(vec![name])]));
        }
        survey.set(&[place], role);
    }
    let scores =
        survey.places(|field| field.role == Some(ColumnRole::Cost) && field.topic == Topic::Score);
    if !scores.is_empty() && !survey.options.maximize && survey.options.values.is_empty() {
        let text =
            format!("{} is read as a cost, of which less is better", survey.describe(&scores));
        survey.notice(text, "more is better", Setting::Maximize);
    }
    Ok(())
}

/// A column that no heading points to is taken from the unknown ones, from the left.
fn by_headings(survey: &mut Survey<'_>) -> Result<(), ReadError> {
    let Found { mut people, mut jobs, mut costs, mut others } = find(survey);
    let is_cost_known = !costs.is_empty();
    let is_numeric = |place: &usize| !survey.fields[*place].cells.are_words();
    let missing = usize::from(people.is_empty()) + usize::from(jobs.is_empty());
    if costs.is_empty() && others.len() > missing {
        costs.extend(
            others
                .iter()
                .rposition(is_numeric)
                .or((others.len() == missing + 1).then_some(missing))
                .map(|at| others.remove(at)),
        );
    }
    for side in [&mut people, &mut jobs] {
        if side.is_empty() && !others.is_empty() {
            side.push(others.remove(0));
        }
    }
    let is_split_name =
        people.len() == 2 && survey.fields[people[0]].topic != survey.fields[people[1]].topic;
    let is_guess =
        (!is_cost_known && others.iter().any(is_numeric)) || (missing > 0 && !others.is_empty());
    if (people.len() != 1 && !is_split_name) || jobs.len() != 1 || costs.len() > 1 || is_guess {
        let doubt =
            survey.doubt(0, "it is not plain which columns hold the person, the job and the cost");
        let likely: Vec<usize> =
            [people, jobs, costs].iter().filter_map(|places| places.first().copied()).collect();
        let when = format!("they are {}, in this order", survey.describe(&likely));
        return Err(if likely.len() < 2 {
            doubt
        } else {
            doubt.or(when, [survey.as_costs(&likely)])
        });
    }
    survey.set(&people, ColumnRole::Name);
    survey.set(&jobs, ColumnRole::Job);
    survey.set(&costs, ColumnRole::Cost);
    Ok(())
}
