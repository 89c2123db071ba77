import {
  type ComponentProps,
  type ReactNode,
  useEffectEvent,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { rove } from "./rove";

/** What may be typed into an entry. */
export interface Format {
  pattern: string;
  hint: string;
  inputMode?: "numeric";
}

const DECIMAL = String.raw`-?\d+(\.\d+)?([eE][+\-]?\d{1,3})?`;
export const COUNT: Format = {
  pattern: "\\d{1,9}",
  hint: "Type a whole number.",
  inputMode: "numeric",
};
export const NUMBER: Format = { pattern: DECIMAL, hint: "Type a number, such as 2 or 0.5." };
export const COST: Format = { pattern: `-|${DECIMAL}`, hint: "Type a number, or - to forbid." };

interface EntryProps {
  label: string;
  /** In a list it has no label to see, and is no Tab stop. */
  isInList?: boolean;
  value: string | number | null | undefined;
  format?: Format;
  placeholder?: string;
  /** An emptied entry gives `undefined`. */
  onCommit: (text: string | undefined) => void;
}

/** A text that counts on Enter or on leaving it, so that typing it is one step to undo. */
export function Entry({ label, isInList, value, format, placeholder, onCommit }: EntryProps) {
  const [draft, setDraft] = useState<string>();
  const [isInvalid, setInvalid] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const id = useId();
  const committed = String(value ?? "");

  function commit(): void {
    const isValid = input.current?.validity.valid;
    setInvalid(!isValid);
    if (draft === undefined || !isValid) return;
    setDraft(undefined);
    if (draft !== committed) onCommit(draft.trim() || undefined);
  }

  /** A new plan could move a button that is being pressed, and so lose its click. */
  function leave(): void {
    if (document.querySelector("button:active"))
      addEventListener("mouseup", commit, { once: true });
    else commit();
  }

  // A long table removes the lines that scroll away, even one that is being typed in.
  const commitLast = useEffectEvent(commit);
  useLayoutEffect(() => () => commitLast(), []);

  return (
    <div className="field">
      <label htmlFor={id} className={isInList ? "unseen" : undefined}>
        {label}
      </label>
      <input
        ref={input}
        id={id}
        tabIndex={isInList ? -1 : undefined}
        value={draft ?? committed}
        pattern={format?.pattern}
        inputMode={format?.inputMode}
        placeholder={placeholder}
        autoComplete="off"
        aria-invalid={isInvalid}
        aria-describedby={isInvalid ? `${id}hint` : undefined}
        onChange={(event) => setDraft(event.target.value)}
        data-committed={draft === undefined}
        onBlur={leave}
        onKeyDown={(event) => {
          if (event.key !== "Enter") return;
          // It is no part of a form around it.
          event.preventDefault();
          commit();
        }}
      />
      {isInvalid && (
        <span id={`${id}hint`} className="complaint" role="alert">
          {format?.hint}
        </span>
      )}
    </div>
  );
}

/** A text that a form needs, and reads when it is submitted. */
export function Blank(props: { label: string; format?: Format } & ComponentProps<"input">) {
  const { label, format, className = "", ...attributes } = props;
  const id = useId();
  return (
    <div className={`field ${className}`}>
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        required
        pattern={format?.pattern}
        title={format?.hint}
        autoComplete="off"
        {...attributes}
      />
    </div>
  );
}

export function asCount(text: string | undefined): number | undefined {
  return text === undefined ? undefined : Number(text);
}

interface PickProps<Key extends string> {
  label: string;
  value: Key;
  /** Each value with its words. */
  items: [Key, string][];
  onPick: (value: Key) => void;
}

export function Menu<Key extends string>(props: PickProps<Key> & { isInList?: boolean }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id} className={props.isInList ? "unseen" : undefined}>
        {props.label}
      </label>
      <select
        id={id}
        tabIndex={props.isInList ? -1 : undefined}
        value={props.value}
        onChange={(event) => props.onPick(event.target.value as Key)}
      >
        {props.items.map(([value, words]) => (
          <option key={value} value={value}>
            {words}
          </option>
        ))}
      </select>
    </div>
  );
}

/** A few choices side by side. They are radio buttons, so the arrow keys move between them. */
export function Segments<Key extends string>({ label, value, items, onPick }: PickProps<Key>) {
  const name = useId();
  return (
    <fieldset className="segments" aria-label={label}>
      {items.map(([key, words]) => (
        <label key={key}>
          <input type="radio" name={name} checked={key === value} onChange={() => onPick(key)} />
          {words}
        </label>
      ))}
    </fieldset>
  );
}

export function Tick(props: { label: string; isOn?: boolean; onToggle: (isOn: boolean) => void }) {
  return (
    <label className="tick">
      <input
        type="checkbox"
        checked={props.isOn ?? false}
        onChange={(event) => props.onToggle(event.target.checked)}
      />
      {props.label}
    </label>
  );
}

export function FileButton(props: {
  children: ReactNode;
  className?: string;
  takesSeveral?: boolean;
  onPick: (file: File, ...others: File[]) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={props.className} onClick={() => input.current?.click()}>
        {props.children}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple={props.takesSeveral}
        onChange={({ target }) => {
          const [file, ...others] = target.files ?? [];
          // Otherwise the same file, once corrected, could not be picked again.
          target.value = "";
          if (file) props.onPick(file, ...others);
        }}
      />
    </>
  );
}

/** What is in force, each with a button that takes it back. It is one Tab stop. */
export function Chips(props: { label: string; items: [text: string, onRemove: () => void][] }) {
  if (props.items.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys lead from here to the buttons.
    <ul className="chips" aria-label={props.label} tabIndex={0} onKeyDown={rove}>
      {[...props.items.entries()].map(([index, [text, onRemove]]) => (
        <li key={index} className="chip" data-index={index}>
          <span>{text}</span>
          <button type="button" tabIndex={-1} aria-label={`Remove: ${text}`} onClick={onRemove}>
            ×
          </button>
        </li>
      ))}
    </ul>
  );
}
