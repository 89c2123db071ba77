//! The tie rule on a graph of any size.
//!
//! Paths are sought from both ends. An end that runs dry has found a part that no later cycle
//! crosses, and it becomes a block of its own, so that no failure is paid for twice.

use crate::assign::bits::BitSet;
use crate::assign::context::{Context, Stop};
use crate::assign::graph::{Graph, Matching};
use crate::memory::{self, Grow, OutOfMemory};

/// `edges` has the vacancy as its last row.
pub(super) fn settle(
    edges: Graph,
    matching: Matching,
    plan: &mut [u32],
    context: &Context<'_>,
) -> Result<(), Stop> {
    let mut settler = Settler::new(edges, matching)?;
    for (row, column) in plan.iter_mut().enumerate() {
        if settler.open_rows.contains(row) {
            *column = settler.fix(row, context)? as u32;
        }
    }
    Ok(())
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

struct Settler {
    edges: Graph,
    /// Each column's rows, built once searching forward alone has cost as much.
    reversed: Option<Graph>,
    forward_work: usize,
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
    unmet_columns: BitSet,
    /// For the row being fixed, once `reversed` exists: the rows with an edge to its column, and
    /// those that the backward wave has not met.
    next_to_goal: BitSet,
    unmet_rows: BitSet,
    /// The row for which those three sets hold.
    prepared_for: Option<usize>,
}

impl Settler {
    fn new(edges: Graph, mut matching: Matching) -> Result<Self, OutOfMemory> {
        let (rows, columns) = (matching.rows(), matching.columns());
        let open_rows = BitSet::from_fn(rows + 1, |row| row == rows || edges.has_choice(row))?;
        for row in (0..rows).filter(|&row| !open_rows.contains(row)) {
            matching.remove(row).into_iter().for_each(|column| matching.close_place(column));
        }
        let is_open = |column| matching.room(column) > 0 || matching.first_holder(column).is_some();
        Ok(Self {
            edges,
            reversed: None,
            forward_work: 0,
            blocks: memory::filled(0, columns + 1)?,
            next_block: 1,
            unmet_columns: BitSet::empty(columns)?,
            next_to_goal: BitSet::empty(matching.rows() + 1)?,
            unmet_rows: open_rows.copy()?,
            prepared_for: None,
            open_rows,
            open_columns: BitSet::from_fn(columns, is_open)?,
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
                context.spend(16 * (self.forward.work + self.backward.work))?;
                if let Some(meeting) = meeting {
                    self.make_way(column, meeting, own)?;
                    chosen = column;
                    break 'words;
                }
            }
        }
        self.matching.close_place(chosen);
        self.update(chosen);
        self.update(own);
        Ok(chosen)
    }

    fn prepare(&mut self, row: usize, goal: usize) -> Result<(), OutOfMemory> {
        if self.prepared_for.replace(row) == Some(row) {
            return Ok(());
        }
        self.unmet_columns.0.copy_from_slice(&self.open_columns.0);
        if self.reversed.is_none() && self.forward_work > self.edges.word_count() {
            self.reversed = Some(self.edges.transposed()?);
        }
        if let Some(reversed) = &self.reversed {
            self.unmet_rows.0.copy_from_slice(&self.open_rows.0);
            self.next_to_goal.0.fill(0);
            reversed
                .words(goal)
                .iter()
                .for_each(|word| self.next_to_goal.0[word.index as usize] = word.bits);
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
            }
        }
    }

    /// A node that both waves have reached, if there is a path from `start` to `goal`.
    fn connect(&mut self, start: usize, goal: usize) -> Option<usize> {
        self.forward.restart(start);
        self.unmet_columns.remove(start);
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
            let meeting = if self
                .backward_cost(behind)
                .is_some_and(|cost| self.backward.work + cost < self.forward.work)
            {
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
            for column in word
                .take_from(&mut self.unmet_columns)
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
        let mut rows = words.iter().flat_map(|word| word.take_from(&mut self.unmet_rows).columns());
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
