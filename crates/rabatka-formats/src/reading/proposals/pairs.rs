//! Readings in which a line is a person, a job and perhaps a cost.

mod lines;

use std::cmp::Reverse;
use std::collections::HashSet;

use super::proposal::Proposal;
use crate::error::ReadError;
use crate::options::Layout;
use crate::reading::clue::{HINT, PROOF, SIGN, STRONG, Weight};
use crate::reading::frame::likeness::Sort;
use crate::reading::record::ColumnRole;
use crate::reading::survey::{Field, Sampled, Survey};
use crate::words::{self, Topic};
use lines::{Lines, name_parts};

/// A list of pairs has few columns.
const MOST_COLUMNS: usize = 12;
/// So few different words may be its costs, as "Accepted" and "Declined" are.
const MOST_WORDS: usize = 4;
/// In fewer lines, names repeat and columns agree by chance.
const TELLING_LINES: usize = 6;
/// What a heading that names its column's role counts.
const NAMED: Weight = 2 * HINT;

pub(super) fn propose(survey: &Survey<'_>, told: &[usize]) -> Vec<Proposal> {
    // pandas numbers the lines in a column without a heading.
    let is_index = |field: &Field<'_>| {
        field.heading.is_empty()
            && survey.is_headed()
            && field.is_mostly(&[Sort::Number])
            && !field.has_repeats()
    };
    let places = survey.places(|field| {
        field.filled > 0
            && !field.is_programs
            && !is_index(field)
            && field.role != Some(ColumnRole::Demand)
    });
    let is_matrix = !survey.is_headed() && survey.at(&places).all(is_numeric);
    if places.len() > MOST_COLUMNS || (is_matrix && survey.options.layout.is_none()) {
        return Vec::new();
    }
    let lines = Lines::new(survey, places);
    let having = |may: fn(&Field<'_>) -> bool| {
        lines.places.iter().copied().filter(move |&place| may(&survey.fields[place]))
    };
    let mut ways = Vec::new();
    for person in having(may_name).filter(|&place| !has_better_twin(&lines, place, as_person)) {
        for job in having(may_name).filter(|&place| !has_better_twin(&lines, place, as_job)) {
            ways.push(vec![person, job]);
            for cost in having(may_cost) {
                ways.push(vec![person, job, cost]);
                ways.extend(is_in_two_parts(&lines, job).then(|| vec![person, job, job + 1, cost]));
            }
        }
    }
    let is_possible = |way: &Vec<usize>| {
        let is_named = |place: &usize| survey.fields[*place].role == Some(ColumnRole::Name);
        HashSet::<&usize>::from_iter(way).len() == way.len()
            && (told.is_empty() || way == told)
            && (is_named(&way[0]) || !survey.has(ColumnRole::Name))
    };
    ways.into_iter().filter(is_possible).map(|way| weigh(&lines, &way)).collect()
}

fn is_numeric(field: &Field<'_>) -> bool {
    field.is_mostly(&[Sort::Number])
}

fn may_name(field: &Field<'_>) -> bool {
    field.holds_whole_numbers()
        && !field.is_mostly(&[Sort::Answer])
        && !field.topic.is_quota()
        && !matches!(field.topic, Topic::Cost | Topic::Score | Topic::Choice { .. })
}

fn may_cost(field: &Field<'_>) -> bool {
    match field.topic {
        Topic::Cost | Topic::Score => true,
        topic if topic.is_quota() && is_numeric(field) => false,
        Topic::Person | Topic::FirstName | Topic::LastName | Topic::Job => false,
        Topic::Identifier => words::mentions_choice(field.heading),
        _ => {
            field.is_mostly(&[Sort::Number, Sort::Answer, Sort::Slip])
                || (field.texts().len() <= MOST_WORDS && field.has_repeats())
        }
    }
}

/// What a column's heading says for its holding the people.
fn as_person(field: &Field<'_>) -> Weight {
    match field.topic {
        topic if topic.names_person() => NAMED,
        Topic::Identifier | Topic::Contact => HINT,
        Topic::Other => 0,
        _ => -NAMED,
    }
}

fn as_job(field: &Field<'_>) -> Weight {
    match field.topic {
        Topic::Job => NAMED,
        Topic::Identifier | Topic::Other | Topic::Moment | Topic::Attribute => 0,
        _ => -NAMED,
    }
}

