// A column's head and a cell, which are drawn again only when they change.

import { memo } from "react";
import { Menu } from "../../common/controls";
import type { Editor } from "../work";
import type { Cells } from "./Cells";
import { lettersOf } from "./letters";
import type { Role, Roles } from "./roles";

export const ColumnHead = memo(function ColumnHead(props: {
  column: number;
  width: number;
  roles: Roles;
  hasCursor: boolean;
  onChange: Editor["changeOptions"];
}) {
  const { column, width, roles, onChange } = props;
  return (
    <th
      scope="col"
      style={{ width }}
      data-role={roles.of(column)}
      className={props.hasCursor ? "cursor" : undefined}
    >
      <span aria-hidden>{lettersOf(column)}</span>
      <Menu
        label={`Column ${lettersOf(column)}`}
        isInList
        value={roles.of(column)}
        items={roles.menu(column)}
        onPick={(role) => onChange(roles.with(column, role))}
      />
    </th>
  );
});

export const Cell = memo(function Cell(props: {
  cells: Cells;
  row: number;
  column: number;
  /** What is shown in place of its text. */
  heading?: string;
  columnRole: Role;
  hasCursor: boolean;
  isOpen: boolean;
  isMarked: boolean;
}) {
  const text = props.cells.text(props.row, props.column);
  return (
    <td
      data-role={props.columnRole}
      data-row={props.row}
      data-column={props.column}
      className={[props.isMarked && "marked", props.hasCursor && "cursor", props.isOpen && "open"]
        .filter(Boolean)
        .join(" ")}
      title={text}
    >
      {props.isMarked ? <mark>{text || "(empty)"}</mark> : (props.heading ?? text)}
    </td>
  );
});
