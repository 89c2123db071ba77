//! Which coordinate of one set goes with which of the other.

use std::collections::HashMap;

use super::PointSet;
use crate::error::{ReadError, listed};
use crate::reading::Column;
use crate::spelling::folded;

/// A longer list of axes ends with the count of the others.
const SHOWN: usize = 12;

/// For each axis of `a`, that of `b`. They go by heading if both sets have the same headings, and
/// otherwise by position.
pub(super) fn order(a: &PointSet, b: &PointSet) -> Result<Vec<usize>, ReadError> {
    let both = || format!("the first set has {}, and the second has {}", describe(a), describe(b));
    if a.dimension() != b.dimension() {
        return Err(ReadError::new(format_args!("the dimensions differ: {}", both())));
    }
    let (first, second) = (a.reading.coordinates(), b.reading.coordinates());
    // `x` and `X` may be two axes of one file.
    for spelling in [str::to_string, folded] {
        let mut places = places(&second, spelling);
        let found = first.iter().map(|column| places.remove(&spelling(&column.heading)));
        if let Some(order) = found.collect::<Option<Vec<_>>>().filter(|order| !order.is_empty()) {
            return Ok(order);
        }
    }
    let is_crossed = |spelling: fn(&str) -> String| {
        let places = places(&second, spelling);
        first.iter().zip(&second).any(|(own, other)| {
            let heading = spelling(&own.heading);
            heading != spelling(&other.heading) && places.contains_key(&heading)
        })
    };
    if is_crossed(folded) || is_crossed(stem) {
        return Err(ReadError::new(format_args!(
            "it is not plain which coordinates go together: {}; give them the same headings or the same order",
            both()
        )));
    }
    Ok(rabatka::memory::collected(0..a.dimension())?)
}

/// The same for `lat` and `latitude`, and for `x0` and `x_after`.
fn stem(heading: &str) -> String {
    folded(heading).chars().take_while(|sign| sign.is_alphabetic()).take(3).collect()
}

fn places(axes: &[&Column], spelling: fn(&str) -> String) -> HashMap<String, usize> {
    let spelled = axes.iter().map(|column| spelling(&column.heading)).zip(0..);
    spelled.filter(|(heading, _)| !heading.is_empty()).collect()
}

fn describe(set: &PointSet) -> String {
    let axes = listed(set.reading.coordinates(), SHOWN);
    if axes.is_empty() { set.contents() } else { format!("{} ({axes})", set.contents()) }
}

/// A sentence on the axes that go together, unless they have the same headings in the same order.
pub(super) fn account(a: &PointSet, b: &PointSet, order: &[usize]) -> Option<String> {
    let (first, second) = (a.reading.coordinates(), b.reading.coordinates());
    let is_alike =
        |(own, other): (&&Column, &&Column)| folded(&own.heading) == folded(&other.heading);
    if order.iter().zip(0..).any(|(&axis, place)| axis != place) {
        return Some(
            "The second set has the coordinates in another order, and they go by their headings"
                .into(),
        );
    }
    let pairs = first.iter().zip(&second).map(|(own, other)| format!("{own} with {other}"));
    (!first.iter().zip(&second).all(is_alike))
        .then(|| format!("Coordinates go together as {}", listed(pairs, SHOWN)))
}
