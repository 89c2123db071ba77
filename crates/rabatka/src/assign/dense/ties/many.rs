//! The tie rule on a graph of any size.
//!
//! Paths are sought from both ends. An end that runs dry has found a part that no later cycle
//! crosses, and it becomes a block of its own, so that no failure is paid for twice.

use crate::assign::base::bits::{BitSet, Word};
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::graph::{Graph, Matching};
use crate::memory::{self, Grow, OutOfMemory};

/// `edges` has the vacancy as its last row. It gives up once its searches grow long, and returns how
/// many rows it has fixed. The plan is optimal either way.
pub(super) fn settle(
    edges: &Graph,
    matching: Matching,
    plan: &mut [u32],
    context: &Context<'_>,
) -> Result<usize, Stop> {
    let (mut settler, mut fixed) = (Settler::new(edges, matching)?, 0);
    let patience = context.tuning.steps_before_guess(edges.edge_count());
    // It need not use up its patience to see that at this pace it will.
    let (at_first, per_row) = (patience / 8, patience / plan.len().max(1));
    for (row, column) in plan.iter_mut().enumerate() {
        let goes_on = fixed == row && settler.work <= patience.min(at_first + per_row * row);
        fixed += usize::from(goes_on);
        if settler.open_rows.contains(row) {
            *column =
                if goes_on { settler.fix(row, context)? } else { settler.matching.held_by(row) }
                    as u32;
        }
    }
    Ok(fixed)
}

/// An arc of a path: the node at its other end, and the row that moves along it. The vacancy's
/// row stands for an arc into or out of the vacancy, along which nothing moves.
#[derive(Clone, Copy, Default)]
struct Arc {
    node: u32,
    row: u32,
}

/// One end of a search.
struct Wave {
    /// The nodes reached, in order, and how many of them have been expanded.
    nodes: Vec<u32>,
    expanded: usize,
    work: usize,
    reached: BitSet,
    arcs: Vec<Arc>,
}

impl Wave {
    fn new(nodes: usize) -> Result<Self, OutOfMemory> {
        Ok(Self {
            nodes: memory::reserved(nodes)?,
            expanded: 0,
            work: 0,
            reached: BitSet::empty(nodes)?,
            arcs: memory::filled(Arc::default(), nodes)?,
        })
    }

    fn restart(&mut self, node: usize) {
        self.nodes.drain(..).for_each(|node| self.reached.remove(node as usize));
        (self.expanded, self.work) = (0, 0);
        self.reach(node, node, 0);
    }

    #[inline(always)]
    fn reach(&mut self, node: usize, from: usize, row: usize) {
        self.reached.insert(node);
        self.nodes.push(node as u32);
        self.arcs[node] = Arc { node: from as u32, row: row as u32 };
        self.work += 1;
    }

    fn next(&self) -> Option<usize> {
        self.nodes.get(self.expanded).map(|&node| node as usize)
    }
}

/// The open columns or rows that a search has not met. Starting again costs only what it has met.
struct Unmet {
    set: BitSet,
    /// The words that have lost a member. It has room for one each.
    touched: Vec<u32>,
}

impl Unmet {
    fn new(open: &BitSet) -> Result<Self, OutOfMemory> {
        Ok(Self { set: open.copy()?, touched: memory::reserved(open.0.len())? })
    }

    /// Those of `word` that had not been met. `open` is what there was to meet.
    #[inline(always)]
    fn meet(&mut self, word: Word, open: &BitSet) -> Word {
        let (index, fresh) = (word.index as usize, word.within(&self.set));
        if fresh.bits != 0 {
            if self.set.0[index] == open.0[index] {
                self.touched.push(word.index);
            }
            self.set.0[index] ^= fresh.bits;
        }
        fresh
    }

    fn restart(&mut self, open: &BitSet) {
        for index in self.touched.drain(..) {
            self.set.0[index as usize] = open.0[index as usize];
        }
    }
}

struct Settler<'a> {
    edges: &'a Graph,
    /// Each column's rows, built once searching forward alone has cost as much.
    reversed: Option<Graph>,
    forward_work: usize,
    /// That of all searches, in both directions.
    work: usize,
    /// Holds the open rows only.
    matching: Matching,
    /// For each column and the vacancy: no cycle joins two blocks.
    blocks: Vec<u64>,
    next_block: u64,
    open_rows: BitSet,
    /// The columns with an open holder or with room.
    open_columns: BitSet,
    columns_with_room: BitSet,
    forward: Wave,
    backward: Wave,
    /// For the row being fixed: the columns that no forward wave has met.
    unmet_columns: Unmet,
    /// For the row being fixed, once `reversed` exists: the rows with an edge to its column, and
    /// those that the backward wave has not met.
    next_to_goal: BitSet,
    unmet_rows: Unmet,
    /// The row for which those three sets hold, and its column.
    prepared_for: Option<(usize, usize)>,
}

