// The cell of the sheet that the keyboard is on, and the one that is being corrected.

import type { Virtualizer } from "@tanstack/react-virtual";
import { type KeyboardEvent, type RefObject, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { ARROWS } from "../../common/rove";
import type { Cells } from "./Cells";

const STEPS: typeof ARROWS = { ...ARROWS, PageUp: [-10, 0], PageDown: [10, 0] };

/** The row above the first is that of the menus. */
export interface Spot {
  row: number;
  column: number;
}

interface Cursor {
  cursor?: Spot;
  open?: Spot;
  /** For the form of the open cell. */
  form: RefObject<HTMLFormElement | null>;
  edit: (at: Spot) => void;
  close: () => void;
  onKeyDown: (event: KeyboardEvent<HTMLElement>) => void;
}

type Axis = Virtualizer<HTMLElement, Element>;

/** The cell at `fault` is open until the user opens or closes one. */
export function useCursor(cells: Cells, [rows, columns]: [Axis, Axis], fault?: Spot): Cursor {
  const [cursor, setCursor] = useState<Spot>();
  const [chosen, setChosen] = useState<{ cells: Cells; at?: Spot }>();
  const form = useRef<HTMLFormElement>(null);

  function edit(at: Spot): void {
    flushSync(() => {
      setCursor(at);
      setChosen({ cells, at });
    });
    form.current?.scrollIntoView({ block: "nearest" });
    form.current?.querySelector("input")?.select();
    form.current?.querySelector("input")?.focus();
  }

  function onKeyDown(event: KeyboardEvent<HTMLElement>): void {
    const step = STEPS[event.key];
    if (event.target !== event.currentTarget) {
      if (event.key === "Escape") event.currentTarget.focus();
    } else if (step) {
      event.preventDefault();
      const within = (index: number, least: number, count: number) =>
        Math.max(least, Math.min(index, count - 1));
      const row = cursor ? within(cursor.row + step[0], -1, rows.options.count) : -1;
      const column = cursor ? within(cursor.column + step[1], 0, columns.options.count) : 0;
      setCursor({ row, column });
      rows.scrollToIndex(Math.max(row, 0));
      columns.scrollToIndex(column);
    } else if (event.key === "Enter" && cursor) {
      event.preventDefault();
      if (cursor.row >= 0) edit(cursor);
      else event.currentTarget.querySelector<HTMLElement>(".cursor select")?.focus();
    }
  }

  function close(): void {
    setChosen({ cells });
    rows.scrollElement?.focus({ preventScroll: true });
  }

  return {
    cursor,
    open: chosen?.cells === cells ? chosen.at : fault,
    form,
    edit,
    close,
    onKeyDown,
  };
}
