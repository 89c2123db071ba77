import type * as wasm from "../../../wasm/rabatka_web";

export type CellArrays = Omit<wasm.Cells, "free" | typeof Symbol.dispose>;

const DECODER = new TextDecoder();

/** A file's cells. A row is a place among the lines that have any, from 0. */
export class Cells {
  constructor(readonly arrays: CellArrays) {}

  text(row: number, column: number): string {
    const { lineEnds, columns, textEnds, text } = this.arrays;
    const start = lineEnds[row - 1] ?? 0;
    const place = columns.subarray(start, lineEnds[row] ?? start).indexOf(column);
    if (place < 0) return "";
    return DECODER.decode(text.subarray(textEnds[start + place - 1] ?? 0, textEnds[start + place]));
  }

  /** The lines numbered `first` to `last` as one text, which is the same only for the same cells. */
  print(first: number, last: number): string {
    const { lines, lineEnds, columns, textEnds, text } = this.arrays;
    const printed = [...lines].flatMap((line, row) => {
      if (line < first || line > last) return [];
      const [start, end] = [lineEnds[row - 1] ?? 0, lineEnds[row] ?? 0];
      const offset = textEnds[start - 1] ?? 0;
      const ends = textEnds.subarray(start, end).map((end) => end - offset);
      const texts = DECODER.decode(text.subarray(offset, textEnds[end - 1]));
      return `${line} ${columns.subarray(start, end)} ${ends} ${texts}`;
    });
    return printed.join("\n");
  }
}
