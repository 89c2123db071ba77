import { useEffect, useId, useMemo, useRef, useState } from "react";
import { asCount, COUNT, Entry, Menu } from "../../common/controls";
import { useFailure } from "../../common/useFailure";
import type { Engine } from "../../engine/Engine";
import type { Solved } from "../useResults";
import { type Editor, type PairRule, withCount, withPair } from "../work";
import { matching } from "./search";

const MOST_SUGGESTIONS = 20;

export interface Asked {
  /** As typed, which may be only part of a name. */
  person: string;
  job: string;
  /** Whether the person was just picked from the plan. */
  isPicked?: boolean;
}

interface Props {
  engine: Engine;
  editor: Editor;
  solved: Solved;
  asked: Asked;
  onAsk: (asked: Asked) => void;
}

/** "Why not?", and the rules about one person. */
export function Question({ engine, editor, solved, asked, onAsk }: Props) {
  const { people, jobs } = solved;
  const [answer, setAnswer] = useState<{ asked: Asked; solved: Solved; text: string }>();
  const [attempt, failure] = useFailure();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (asked.isPicked) form.current?.querySelector("select")?.focus();
  }, [asked]);

  const matches = useMemo(
    () => matching(people, asked.person, (name) => name),
    [people, asked.person],
  );
  const person = matches.length === 1 ? matches[0] : matches.find((name) => name === asked.person);
  const job = jobs.includes(asked.job) ? asked.job : (jobs[0] ?? "");
  const jobItems = useMemo(() => jobs.map((name): [string, string] => [name, name]), [jobs]);

  function withPerson(act: (person: string) => Promise<void> | void): void {
    attempt(async () => {
      if (person !== undefined) return act(person);
      throw new Error(
        matches.length > 0 ? "Pick one person first." : `The table has no \`${asked.person}\`.`,
      );
    });
  }

  async function askWhyNot(person: string): Promise<void> {
    const text = await engine.run("Looking for the reason", (solver) =>
      solver.whyNot(solved.work, people.indexOf(person), jobs.indexOf(job)),
    );
    setAnswer({ asked, solved, text });
  }

  const { rules } = editor.work;
  const addRule = (rule: PairRule) => () =>
    withPerson((person) => editor.changeRules(withPair(rules, rule, { person, job })));
  return (
    <form
      ref={form}
      className="part"
      aria-labelledby={`${id}title`}
      onSubmit={(event) => {
        event.preventDefault();
        withPerson(askWhyNot);
      }}
    >
      <h3 id={`${id}title`}>Ask about one person</h3>
      <div className="fields">
        <div className="field">
          <label htmlFor={id}>Person</label>
          <input
            id={id}
            list={`${id}names`}
            value={asked.person}
            placeholder="A name"
            autoComplete="off"
            onChange={(event) => onAsk({ person: event.target.value, job })}
          />
          <datalist id={`${id}names`}>
            {matches.slice(0, MOST_SUGGESTIONS).map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </div>
        <Menu
          label="Job"
          value={job}
          items={jobItems}
          onPick={(job) => onAsk({ person: asked.person, job })}
        />
        <div className="buttons">
          <button type="submit">Why not?</button>
          <button type="button" onClick={addRule("pinned")}>
            Pin
          </button>
          <button type="button" onClick={addRule("forbidden")}>
            Forbid
          </button>
        </div>
      </div>
      <div role="status">
        {answer?.asked === asked && answer.solved === solved && (
          <p className="callout">{answer.text}</p>
        )}
      </div>
      {failure}
      {person !== undefined && (
        <div className="own-demand">
          <Entry
            label={`Jobs that ${person} takes (0 to withdraw)`}
            value={solved.demand[people.indexOf(person)]}
            format={COUNT}
            onCommit={(text) =>
              editor.changeRules(withCount(rules, "demand", person, asCount(text)))
            }
          />
        </div>
      )}
    </form>
  );
}
