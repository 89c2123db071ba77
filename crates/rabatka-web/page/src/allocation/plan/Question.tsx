import { useEffect, useId, useMemo, useRef, useState } from "react";
import type { Rules } from "../../../wasm/rabatka_web";
import { COUNT, Entry, Menu } from "../../common/controls";
import { findName, NameBox, nameOf } from "../../common/NameBox";
import { News } from "../../common/News";
import { useFailure } from "../../common/useFailure";
import { counted } from "../../common/words";
import type { Engine } from "../../engine/Engine";
import { typedCount, withBan, withDemand, withPin } from "../rules/entries";
import type { Solved } from "../useResults";
import type { Editor, Work } from "../work";
import { Changes } from "./Changes";
import type { Planned, Plans } from "./usePlanned";
import { type Reply, whyNot } from "./whyNot";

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
  plans: Plans;
  asked: Asked;
  onAsk: (asked: Asked) => void;
}

/** "Why not?", and the rules about one person. */
export function Question({ engine, editor, solved, plans, asked, onAsk }: Props) {
  const { contents } = solved;
  const { people, jobs } = contents;
  const [reply, setReply] = useState<Reply & { asked: Asked; planned: Planned }>();
  const [attempt, failure] = useFailure();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    if (asked.isPicked) form.current?.querySelector("select")?.focus();
  }, [asked]);

  /** The last rule that was made here, until it is known whom that has moved. */
  const made = useRef<{ before: Planned; after: Work; asked: Asked }>(undefined);
  const planned = plans.now;
  useEffect(() => {
    const last = made.current;
    if (!planned || planned.work !== last?.after) return;
    made.current = undefined;
    attempt(async () => {
      const changes = await engine.run("Comparing", (solver) =>
        solver.changes(last.before, planned),
      );
      const text =
        changes.length > 0
          ? `That changed the plan for ${counted(changes.length, "person", "people")}:`
          : "That moved nobody.";
      setReply({ text, changes, asked: last.asked, planned });
    });
  }, [engine, planned, attempt]);

  const person = useMemo(() => nameOf(asked.person, people), [people, asked.person]);
  const job = jobs.includes(asked.job) ? asked.job : (jobs[0] ?? "");
  const jobItems = useMemo(() => jobs.map((name): [string, string] => [name, name]), [jobs]);
  const demandOf = (person: string, rules: Rules) =>
    Number(typedCount(rules, "demand", person) ?? solved.demand[people.indexOf(person)]);
  const pinned = (person: string, rules: Rules) =>
    withPin(rules, { person, job }, demandOf(person, rules), contents);

  const askWhyNot = () =>
    attempt(async () => {
      const person = findName(asked.person, people);
      const planned = await plans.coming();
      const trial = { ...planned.work, rules: pinned(person, planned.work.rules) };
      setReply({
        ...(await whyNot(engine, contents, planned, trial, { person, job })),
        asked,
        planned,
      });
    });

  const makeRule = (changed: (person: string, rules: Rules) => Rules) =>
    attempt(async () => {
      const after = editor.change({
        rules: changed(findName(asked.person, people), editor.work.rules),
      });
      made.current =
        planned && after !== editor.work ? { before: planned, after, asked } : undefined;
    });
  const setDemand = (count?: string) =>
    makeRule((person, rules) => withDemand(rules, person, count, contents));

  return (
    <form
      ref={form}
      className="part"
      aria-labelledby={id}
      onSubmit={(event) => {
        event.preventDefault();
        askWhyNot();
      }}
    >
      <h3 id={id}>Ask about one person</h3>
      <div className="fields">
        <NameBox
          label="Person"
          names={people}
          value={asked.person}
          placeholder="A name"
          onType={(person) => onAsk({ person, job })}
        />
        <Menu
          label="Job"
          value={job}
          items={jobItems}
          onPick={(job) => onAsk({ person: asked.person, job })}
        />
        <div className="buttons">
          <button type="submit">Why not?</button>
          <button type="button" onClick={() => makeRule(pinned)}>
            Pin
          </button>
          <button
            type="button"
            onClick={() => makeRule((person, rules) => withBan(rules, { person, job }, contents))}
          >
            Forbid
          </button>
          <button type="button" onClick={() => setDemand("0")}>
            Withdraw
          </button>
        </div>
      </div>
      {person !== undefined && (
        <div className="own-demand">
          <Entry
            key={person}
            label={`Jobs that ${person} takes (0 to withdraw)`}
            value={demandOf(person, editor.work.rules)}
            format={COUNT}
            onCommit={setDemand}
          />
        </div>
      )}
      <div role="status">
        {reply?.asked === asked && reply.planned === planned && (
          <News key={reply.text}>
            <p>{reply.text}</p>
            <Changes label="The moves" changes={reply.changes} />
          </News>
        )}
      </div>
      {failure}
    </form>
  );
}