impl<'a> Settler<'a> {
    fn new(edges: &'a Graph, mut matching: Matching) -> Result<Self, OutOfMemory> {
        let (rows, columns) = (matching.rows(), matching.columns());
        let open_rows = BitSet::from_fn(rows + 1, |row| row == rows || edges.has_choice(row))?;
        for row in (0..rows).filter(|&row| !open_rows.contains(row)) {
            matching.remove(row).into_iter().for_each(|column| matching.close_place(column));
        }
        let is_open = |column| matching.room(column) > 0 || matching.first_holder(column).is_some();
        let open_columns = BitSet::from_fn(columns, is_open)?;
        Ok(Self {
            edges,
            reversed: None,
            forward_work: 0,
            work: 0,
            blocks: memory::filled(0, columns + 1)?,
            next_block: 1,
            unmet_columns: Unmet::new(&open_columns)?,
            next_to_goal: BitSet::empty(matching.rows() + 1)?,
            unmet_rows: Unmet::new(&open_rows)?,
            prepared_for: None,
            open_rows,
            open_columns,
            columns_with_room: matching.with_room()?,
            forward: Wave::new(columns + 1)?,
            backward: Wave::new(columns + 1)?,
            matching,
        })
    }

    /// Gives `row` the lowest column that it can have, for good.
    fn fix(&mut self, row: usize, context: &Context<'_>) -> Result<usize, Stop> {
        let own = self.matching.held_by(row);
        self.matching.remove(row);
        self.open_rows.remove(row);
        self.unmet_rows.set.remove(row);
        self.backward.restart(own);
        let mut chosen = own;
        'words: for index in 0..self.edges.words(row).len() {
            for column in self.edges.words(row)[index].within(&self.open_columns).columns() {
                if column >= own {
                    break 'words;
                }
                if self.blocks[column] != self.blocks[own] {
                    continue;
                }
                self.prepare(row, own)?;
                let meeting = self.connect(column, own);
                self.work += self.forward.work;
                context.spend(16 * (self.forward.work + self.backward.work))?;
                if let Some(meeting) = meeting {
                    self.make_way(column, meeting, own)?;
                    chosen = column;
                    break 'words;
                }
            }
        }
        self.work += self.backward.work - 1;
        self.matching.close_place(chosen);
        self.update(chosen);
        self.update(own);
        Ok(chosen)
    }

    fn prepare(&mut self, row: usize, goal: usize) -> Result<(), OutOfMemory> {
        let last = self.prepared_for.replace((row, goal));
        if last == self.prepared_for {
            return Ok(());
        }
        self.unmet_columns.restart(&self.open_columns);
        self.unmet_rows.restart(&self.open_rows);
        if self.reversed.is_none() && self.forward_work > self.edges.word_count() {
            self.reversed = Some(self.edges.transposed()?);
        }
        if let Some(reversed) = &self.reversed {
            let stale = last.map_or(&[][..], |(_, last_goal)| reversed.words(last_goal));
            stale.iter().for_each(|word| self.next_to_goal.0[word.index as usize] = 0);
            self.next_to_goal.extend(reversed.words(goal));
        }
        Ok(())
    }

    #[inline(always)]
    fn touches(&self, row: usize, goal: usize) -> bool {
        if self.reversed.is_some() {
            self.next_to_goal.contains(row)
        } else {
            self.edges.contains(row, goal)
        }
    }

    fn update(&mut self, column: usize) {
        if self.matching.room(column) > 0 {
            self.columns_with_room.insert(column);
        } else {
            self.columns_with_room.remove(column);
            if self.matching.first_holder(column).is_none() {
                self.open_columns.remove(column);
                self.unmet_columns.set.remove(column);
            }
        }
    }

    /// A node that both waves have reached, if there is a path from `start` to `goal`.
    fn connect(&mut self, start: usize, goal: usize) -> Option<usize> {
        self.forward.restart(start);
        self.unmet_columns.meet(Word::of(start), &self.open_columns);
        if self.backward.reached.contains(start) {
            return Some(start);
        }
        loop {
            let (Some(ahead), Some(behind)) = (self.forward.next(), self.backward.next()) else {
                let dry =
                    if self.forward.next().is_none() { &self.forward } else { &self.backward };
                dry.nodes.iter().for_each(|&node| self.blocks[node as usize] = self.next_block);
                self.next_block += 1;
                return None;
            };
            let meeting = if self.backward_cost(behind).is_some_and(|cost| {
                self.backward.work + cost < self.forward.work + self.forward_cost(ahead)
            }) {
                self.expand_backward(behind)
            } else {
                let before = self.forward.work;
                let meeting = self.expand_forward(ahead, goal);
                self.forward_work += self.forward.work - before;
                meeting
            };
            if meeting.is_some() {
                return meeting;
            }
        }
    }

    /// Nothing, unless the node leads to very many others. Then the other end should go first.
    fn forward_cost(&self, node: usize) -> usize {
        match &self.reversed {
            _ if node == self.matching.columns() => self.edges.words(self.matching.rows()).len(),
            Some(reversed) if self.matching.holders(node).nth(1).is_some() => {
                reversed.words(node).len()
            }
            _ => 0,
        }
    }

    fn backward_cost(&self, node: usize) -> Option<usize> {
        let reversed = self.reversed.as_ref()?;
        Some(if node == self.matching.columns() {
            self.columns_with_room.0.len()
        } else {
            reversed.words(node).len()
        })
    }

    fn expand_forward(&mut self, node: usize, goal: usize) -> Option<usize> {
        let (vacancy, vacancy_row) = (self.matching.columns(), self.matching.rows());
        self.forward.expanded += 1;
        if node == vacancy {
            return self.follow_row(node, vacancy_row, goal);
        }
        if self.columns_with_room.contains(node)
            && self.blocks[vacancy] == self.blocks[node]
            && !self.forward.reached.contains(vacancy)
        {
            self.forward.reach(vacancy, node, vacancy_row);
            if self.backward.reached.contains(vacancy) {
                return Some(vacancy);
            }
            // "Unmatched" is always spare. The backward end may wait there, as it too leads to many.
            let unmatched = vacancy - 1;
            if self.backward.reached.contains(unmatched) {
                self.forward.reach(unmatched, vacancy, vacancy_row);
                return Some(unmatched);
            }
        }
        let mut holder = self.matching.first_holder(node);
        while let Some(row) = holder {
            if let Some(meeting) = self.follow_row(node, row, goal) {
                return Some(meeting);
            }
            holder = self.matching.next_holder(row);
        }
        None
    }

    fn follow_row(&mut self, node: usize, row: usize, goal: usize) -> Option<usize> {
        if self.touches(row, goal) {
            self.forward.reach(goal, node, row);
            return Some(goal);
        }
        let words = self.edges.words(row);
        for word in words {
            self.forward.work += 1;
            for column in self
                .unmet_columns
                .meet(*word, &self.open_columns)
                .columns()
                .filter(|&column| self.blocks[column] == self.blocks[node])
            {
                self.forward.reach(column, node, row);
                if self.backward.reached.contains(column) {
                    return Some(column);
                }
                // Where the graph is dense, a look one step ahead nearly always finishes the path.
                if let Some(holder) = self.matching.first_holder(column)
                    && self.touches(holder, goal)
                {
                    self.forward.reach(goal, column, holder);
                    return Some(goal);
                }
            }
        }
        None
    }

    fn expand_backward(&mut self, node: usize) -> Option<usize> {
        let (vacancy, vacancy_row) = (self.matching.columns(), self.matching.rows());
        let Self { backward, forward, blocks, matching, .. } = self;
        backward.expanded += 1;
        let mut arrive = |from: usize, row: usize| {
            backward.work += 1;
            let fresh = blocks[from] == blocks[node] && !backward.reached.contains(from);
            if fresh {
                backward.reach(from, node, row);
            }
            (fresh && forward.reached.contains(from)).then_some(from)
        };
        if node == vacancy {
            return self.columns_with_room.iter().find_map(|column| arrive(column, vacancy_row));
        }
        let words = self.reversed.as_ref()?.words(node);
        let mut rows =
            words.iter().flat_map(|&word| self.unmet_rows.meet(word, &self.open_rows).columns());
        let meeting = rows.find_map(|row| {
            arrive(if row == vacancy_row { vacancy } else { matching.held_by(row) }, row)
        });
        backward.work += words.len();
        meeting
    }

    /// Moves the rows along the path from `start` through `meeting` to `goal`, the last one first.
    fn make_way(&mut self, start: usize, meeting: usize, goal: usize) -> Result<(), OutOfMemory> {
        let mut moves = Vec::new();
        let mut node = meeting;
        while node != goal {
            let Arc { node: next, row } = self.backward.arcs[node];
            moves.try_push((row as usize, next as usize))?;
            node = next as usize;
        }
        moves.reverse();
        node = meeting;
        while node != start {
            let Arc { node: previous, row } = self.forward.arcs[node];
            moves.try_push((row as usize, node))?;
            node = previous as usize;
        }
        for &(row, column) in &moves {
            if row != self.matching.rows() {
                self.matching.place(row, column);
            }
        }
        for &(_, column) in &moves {
            if column != self.matching.columns() {
                self.update(column);
            }
        }
        Ok(())
    }
}
