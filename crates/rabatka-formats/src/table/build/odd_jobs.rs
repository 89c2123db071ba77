//! What people named that may be no job of its own: another spelling of one, or a remark.

use std::cmp::Reverse;

use rabatka::{OutOfMemory, memory};

use super::source::Source;
use crate::options::Layout;
use crate::reading::clue::TELLING_ROWS;
use crate::remedy::Remedy;
use crate::setting::{set, switch};
use crate::text::{listed, quoted};

/// The most names that one answer settles, or one notice lists.
pub(super) const MOST_NAMES: usize = 60;
/// Nobody wants to be asked about more spellings than this, one by one.
const FEW_SPELLINGS: usize = 3;

/// The job in doubt, the problem and the answers.
type Question = (usize, String, Vec<Remedy>);

/// Who named each job.
struct Takers(Vec<[u32; 2]>);

impl Takers {
    fn of(&self, job: usize) -> &[[u32; 2]] {
        let start = |job: usize| self.0.partition_point(|pair| (pair[0] as usize) < job);
        &self.0[start(job)..start(job + 1)]
    }

    /// Whoever lists both knows them for two.
    fn tell_apart(&self, one: usize, other: usize) -> bool {
        self.of(other)
            .iter()
            .any(|&[_, person]| self.0.binary_search(&[one as u32, person]).is_ok())
    }
}

/// `pairs` are people and jobs, and `alike` the jobs whose `names` are nearly the same.
pub(super) fn question(
    source: &Source<'_>,
    names: &[String],
    pairs: &[[u32; 2]],
    alike: Vec<[usize; 2]>,
) -> Result<Option<Question>, OutOfMemory> {
    let is_typed = source.reading.layout != Layout::Pairs;
    let needed = pairs.iter().filter(|_| is_typed || !alike.is_empty());
    let mut takers = Takers(memory::collected(needed.map(|&[person, job]| [job, person]))?);
    takers.0.sort_unstable();
    let remark = || is_typed.then(|| of_remark(source, names, pairs, &takers))?;
    Ok(of_spellings(source, names, &takers, alike).or_else(remark))
}

fn of_spellings(
    source: &Source<'_>,
    names: &[String],
    takers: &Takers,
    alike: Vec<[usize; 2]>,
) -> Option<Question> {
    let usual_first = |mut pair: [usize; 2]| {
        pair.sort_by_key(|&job| (Reverse(takers.of(job).len()), job));
        pair
    };
    let is_doubtful = |&[usual, rare]: &[usize; 2]| {
        !takers.tell_apart(usual, rare)
            && !source.spellings.are_different(&names[usual], &names[rare])
    };
    let doubtful =
        Vec::from_iter(alike.into_iter().map(usual_first).filter(is_doubtful).take(MOST_NAMES));
    let &[usual, rare] = doubtful.first()?;
    let merging =
        |&[usual, rare]: &[usize; 2]| set("same", format!("{}={}", names[rare], names[usual]));
    let mut answers = vec![
        Remedy::new("they are one job", [merging(&doubtful[0])]),
        Remedy::new(
            "they are two",
            [set("different", format!("{},{}", names[usual], names[rare]))],
        ),
    ];
    // Several people hardly make the same slip.
    answers.rotate_left(usize::from(takers.of(rare).len() > 2));
    if doubtful.len() > 1 {
        let rare = listed(doubtful.iter().map(|&[_, rare]| quoted(&names[rare])), 5);
        let when = format!("each of {rare} is the job that it resembles");
        let all = Remedy::new(when, Vec::from_iter(doubtful.iter().map(merging)));
        answers.insert(if doubtful.len() > FEW_SPELLINGS { 0 } else { 2 }, all);
        let when = "all names that are spelled alike are different";
        answers.push(Remedy::new(when, [switch("keep-spellings")]));
    }
    let problem =
        format!("{} is spelled almost like {}", quoted(&names[rare]), quoted(&names[usual]));
    Some((rare, problem, answers))
}

/// Somebody's only entry may be a remark, if nobody else has it and no shared job begins as it does.
fn of_remark(
    source: &Source<'_>,
    names: &[String],
    pairs: &[[u32; 2]],
    takers: &Takers,
) -> Option<Question> {
    let start =
        |job: usize| names[job].chars().next().map(|it| (it.is_lowercase(), it.is_numeric()));
    let mut usual =
        Vec::from_iter((0..names.len()).filter(|&job| takers.of(job).len() > 1).map(start));
    usual.sort_unstable();
    usual.dedup();
    let people = source.entries.len();
    if people < TELLING_ROWS || pairs.len() < 2 * people || usual.is_empty() {
        return None;
    }
    let lone = pairs.chunk_by(|one, next| one[0] == next[0]).filter(|own| own.len() == 1);
    let job = lone
        .map(|own| own[0][1] as usize)
        .find(|&job| !usual.contains(&start(job)) && !source.spellings.has(&names[job]))?;
    let (problem, answers) = job_or_blank(&names[job]);
    Some((job, problem, answers))
}

/// The question about a text that may stand for no choice.
pub(super) fn job_or_blank(text: &str) -> (String, Vec<Remedy>) {
    let answers = vec![
        Remedy::new("it counts as an empty cell", [set("same", format!("{text}=-"))]),
        Remedy::new("it is a job", [set("same", format!("{text}={text}"))]),
    ];
    (format!("found {}, which may be a job or stand for no choice", quoted(text)), answers)
}
