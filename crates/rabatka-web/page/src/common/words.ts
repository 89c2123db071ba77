const PLURALS = new Intl.PluralRules("en", { type: "ordinal" });
const ENDINGS: Record<string, string> = { one: "st", two: "nd", few: "rd" };

export function ordinal(rank: number): string {
  return `${rank}${ENDINGS[PLURALS.select(rank)] ?? "th"}`;
}

export function counted(count: number, one: string, many = `${one}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function sentence(clause: string): string {
  return capitalised(clause).replace(/[^.?]$/, "$&.");
}

/** The first `most` names between commas, and the count of the others. */
export function listed(names: string[], most: number): string {
  const others = names.length - most;
  return names.slice(0, most).join(", ") + (others > 0 ? ` and ${others} more` : "");
}
