//! How the columns of a list go together, line by line.

use std::collections::{HashMap, HashSet};

use crate::reading::survey::{Field, Survey};
use crate::spelling::folded;
use crate::words::Topic;

/// The sampled lines, in which each text is a number.
pub(super) struct Lines<'s> {
    pub(super) survey: &'s Survey<'s>,
    pub(super) places: Vec<usize>,
    /// By column and then by line, with 0 for an empty cell.
    codes: HashMap<usize, Vec<usize>>,
    different: HashMap<[usize; 2], usize>,
}

impl<'s> Lines<'s> {
    pub(super) fn new(survey: &'s Survey<'s>, places: Vec<usize>) -> Self {
        let codes_of = |&place: &usize| {
            // First and last names go together.
            let parts = name_parts(survey, place);
            let mut texts = vec![String::new(); survey.depth];
            for sampled in survey.at(&parts).flat_map(|field| &field.sample) {
                texts
                    .get_mut(sampled.row)
                    .into_iter()
                    .for_each(|text| *text += &folded(sampled.cell.text));
            }
            let mut known = HashMap::from([(String::new(), 0)]);
            let code = |text| {
                let next = known.len();
                *known.entry(text).or_insert(next)
            };
            (place, texts.into_iter().map(code).collect::<Vec<_>>())
        };
        let codes: HashMap<_, _> = places.iter().map(codes_of).collect();
        let pairs = places.iter().flat_map(|&one| places.iter().map(move |&other| [one, other]));
        let count = |[one, other]: [usize; 2]| {
            HashSet::<_>::from_iter(codes[&one].iter().zip(&codes[&other])).len()
        };
        let different = pairs.map(|pair| (pair, count(pair))).collect();
        Self { survey, places, codes, different }
    }

    /// How many different pairs of texts two columns have.
    pub(super) fn count_pairs(&self, one: usize, other: usize) -> usize {
        self.different[&[one, other]]
    }

    /// How many different texts a column has.
    pub(super) fn count(&self, place: usize) -> usize {
        self.different[&[place, place]]
    }

    /// Whether the text in `place` tells that in `other`, as a pupil tells the class.
    pub(super) fn tells(&self, place: usize, other: usize) -> bool {
        self.different[&[place, other]] == self.count(place)
    }

    /// Whether the numbers in `place` count from 1 down the lines of each text in `owner`, as ranks do.
    pub(super) fn counts_within(&self, owner: usize, place: usize) -> bool {
        let (mut counts, sample) =
            (HashMap::<usize, f64>::new(), &self.survey.fields[place].sample);
        self.count(place) > 1
            && sample.iter().take_while(|it| it.row < self.survey.depth).all(|it| {
                let count = counts.entry(self.codes[&owner][it.row]).or_default();
                *count += 1.0;
                it.number == Some(*count)
            })
    }

    /// Whether each text's lines stand together, as a program writes them.
    pub(super) fn is_grouped(&self, place: usize) -> bool {
        self.codes[&place].chunk_by(|one, next| one == next).count() == self.count(place)
    }
}

/// The columns of first and last names, if this is one of them, or else just this.
pub(super) fn name_parts(survey: &Survey<'_>, place: usize) -> Vec<usize> {
    let is_part = |field: &Field<'_>| matches!(field.topic, Topic::FirstName | Topic::LastName);
    if is_part(&survey.fields[place]) { survey.places(is_part) } else { vec![place] }
}
