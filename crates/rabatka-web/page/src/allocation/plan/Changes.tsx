import type { Change, ChangeKind } from "../../../wasm/rabatka_web";
import { LongTable } from "../../common/LongTable";
import { capitalised } from "../../common/words";

export const CHANGE_HEADINGS = ["Person", "Change", "From", "To"];

export function countOf(changes: Change[], kind: ChangeKind): number {
  return changes.filter((change) => change.kind === kind).length;
}

export function cellsOfChange({ person, kind, from, to }: Change) {
  return (
    <>
      <th scope="row">{person}</th>
      <td>{capitalised(kind)}</td>
      <td>{from.join(", ") || (kind === "joined" ? "–" : "No place")}</td>
      <td>{to.join(", ") || (kind === "left" ? "–" : "No place")}</td>
    </>
  );
}

export function Changes({ label, changes }: { label: string; changes: Change[] }) {
  if (changes.length === 0) return null;
  return (
    <LongTable
      label={label}
      className="changes"
      headings={CHANGE_HEADINGS}
      items={changes}
      keyOf={(change) => change.person}
      cellsOf={cellsOfChange}
    />
  );
}
