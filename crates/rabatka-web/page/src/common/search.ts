/** The items whose text holds what is sought, in any letter case. */
export function matching<Item>(
  items: Item[],
  sought: string,
  textOf: (item: Item) => string,
): Item[] {
  const part = sought.trim().toLowerCase();
  return part ? items.filter((item) => textOf(item).toLowerCase().includes(part)) : items;
}
