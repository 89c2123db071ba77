import { useVirtualizer } from "@tanstack/react-virtual";
import { useCallback, useEffect, useMemo, useRef } from "react";
import { type LineRole, tellingParts, type Verdict } from "../../../wasm/rabatka_web";
import { Gap, gapsAround, LINE_PIXELS, Scroller } from "../../common/LongTable";
import { counted } from "../../common/words";
import type { Editor } from "../work";
import { CellEditor } from "./CellEditor";
import type { Cells } from "./Cells";
import { lettersOf } from "./letters";
import { namesJobs, type Roles } from "./roles";
import { Cell, ColumnHead } from "./SheetParts";
import { useCursor } from "./useCursor";

/** Browsers cannot scroll through much more. */
const MOST_LINES = 500_000;
const MOST_COLUMNS = 10_000;
const MARGIN_PIXELS = 96;
const HEAD_PIXELS = 42;
/** A column's width goes by this many lines. */
const SAMPLE_LINES = 20;

const LINE_WORDS: Record<LineRole, string> = {
  header: "headings",
  capacity: "capacity",
  minimum: "minimum",
  exact: "places",
  replaced: "replaced",
  leftOut: "left out",
};

interface Props {
  editor: Editor;
  cells: Cells;
  roles: Roles;
  jobs: string[];
  stop?: Extract<Verdict, { kind: "stopped" }>;
}

/** The file's cells under their roles. Only those in view are drawn, and all are one Tab stop. */
export function Sheet({ editor, cells, roles, jobs, stop }: Props) {
  const marked = stop?.cell ?? undefined;
  const { lines, width } = cells.arrays;
  const scroller = useRef<HTMLElement>(null);
  const rows = useVirtualizer({
    count: Math.min(lines.length, MOST_LINES),
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_PIXELS,
    scrollMargin: HEAD_PIXELS,
    scrollPaddingStart: HEAD_PIXELS,
    overscan: 4,
  });
  const columns = useVirtualizer({
    horizontal: true,
    count: Math.min(Math.max(width, (marked?.column ?? -1) + 1), MOST_COLUMNS),
    getScrollElement: () => scroller.current,
    estimateSize: (column) => widthOf(cells, column),
    // biome-ignore lint/correctness/useExhaustiveDependencies: new cells need new widths.
    getItemKey: useCallback((column: number) => column, [cells]),
    scrollMargin: MARGIN_PIXELS,
    scrollPaddingStart: MARGIN_PIXELS,
    overscan: 2,
  });
  const lineRoles = useMemo(() => new Map(roles.reading?.lines), [roles.reading]);

  const headings = useMemo(() => {
    // Until the header is known, it is most likely the first line.
    const isHeader = (line: number, row: number) =>
      roles.reading ? lineRoles.get(line) === "header" : row === 0;
    const textsOf = (row: number) =>
      Array.from({ length: Math.min(width, MOST_COLUMNS) }, (_, column) => cells.text(row, column));
    return [...lines.subarray(0, SAMPLE_LINES)].map((line, row) =>
      isHeader(line, row) ? tellingParts(textsOf(row)) : undefined,
    );
  }, [cells, lines, width, lineRoles, roles.reading]);

  const fault =
    marked && stop?.answers.length === 0
      ? { row: lines.indexOf(marked.line), column: marked.column }
      : undefined;
  const { cursor, open, form, edit, close, onKeyDown } = useCursor(cells, [rows, columns], fault);
  const openLine = open && lines[open.row];

  useEffect(() => {
    if (!marked) return;
    rows.scrollToIndex(Math.max(lines.indexOf(marked.line), 0), { align: "center" });
    columns.scrollToIndex(marked.column, { align: "center" });
  }, [marked, lines, rows, columns]);

  const shown = columns.getVirtualItems();
  const [[above, below], [left]] = [gapsAround(rows), gapsAround(columns)];
  return (
    <>
      <Scroller ref={scroller} label="The table’s cells" className="sheet" onKeyDown={onKeyDown}>
        <table
          style={{ width: MARGIN_PIXELS + columns.getTotalSize() }}
          aria-rowcount={lines.length + 1}
        >
          <thead>
            <tr aria-rowindex={1}>
              <th scope="col" style={{ width: MARGIN_PIXELS }}>
                Line
              </th>
              <td className="gap" style={{ width: left }} />
              {shown.map(({ index, size }) => (
                <ColumnHead
                  key={index}
                  column={index}
                  width={size}
                  roles={roles}
                  hasCursor={cursor?.row === -1 && cursor.column === index}
                  onChange={editor.changeOptions}
                />
              ))}
              <td className="gap" />
            </tr>
          </thead>
          {/* biome-ignore lint/a11y/useKeyWithClickEvents: the scroller takes the keys. */}
          <tbody
            onClick={({ target }) => {
              const at = (target as Element).closest<HTMLElement>("[data-row]")?.dataset;
              if (at) edit({ row: Number(at.row), column: Number(at.column) });
            }}
          >
            <Gap height={above} />
            {rows.getVirtualItems().map(({ index: row }) => {
              const line = lines[row] ?? 0;
              const role = lineRoles.get(line);
              return (
                <tr key={row} data-role={role} aria-rowindex={row + 2}>
                  <th scope="row">
                    {line} {role && <small>{LINE_WORDS[role]}</small>}
                  </th>
                  <td className="gap" />
                  {shown.map(({ index: column }) => (
                    <Cell
                      key={column}
                      cells={cells}
                      row={row}
                      column={column}
                      heading={headings[row]?.[column]}
                      hasCursor={cursor?.row === row && cursor.column === column}
                      isOpen={open?.row === row && open.column === column}
                      columnRole={roles.of(column)}
                      isMarked={marked?.line === line && marked.column === column}
                    />
                  ))}
                  <td className="gap" />
                </tr>
              );
            })}
            <Gap height={below} />
          </tbody>
        </table>
      </Scroller>
      <p className="unseen" role="status">
        {cursor &&
          (cursor.row < 0
            ? `The menu of column ${lettersOf(cursor.column)}`
            : `${lettersOf(cursor.column)}${lines[cursor.row]}: ${cells.text(cursor.row, cursor.column)}`)}
      </p>
      {open && openLine !== undefined && (
        <CellEditor
          key={`${open.row} ${open.column} ${cells.text(open.row, open.column)}`}
          ref={form}
          editor={editor}
          place={{ line: openLine, column: open.column }}
          text={cells.text(open.row, open.column)}
          jobs={namesJobs(roles.of(open.column)) && !lineRoles.has(openLine) ? jobs : undefined}
          names={roles.having("name")}
          onClose={close}
        />
      )}
      {(lines.length > MOST_LINES || width > MOST_COLUMNS) && (
        <p className="quiet">
          Up to {counted(MOST_LINES, "line")} and {counted(MOST_COLUMNS, "column")} are shown. All
          are read.
        </p>
      )}
    </>
  );
}

function widthOf(cells: Cells, column: number): number {
  const lengths = Array.from({ length: SAMPLE_LINES }, (_, row) => cells.text(row, column).length);
  return Math.min(Math.max(8 * Math.max(...lengths) + 24, 156), 240);
}
