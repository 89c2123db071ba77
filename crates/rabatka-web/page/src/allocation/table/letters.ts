// Columns as spreadsheets and the options name them.

const A = "A".charCodeAt(0);

export function lettersOf(column: number): string {
  const last = String.fromCharCode(A + (column % 26));
  return column < 26 ? last : lettersOf(Math.floor(column / 26) - 1) + last;
}

function columnOf(letters: string): number {
  return [...letters].reduce((sum, letter) => 26 * sum + letter.charCodeAt(0) - A + 1, 0) - 1;
}

/** Even one column is a span, such as `C:C`, which no heading can be mistaken for. */
export function spansOf(columns: number[]): string[] {
  const runs: [number, number][] = [];
  for (const column of columns) {
    const last = runs.at(-1);
    if (last?.[1] === column - 1) last[1] = column;
    else runs.push([column, column]);
  }
  return runs.map((run) => run.map(lettersOf).join(":"));
}

/** The columns of the spans. A heading among them gives none. */
export function columnsOf(spans: (string | null | undefined)[] = []): number[] {
  return spans.flatMap((span) => {
    const [, from, to] = span?.match(/^([A-Z]{1,3})(?::([A-Z]{1,3}))?$/) ?? [];
    if (!from) return [];
    const [first, last] = [columnOf(from), columnOf(to ?? from)];
    return Array.from({ length: last - first + 1 }, (_, offset) => first + offset);
  });
}
