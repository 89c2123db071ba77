//! Turns the optimum's potentials into a price for every row and column, with weight or without.

use num_bigint::BigInt;
use num_traits::Zero;

use super::balance::Balance;
use super::level::Nodes;
use super::scanner::Scannable;
use super::supplier::{margin, size_of_largest};
use crate::assign::base::context::{Context, Stop};
use crate::assign::base::number::Number;
use crate::assign::network::weight::Weight;
use crate::assign::source::Source;
use crate::memory;

/// Prices for costs to minimise, as multiples of 2^unit.
pub(crate) struct Duals {
    /// Those of the rows, and those of the columns.
    pub(crate) prices: [Vec<BigInt>; 2],
    pub(crate) of_mass: BigInt,
    pub(crate) unit: i32,
}

impl Duals {
    /// Only the potentials of the nodes that have weight count.
    pub(super) fn new(
        (costs, scale): (&dyn Source, i32),
        balance: &Balance,
        (mut potentials, unit): (Vec<BigInt>, i32),
        context: &Context<'_>,
    ) -> Result<Self, Stop> {
        let nodes = Nodes::of(costs.shape());
        // A side that keeps some weight has a price of zero where it does.
        let [of_spare_row, of_spare_column] = [0, 1].map(|side| {
            (!balance.spares[side].is_zero()).then(|| potentials[nodes.spares()[side]].clone())
        });
        let for_rows = of_spare_column.clone().or(of_spare_row.clone()).unwrap_or_default();
        let for_columns = of_spare_row.unwrap_or_else(|| for_rows.clone());
        let columns =
            memory::collected(potentials.drain(nodes.of_columns()).map(|own| &for_columns - own))?;
        potentials.truncate(nodes.rows);
        potentials.iter_mut().for_each(|own| *own -= &for_rows);
        let mut duals =
            Self { prices: [potentials, columns], of_mass: for_rows - for_columns, unit };
        if (0..2).any(|side| balance.lines(side, false).next().is_some()) {
            duals.refine(costs.unit().min(unit))?;
            duals.price_weightless(0, (costs, scale), balance, context)?;
            duals.price_weightless(1, (&*costs.transposed()?, scale), balance, context)?;
        }
        Ok(duals)
    }

    fn refine(&mut self, unit: i32) -> Result<(), Stop> {
        for price in self.prices.iter_mut().flatten().chain([&mut self.of_mass]) {
            *price = (std::mem::take(price) << (self.unit - unit)).kept()?;
        }
        self.unit = unit;
        Ok(())
    }

    /// Gives each line of a side that has no weight the highest price that its pairs allow. That side is
    /// the rows of `costs`. The first side counts only the pairs whose other end has weight.
    fn price_weightless(
        &mut self,
        side: usize,
        (costs, scale): (&dyn Source, i32),
        balance: &Balance,
        context: &Context<'_>,
    ) -> Result<(), Stop> {
        let lines = memory::collected(balance.lines(side, false))?;
        if lines.is_empty() {
            return Ok(());
        }
        let mut others = match side {
            0 => memory::collected(balance.lines(1, true))?,
            _ => memory::collected(0..costs.shape().1 as u32)?,
        };
        if let Some(points) = costs.distances() {
            let order = points.columns.picked(&others)?.tree_order(context)?;
            others = memory::collected(order.iter().map(|&place| others[place as usize]))?;
        }
        let picked = costs.picked(&lines, &others)?;
        let mut picked = Scannable::new(&*picked, scale, false, context)?;
        let discount =
            |&other: &u32| -self.prices[1 - side][other as usize].approximate(scale - self.unit);
        let discounts = memory::collected(others.iter().map(discount))?;
        picked.fit(&discounts, context)?;
        let (mut scanner, size) = (picked.scanner()?, size_of_largest(&discounts));
        let highest = (!balance.spares[1 - side].is_zero()).then_some(BigInt::ZERO);
        for (place, &line) in lines.iter().enumerate() {
            scanner.cheapest(place, &discounts, 1)?;
            if let Some(least) = scanner.found.first().map(|found| found.value) {
                scanner.up_to(place, &discounts, least + margin(size + least.abs()))?;
            }
            context.spend(2 * picked.cells_per_row() + 128 * scanner.found.len())?;
            let allowed = scanner.found.iter().map(|found| {
                let other = others[found.point as usize] as usize;
                let cost = costs.exact(line as usize, other).in_units(self.unit);
                cost - &self.prices[1 - side][other] - &self.of_mass
            });
            let price = allowed.chain(highest.clone()).min().unwrap_or_default();
            self.prices[side][line as usize] = price.kept()?;
        }
        Ok(())
    }
}
