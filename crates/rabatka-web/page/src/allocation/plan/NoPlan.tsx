import { type SubmitEvent, useId } from "react";
import type { Blame, Rules } from "../../../wasm/rabatka_web";
import { NUMBER } from "../../common/controls";
import { counted } from "../../common/words";
import type { Solved } from "../useResults";
import { describePair, type Editor, withCount, withoutPair } from "../work";

/** Of each kind of rule, so many are offered. */
const MOST_OFFERS = 3;

interface Props {
  editor: Editor;
  solved: Solved;
  blame: Blame;
}

/** Why there is no plan, with a button for each rule that touches those who fall short. */
export function NoPlan({ editor, solved, blame }: Props) {
  const id = useId();

  function allowUnlisted(event: SubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    editor.changeOptions({ unlisted: String(new FormData(event.currentTarget).get("cost")) });
  }

  return (
    <div className="callout bad" role="alert">
      <h3>No plan meets all the rules</h3>
      <p className="sentence">{blame.message}.</p>
      <h4>What you can relax</h4>
      <div className="buttons">
        {offers(solved, blame).map(([words, rules]) => (
          <button key={words} type="button" onClick={() => editor.change({ rules })}>
            {words}
          </button>
        ))}
      </div>
      {blame.allowsPartial && !solved.work.options.unlisted && (
        <form className="fields" onSubmit={allowUnlisted}>
          <div className="field">
            <label htmlFor={id}>Cost of a pair left empty or not chosen</label>
            <input
              id={id}
              name="cost"
              required
              pattern={NUMBER.pattern}
              title={NUMBER.hint}
              autoComplete="off"
            />
          </div>
          <button type="submit">Allow such pairs</button>
        </form>
      )}
    </div>
  );
}

function offers(solved: Solved, blame: Blame): [words: string, rules: Rules][] {
  const { rules } = solved.work;
  const { shortfall } = blame;
  const people = new Set(blame.people.map((person) => solved.people[person]));
  const jobs = blame.jobs.map((job) => ({
    name: solved.jobs[job] ?? "",
    capacity: solved.capacity[job] ?? 0,
    minimum: solved.minimum[job] ?? 0,
  }));

  const pairs = (["pinned", "forbidden"] as const).map((rule) =>
    (rules[rule] ?? [])
      .filter((pair) => people.has(pair.person) || jobs.some((job) => job.name === pair.job))
      .reverse()
      .map((pair): [string, Rules] => [
        `Drop “${describePair(rule, pair)}”`,
        withoutPair(rules, pair),
      ]),
  );
  const isOverfilled = (job: (typeof jobs)[number]) =>
    (rules.pinned ?? []).filter((pair) => pair.job === job.name).length > job.capacity;
  const capacities = jobs
    .filter((job) => (blame.allowsPartial ? blame.lacksPlaces : isOverfilled(job)))
    .map(({ name, capacity }): [string, Rules] => [
      `Add ${counted(shortfall, "place")} to ${name}`,
      withCount(rules, "capacity", name, capacity + shortfall),
    ]);
  const minimums = jobs
    .filter((job) => !blame.allowsPartial && !blame.lacksPlaces && job.minimum > 0)
    .map(({ name, minimum }): [string, Rules] => {
      const lower = Math.max(minimum - shortfall, 0);
      return [`Lower the minimum of ${name} to ${lower}`, withCount(rules, "minimum", name, lower)];
    });
  const partial: [string, Rules][] = blame.allowsPartial
    ? [["Place as many as possible", { ...rules, partial: true }]]
    : [];
  return [...pairs, capacities, minimums, partial].flatMap((kind) => kind.slice(0, MOST_OFFERS));
}
