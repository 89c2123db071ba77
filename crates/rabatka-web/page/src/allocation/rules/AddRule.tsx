import { type SubmitEvent, useRef, useState } from "react";
import type { Contents } from "../../../wasm/rabatka_web";
import { Blank, COUNT, Menu, NUMBER } from "../../common/controls";
import { findName, NameBox } from "../../common/NameBox";
import { useFailure } from "../../common/useFailure";
import type { Editor } from "../work";
import { bareJobs } from "./entries";
import { type Field, KINDS, type Kind } from "./kinds";

const NO_TABLE: Contents = {
  people: [],
  jobs: [],
  periods: [],
  slots: [],
  traits: [],
  readBack: null,
};

/** A rule has no control until it is asked for. */
export function AddRule({ editor, contents = NO_TABLE }: { editor: Editor; contents?: Contents }) {
  const [title, setTitle] = useState("");
  const box = useRef<HTMLDivElement>(null);
  const kind = KINDS.find((kind) => kind.title === title);
  const close = () => {
    setTitle("");
    box.current?.querySelector("select")?.focus();
  };
  return (
    <div ref={box} className="add-rule">
      <Menu
        label="Add a rule"
        value={title}
        items={[
          ["", "Pick a kind of rule"],
          ...KINDS.map(({ title }): [string, string] => [title, title]),
        ]}
        onPick={setTitle}
      />
      {kind && (
        <RuleForm key={title} editor={editor} contents={contents} kind={kind} onClose={close} />
      )}
    </div>
  );
}

interface FormProps {
  editor: Editor;
  contents: Contents;
  kind: Kind;
  onClose: () => void;
}

function RuleForm({ editor, contents, kind, onClose }: FormProps) {
  /** For each field, the text in each of its boxes. */
  const [typed, setTyped] = useState(kind.fields.map(() => [""]));
  const [attempt, failure] = useFailure();
  // A column with few values is the likeliest to be meant.
  const columns = contents.traits
    .toSorted(([, one], [, other]) => one.length - other.length)
    .map(([column]) => column);
  const column = typed[0]?.[0] || columns[0];
  const choices: Partial<Record<Field["takes"], string[]>> = {
    people: contents.people,
    jobs: [...new Set([...bareJobs(contents), ...contents.jobs])],
    column: columns,
    value: contents.traits.find(([other]) => other === column)?.[1],
  };
  choices.job = choices.jobs;

  function entryOf({ takes }: Field, place: number): string {
    const texts = (typed[place] ?? []).map((text) => text.trim()).filter(Boolean);
    if (takes === "column") return column ?? "";
    if (takes !== "people" && takes !== "jobs") return texts.join();
    const names = new Set(texts.map((text) => findName(text, choices[takes] ?? [])));
    if (names.size < 2) throw new Error("Give two or more different names.");
    return [...names].join();
  }

  function submit(event: SubmitEvent): void {
    event.preventDefault();
    attempt(async () => {
      editor.change(kind.added(editor.work, kind.fields.map(entryOf)));
      onClose();
    });
  }

  const lacksColumn = kind.fields[0]?.takes === "column" && column === undefined;
  return (
    <form className="callout" aria-label={kind.title} onSubmit={submit}>
      <p>{kind.help}</p>
      {lacksColumn ? (
        <p>The table has no such column yet. Set the menu above one to “Carried along”.</p>
      ) : (
        <div className="fields">
          {kind.fields.map((field, place) => (
            <FieldBoxes
              key={field.label}
              field={field}
              choices={choices[field.takes] ?? []}
              texts={typed[place] ?? []}
              onType={(texts) => setTyped(typed.with(place, texts))}
            />
          ))}
        </div>
      )}
      {failure}
      <div className="buttons">
        {!lacksColumn && (
          <button type="submit" className="primary">
            Add the rule
          </button>
        )}
        <button type="button" onClick={onClose}>
          Close
        </button>
      </div>
    </form>
  );
}

interface FieldProps {
  field: Field;
  choices: string[];
  texts: string[];
  onType: (texts: string[]) => void;
}

function FieldBoxes({ field: { label, takes, isOptional }, choices, texts, onType }: FieldProps) {
  const [text = ""] = texts;
  switch (takes) {
    case "people":
    case "jobs": {
      // There is always a box for one more.
      const boxes = texts.length < 2 || texts.at(-1) ? [...texts, ""] : texts;
      return [...boxes.entries()].map(([place, own]) => (
        <NameBox
          key={place}
          label={`${label} ${place + 1}`}
          names={choices}
          value={own}
          onType={(own) => onType(boxes.with(place, own))}
        />
      ));
    }
    case "value":
      return (
        <NameBox
          label={label}
          names={choices}
          value={text}
          placeholder="each value"
          onType={(text) => onType([text])}
        />
      );
    case "job":
    case "column": {
      const items = choices.map((choice): [string, string] => [choice, choice]);
      if (takes === "job") items.unshift(["", "All jobs"]);
      return (
        <Menu
          label={label}
          value={text || (items[0]?.[0] ?? "")}
          items={items}
          onPick={(text) => onType([text])}
        />
      );
    }
    default:
      return (
        <Blank
          label={label}
          value={text}
          required={!isOptional}
          format={{ count: COUNT, cost: NUMBER, text: undefined }[takes]}
          className={isOptional ? "" : "roomy"}
          onChange={(event) => onType([event.target.value])}
        />
      );
  }
}