/// Of a number and a name for the same thing, people read the name, unless the limits have the number.
fn has_better_twin(lines: &Lines<'_>, place: usize, fitness: fn(&Field<'_>) -> Weight) -> bool {
    let survey = lines.survey;
    let merit = |place: usize| {
        let field = &survey.fields[place];
        let is_listed = field.texts().iter().all(|text| survey.is_listed(text));
        (field.role.is_some(), is_listed, !is_numeric(field), fitness(field), Reverse(place))
    };
    let repeats = 3 * lines.count(place) <= 2 * survey.depth && lines.count(place) > 2;
    let is_twin = |other: usize| {
        let is_same = repeats && lines.tells(place, other) && lines.tells(other, place);
        (is_same && may_name(&survey.fields[other])) || name_parts(survey, place).contains(&other)
    };
    lines.places.iter().any(|&other| is_twin(other) && merit(other) > merit(place))
}

/// Whether a job may go on in the next column, as a day does with a shift. Numbers need limits to
/// show it.
fn is_in_two_parts(lines: &Lines<'_>, place: usize) -> bool {
    let is_part = |field: &Field<'_>| {
        may_name(field)
            && as_job(field) >= 0
            && field.has_repeats()
            && (!is_numeric(field) || lines.survey.jobs.is_some())
    };
    lines.places.contains(&(place + 1))
        && lines.survey.at(&[place, place + 1]).all(is_part)
        && !lines.tells(place, place + 1)
        && !lines.tells(place + 1, place)
}

