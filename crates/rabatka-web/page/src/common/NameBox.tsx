import { type ComponentProps, useId, useMemo } from "react";
import { matching } from "./search";

const MOST_SUGGESTIONS = 20;

interface Props extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  names: string[];
  value: string;
  onType: (text: string) => void;
}

/** A box for a name, which suggests those that hold what has been typed. */
export function NameBox({ label, names, onType, ...attributes }: Props) {
  const id = useId();
  const matches = useMemo(
    () => matching(names, attributes.value, (name) => name),
    [names, attributes.value],
  );
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        list={`${id}names`}
        autoComplete="off"
        onChange={(event) => onType(event.target.value)}
        {...attributes}
      />
      <datalist id={`${id}names`}>
        {matches.slice(0, MOST_SUGGESTIONS).map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </div>
  );
}

/** The one of the `names` that is `typed`, in full or in part. */
export function nameOf(typed: string, names: string[]): string | undefined {
  const matches = typed.trim() ? matching(names, typed, (name) => name) : [];
  const isTyped = (name: string) => name.toLowerCase() === typed.trim().toLowerCase();
  return matches.length === 1
    ? matches[0]
    : (matches.find((name) => name === typed) ?? matches.find(isTyped));
}

/** The same, or an error that says why there is none. */
export function findName(typed: string, names: string[]): string {
  const name = nameOf(typed, names);
  if (name !== undefined) return name;
  if (!typed.trim()) throw new Error("Type a name first.");
  const isShared = matching(names, typed, (name) => name).length > 0;
  throw new Error(
    isShared
      ? `Several names hold \`${typed}\`. Type more of it.`
      : `The table has no \`${typed}\`.`,
  );
}
