//! Which columns hold the first, second and later choices.

use std::collections::HashSet;

use super::names;
use super::survey::{Field, Survey};
use crate::error::ReadError;
use crate::reading::{ColumnRole, Layout};
use crate::remedy::Setting;
use crate::sheet::words::{self, Topic};

fn rank(field: &Field) -> Option<u16> {
    match field.topic {
        Topic::Choice { rank, .. } => Some(rank),
        _ => None,
    }
}

/// Whether the headings and the cells leave no doubt that the columns hold choices.
pub(super) fn are_plain(survey: &mut Survey<'_>) -> Result<bool, ReadError> {
    let named = survey.named_costs()?;
    let mut ranked = survey.places(|field| rank(field).is_some());
    ranked.retain(|place| named.is_empty() || named.contains(place));
    let fields = || ranked.iter().map(|&place| &survey.fields[place]);
    let sum = |count: fn(&Field) -> usize| fields().map(count).sum::<usize>();
    let words = sum(|field| field.cells.text() - field.cells.answers);
    let (numbers, answers) = (sum(|field| field.cells.numbers), sum(|field| field.cells.answers));
    let unranked = survey.places(|field| {
        matches!(field.topic, Topic::Other | Topic::Job)
            && 2 * field.cells.numbers > field.cells.filled()
    });
    // One such column beside costs is a job, or a remark.
    let is_alone = ranked.len() == 1 && unranked.iter().any(|&place| place > 0);
    if ranked.is_empty() || (is_alone && named.is_empty()) {
        return Ok(false);
    }
    if words > numbers && words >= answers {
        return Ok(true);
    }
    let is_whole = |&place: &usize| {
        survey.cells(place).all(|cell| !cell.text.trim_end_matches(".0").contains(['.', ',']))
    };
    let is_plain =
        fields().all(|field| matches!(field.topic, Topic::Choice { is_plain: true, .. }));
    if answers > numbers + words {
        return Ok(false);
    }
    if is_plain && ranked.iter().all(is_whole) {
        return Ok(true);
    }
    let (columns, when) = (survey.describe(&ranked), "the numbers are those of the chosen jobs");
    let is_option = |field: &Field| {
        field.job.as_ref().unwrap_or(&field.heading).to_lowercase().starts_with("op")
    };
    if fields().all(is_option) || !ranked.iter().all(is_whole) || !survey.options.values.is_empty()
    {
        let text = format!("{columns} are read as jobs, and their numbers as costs");
        survey.notice(text, when, Setting::Layout(Layout::Choices));
        return Ok(false);
    }
    Err(survey
        .doubt(ranked[0], format_args!("{columns} may be choices or jobs"))
        .or(when, [Setting::Layout(Layout::Choices)])
        .or("the numbers are costs", [Setting::Layout(Layout::Grid)]))
}

pub(super) fn settle(survey: &mut Survey<'_>) -> Result<(), ReadError> {
    let is_named = !survey.options.cost_columns.is_empty();
    let has_ranks = survey.fields.iter().any(|field| rank(field).is_some());
    if has_ranks && !is_named {
        by_headings(survey)?;
    }
    names::settle(survey)?;
    if !survey.has(ColumnRole::Demand) {
        let demands = survey.open(|field| words::is_word(&field.heading, "demand"));
        survey.set(&demands[..demands.len().min(1)], ColumnRole::Demand);
    }
    if !is_named {
        if has_ranks { refuse_further(survey) } else { by_cells(survey) }?;
    }
    if let [only] = chosen(survey)[..]
        && survey
            .cells(only)
            .any(|cell| cell.text.contains(';') || (!has_ranks && cell.text.contains(',')))
    {
        survey.set(&[only], ColumnRole::ChoiceList);
    }
    if survey.options.maximize && survey.options.values.is_empty() {
        return Err(ReadError::new(
            "a first choice costs 1 and a second 2, so the greatest total would be the worst plan; seek the least",
        ));
    }
    Ok(())
}

/// From the first choice on.
fn chosen(survey: &Survey<'_>) -> Vec<usize> {
    let rank = |field: &Field| match field.role {
        Some(ColumnRole::Choice(rank)) => Some(rank),
        _ => None,
    };
    let mut places = survey.places(|field| rank(field).is_some());
    places.sort_by_key(|&place| rank(&survey.fields[place]));
    places
}

fn by_headings(survey: &mut Survey<'_>) -> Result<(), ReadError> {
    let ranked = survey.open(|field| rank(field).is_some());
    let (mut seen, mut first_set, mut again) = (HashSet::new(), Vec::new(), Vec::new());
    for place in ranked {
        let Some(rank) = rank(&survey.fields[place]) else { continue };
        survey.fields[place].role = Some(ColumnRole::Choice(rank));
        if seen.insert(rank) { &mut first_set } else { &mut again }.push(place);
    }
    let Some(&second) = again.first() else { return Ok(()) };
    let problem = format!("{} has the same rank as another column", survey.describe(&[second]));
    Err([first_set, again].into_iter().fold(survey.doubt(second, problem), |doubt, mut places| {
        places.sort_by_key(|&place| rank(&survey.fields[place]));
        doubt
            .or(format!("the choices are {}", survey.describe(&places)), [survey.as_costs(&places)])
    }))
}

/// A column such as "Reserve" may hold one more choice.
fn refuse_further(survey: &Survey<'_>) -> Result<(), ReadError> {
    let chosen = chosen(survey);
    let jobs: HashSet<String> = chosen.iter().flat_map(|&place| survey.sample(place)).collect();
    let holds_jobs = |place: &usize| {
        let mut texts = survey.sample(*place);
        texts.retain(|text| !words::is_no_choice(text) && text != "-");
        2 * texts.intersection(&jobs).count() >= texts.len().max(1)
    };
    let unknown = survey.open(|field| matches!(field.topic, Topic::Other | Topic::Job));
    let further: Vec<usize> = unknown.into_iter().filter(holds_jobs).collect();
    let Some(&first) = further.first() else { return Ok(()) };
    Err(survey
        .doubt(first, format_args!("{} holds jobs too", survey.describe(&further)))
        .or("these are the next choices", [survey.as_costs(&[&chosen[..], &further].concat())])
        .or("they have no bearing on the plan", [survey.as_costs(&chosen)]))
}

/// Where no heading has a rank, the choices are the columns that we do not know, from the left.
fn by_cells(survey: &mut Survey<'_>) -> Result<(), ReadError> {
    let unknown = survey.open(|field| !field.topic.describes_person() && field.cells.filled() > 0);
    let is_list = |&place: &usize| survey.cells(place).all(|cell| cell.text.contains(';'));
    let lists: Vec<usize> = unknown.iter().copied().filter(is_list).collect();
    let sharing = survey.sharing(&unknown)?;
    let places = match (&unknown[..], &lists[..]) {
        ([], _) => return Err(ReadError::new("no column holds choices")),
        ([_], _) => unknown,
        (_, [_]) if sharing.is_empty() => lists,
        _ if sharing == unknown => unknown,
        _ => {
            let mut doubt =
                survey.doubt(unknown[0], "it is not plain which columns hold the choices");
            for places in [sharing, unknown].iter().filter(|places| !places.is_empty()) {
                let when = format!("they are {}, from the first on", survey.describe(places));
                doubt = doubt.or(when, [survey.as_costs(places)]);
            }
            return Err(doubt);
        }
    };
    (1..=u16::MAX)
        .zip(places)
        .for_each(|(rank, place)| survey.set(&[place], ColumnRole::Choice(rank)));
    Ok(())
}