/// `way` has the columns of the person, the job and perhaps the cost.
fn weigh(lines: &Lines<'_>, way: &[usize]) -> Proposal {
    let (survey, count) = (lines.survey, lines.survey.depth);
    let [person, job] = [way[0], way[1]].map(|place| &survey.fields[place]);
    let cost = way[2..].last().map(|&place| &survey.fields[place]);
    let passed = Vec::from_iter(lines.places.iter().copied().filter(|place| !way.contains(place)));
    let unexplained = passed.iter().filter(|&&place| !is_carried(lines, way, place)).count();

    let cost_is_named = cost.is_some_and(|cost| matches!(cost.topic, Topic::Cost | Topic::Score));
    let all_are_named = cost_is_named && as_person(person) == NAMED && as_job(job) == NAMED;
    let may_be_sides =
        (!is_numeric(person) || as_person(person) > 0) && (!is_numeric(job) || as_job(job) > 0);
    let has_words = !cost_is_named && cost.is_some_and(|cost| cost.is_mostly(&[Sort::Word]));

    let (is_telling, people) = (count >= TELLING_LINES, lines.count(way[0]));
    // Under a heading of jobs, a list may as well go job by job.
    let is_by_job = way[1] < way[0] && as_job(job) == NAMED;
    let names_repeat =
        3 * (if is_by_job { people.min(lines.count(way[1])) } else { people }) <= 2 * count;
    let are_distinct = way.len() > 3 || 4 * lines.count_pairs(way[0], way[1]) >= 3 * count;
    let is_grouped = lines.is_grouped(way[0]) || lines.is_grouped(way[1]);
    // Namesakes are few, and far apart.
    let is_list =
        names_repeat && are_distinct && (is_grouped || !is_telling || 2 * people <= count);
    let is_sorted_list = is_list && is_grouped && count + 1 >= TELLING_LINES;
    let is_short_list = !is_telling && cost_is_named && !is_numeric(job) && lines.places.len() == 3;
    let is_sparse = |field: &Field<'_>| 10 * (field.filled + 1) < 9 * survey.frame.body.len();
    let is_name = |field: &Field<'_>| {
        field.index < person.index && !is_numeric(field) && !field.has_repeats()
    };
    let has_own_names = survey.at(&passed).any(is_name) && (is_telling || is_numeric(person));

    // Jobs may be numbered like ranks, but then the other number is a cost, which people repeat.
    let is_rank = |place: usize| is_telling && lines.counts_within(way[0], place);
    let is_ranked = way.len() > 2 && is_rank(way[way.len() - 1]) && are_distinct;
    let has_rank_for_job = is_rank(way[1])
        && as_job(job) <= 0
        && !cost_is_named
        && lines.count_pairs(way[0], way[way.len() - 1]) + count / 20 >= count;
    let is_in_order = way[..way.len() - usize::from(is_ranked)].is_sorted();

    let parts = &way[1..way.len().max(3) - 1];
    let name =
        |line: &Vec<Sampled<'_>>| Vec::from_iter(line.iter().map(|it| it.cell.text)).join(" ");
    let has_limits = survey.jobs.is_some() && (is_list || cost_is_named);
    let jobs: Vec<String> =
        if has_limits { survey.lines(parts).iter().map(name).collect() } else { Vec::new() };
    let is_guess = way.len() > 3 || unexplained > 0;
    let pairs = Proposal { is_guess, ..Proposal::new(Layout::Pairs, way) }
        .with_jobs(survey, jobs.iter().map(String::as_str))
        .sized(survey, people, || lines.count_pairs(parts[0], parts[parts.len() - 1]))
        .weighed(&[
            (as_person(person) + as_job(job), true, "its headings do not fit"),
            (NAMED, cost_is_named, "a heading names its costs"),
            (SIGN, cost_is_named && passed.is_empty(), "it has costs and nothing else"),
            (PROOF, all_are_named, "its headings are a person, a job and a cost"),
            (NAMED, may_be_sides, "its people and jobs have names"),
            (if is_telling { SIGN } else { HINT }, is_list, "people repeat, and pairs do not"),
            (SIGN, is_sorted_list, "the lines of a person or a job stand together"),
            (NAMED, is_ranked, "its costs count each person's lines"),
            (-HINT, has_rank_for_job, "its jobs count each person's lines"),
            (-HINT, way.len() > 3, "its jobs are in two parts"),
            (-NAMED, cost.is_none(), "it has no costs"),
            (-NAMED, has_words, "its costs are words"),
            (-SIGN, !names_repeat && !is_short_list, "its people have one line each"),
            (-SIGN * unexplained as Weight, true, "it passes over a column that varies"),
            (-SIGN, passed.len() > 3 && !(is_telling && is_list), "it has too many other columns"),
            (
                if is_by_job { -SIGN } else { -STRONG },
                !is_in_order,
                "its columns are in an unusual order",
            ),
            (
                -SIGN,
                as_job(person) == NAMED && as_person(job) > 0,
                "its headings are the other way round",
            ),
            (-STRONG, is_sparse(person) || is_sparse(job), "some lines lack a person or a job"),
            (-STRONG, has_own_names, "its lines have names of their own"),
        ]);
    if !is_telling {
        return pairs;
    }
    let tells_cost = |side: usize| way.len() > 2 && lines.tells(side, way[way.len() - 1]);
    let is_attribute = !cost_is_named && (tells_cost(way[0]) || tells_cost(way[1]));
    pairs.weighed(&[
        (-SIGN, is_attribute, "its costs go with the people or with the jobs"),
        (-STRONG, people == 1, "all lines have the same person"),
        (-STRONG, lines.count(way[1]) == count, "no two lines have the same job"),
        (-STRONG, !are_distinct, "many pairs stand on several lines"),
        (
            -PROOF,
            3 * people <= 2 * count && lines.tells(way[0], way[1]),
            "each person has only one job",
        ),
    ])
}

/// Whether a column goes with the person or with the job, or else only describes its line.
fn is_carried(lines: &Lines<'_>, way: &[usize], place: usize) -> bool {
    let field = &lines.survey.fields[place];
    let is_told = lines.tells(way[0], place) || lines.tells(way[1], place);
    let is_of_line = field.topic.is_quota()
        || matches!(field.topic, Topic::Remark | Topic::Moment)
        || (field.topic == Topic::Identifier && !field.has_repeats());
    (is_of_line && way.len() > 2)
        || (is_told && (lines.survey.depth >= TELLING_LINES || !is_numeric(field)))
}

pub(super) fn give_roles(survey: &mut Survey<'_>, columns: &[usize]) -> Result<(), ReadError> {
    let (person, jobs, cost) = match columns {
        [person, _] => (*person, &columns[1..], &[][..]),
        [person, jobs @ .., _] if jobs.len() <= 2 => (*person, jobs, &columns[columns.len() - 1..]),
        _ => {
            let problem = "a list of pairs has three columns: the row, the column and the cost";
            return Err(ReadError::new(format_args!("{problem}; {} are named", columns.len())));
        }
    };
    let mut names = name_parts(survey, person);
    names.retain(|place| !columns[1..].contains(place));
    survey.give(&names, ColumnRole::Name)?;
    survey.give(jobs, ColumnRole::Job)?;
    survey.give(cost, ColumnRole::Cost)
}
