//! Strongly connected components of the tight graph (Gabow's path-based search, IPL 74, 2000).
//!
//! The nodes are the columns and, last, the vacancy. A column leads to wherever its holders can
//! move, and to the vacancy if it has room. Two optima differ only by cycles of this graph.

use crate::assign::bits::{BitSet, Graph, Word};
use crate::assign::context::{Context, Stop};
use crate::assign::matching::{Matching, NONE};
use crate::memory::{self, Grow, OutOfMemory};

pub(crate) struct Components {
    /// For each node, its component.
    pub(crate) labels: Vec<u32>,
    count: usize,
}

/// Rows that can trade columns among themselves. Both lists rise.
#[derive(Default)]
pub(crate) struct Component {
    pub(crate) rows: Vec<usize>,
    pub(crate) columns: Vec<usize>,
    pub(crate) has_vacancy: bool,
}

/// A node on the search's path, with the arcs that it has yet to follow.
struct Frame<'a> {
    node: usize,
    words: &'a [Word],
    next_holder: Option<usize>,
    vacancy_is_pending: bool,
}

impl Components {
    pub(crate) fn find(
        edges: &Graph,
        matching: &Matching,
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let vacancy = matching.columns();
        // A node on the stack is labelled with its place there, until its component is complete.
        let mut labels = memory::filled(NONE, vacancy + 1)?;
        let (mut unseen, mut on_stack) =
            (BitSet::from_fn(vacancy + 1, |_| true)?, BitSet::empty(vacancy + 1)?);
        let (mut stack, mut boundaries, mut path) =
            (Vec::new(), Vec::<u32>::new(), Vec::<Frame<'_>>::new());
        let (mut count, mut seen) = (0, 0);
        let vacancy_word = [Word { bits: 1 << (vacancy % 64), index: (vacancy / 64) as u32 }];

        for root in (0..=vacancy).rev() {
            let mut entering = unseen.contains(root).then_some(root);
            loop {
                if let Some(node) = entering.take() {
                    unseen.remove(node);
                    seen += 1;
                    on_stack.insert(node);
                    labels[node] = stack.len() as u32;
                    boundaries.try_push(labels[node])?;
                    stack.try_push(node)?;
                    path.try_push(if node == vacancy {
                        Frame {
                            node,
                            words: edges.words(matching.rows()),
                            next_holder: None,
                            vacancy_is_pending: false,
                        }
                    } else {
                        Frame {
                            node,
                            words: &[],
                            next_holder: matching.first_holder(node),
                            vacancy_is_pending: matching.room(node) > 0,
                        }
                    })?;
                }
                let Some(frame) = path.last_mut() else { break };
                // In a dense graph all is soon one component, and its other edges need no look.
                if boundaries.len() == 1 && seen == vacancy + 1 {
                    (frame.words, frame.next_holder, frame.vacancy_is_pending) = (&[], None, false);
                }
                if let Some((word, rest)) = frame.words.split_first() {
                    for node in word.within(&on_stack).columns() {
                        if boundaries.len() == 1 {
                            break;
                        }
                        while boundaries.last().is_some_and(|&boundary| boundary > labels[node]) {
                            boundaries.pop();
                        }
                    }
                    entering = word.within(&unseen).columns().next();
                    if entering.is_none() {
                        frame.words = rest;
                    }
                } else if std::mem::take(&mut frame.vacancy_is_pending) {
                    frame.words = &vacancy_word;
                } else if let Some(row) = frame.next_holder {
                    (frame.words, frame.next_holder) =
                        (edges.words(row), matching.next_holder(row));
                    context.spend(64 * frame.words.len())?;
                } else {
                    let place = labels[frame.node];
                    if boundaries.pop_if(|boundary| *boundary == place).is_some() {
                        for node in stack.drain(place as usize..) {
                            on_stack.remove(node);
                            labels[node] = count as u32;
                        }
                        count += 1;
                    }
                    path.pop();
                }
            }
        }
        Ok(Self { labels, count })
    }

    /// The components in which some row has more than one column.
    pub(crate) fn with_choices(&self, matching: &Matching) -> Result<Vec<Component>, OutOfMemory> {
        let (column_labels, vacancy_label) =
            (&self.labels[..matching.columns()], self.labels[matching.columns()]);
        let mut sizes = memory::filled(0_u32, self.count)?;
        column_labels.iter().for_each(|&label| sizes[label as usize] += 1);
        let (mut components, mut places) = (Vec::new(), memory::filled(NONE, self.count)?);
        for row in 0..matching.rows() {
            let label = column_labels[matching.held_by(row)];
            if sizes[label as usize] > 1 {
                if places[label as usize] == NONE {
                    places[label as usize] = components.len() as u32;
                    components.try_push(Component {
                        has_vacancy: label == vacancy_label,
                        ..Component::default()
                    })?;
                }
                components[places[label as usize] as usize].rows.try_push(row)?;
            }
        }
        for (column, &label) in column_labels.iter().enumerate() {
            if let Some(component) = components.get_mut(places[label as usize] as usize) {
                component.columns.try_push(column)?;
            }
        }
        Ok(components)
    }
}
