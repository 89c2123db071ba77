import { Chips, COUNT, Entry } from "../../common/controls";
import { save, stemOf } from "../../common/files";
import { useFailure } from "../../common/useFailure";
import { listed } from "../../common/words";
import type { Engine } from "../../engine/Engine";
import type { Results } from "../useResults";
import { type Editor, readingKey, type Work } from "../work";
import { AddRule } from "./AddRule";
import { Aim } from "./Aim";
import { countOf, pairOf, typedCount, withCount } from "./entries";
import { JobQuotas } from "./JobQuotas";
import { LoadLimits } from "./LoadLimits";
import { statedIn } from "./stated";

interface Props {
  engine: Engine;
  editor: Editor;
  results: Results;
  onSaved: (work: Work) => void;
}

export function RulesSection({ engine, editor, results: { table, solved: last }, onSaved }: Props) {
  const { work, change, changeRules } = editor;
  const { rules } = work;
  const [attempt, failure] = useFailure();
  const contents = table?.verdict.kind === "understood" ? table.verdict.contents : undefined;
  const solved = last?.contents === contents ? last : undefined;
  const people = contents?.people ?? [];
  const namesakes = namesakesIn(work, people);
  const demands = new Set(solved?.demand.filter((demand) => demand > 0));

  async function saveRules(): Promise<void> {
    if (!contents || table?.key !== readingKey(work))
      throw new Error("The rules can be saved once the table has been read.");
    save(
      `${stemOf(work.file)}-rules.toml`,
      await engine.run("Writing the file", (solver) => solver.rulesFile(work)),
    );
    onSaved(work);
  }

  return (
    <section className="card rules-section" aria-label="The rules">
      <h2>
        <span className="step">2</span> The rules
      </h2>
      <JobQuotas editor={editor} jobs={contents?.jobs ?? []} solved={solved} />
      <Entry
        label="Jobs that each person takes"
        value={typedCount(rules, "demand") ?? (demands.size === 1 ? [...demands][0] : undefined)}
        format={COUNT}
        placeholder={demands.size > 1 ? "not the same for all" : undefined}
        onCommit={(count) => changeRules(withCount(rules, "demand", undefined, count))}
      />
      <Aim editor={editor} />
      <Chips
        label="Rules in force"
        items={statedIn(work, people).map(({ words, dropped }) => [words, () => change(dropped())])}
      />
      {solved && solved.strangers.length > 0 && (
        <p className="callout">
          The table has no{" "}
          {listed(
            solved.strangers.map((name) => `“${name}”`),
            10,
          )}
          , so those rules are passed over.
        </p>
      )}
      {namesakes.length > 0 && (
        <p className="callout doubt">
          People of one name are numbered in the table’s order. If that changes, check the rules
          about {listed(namesakes, 10)}.
        </p>
      )}
      <AddRule editor={editor} contents={contents} />
      <div className="buttons">
        <LoadLimits editor={editor}>Load limits</LoadLimits>
        <button type="button" onClick={() => attempt(saveRules)}>
          Save the rules
        </button>
      </div>
      {failure}
    </section>
  );
}

/** The names that are numbered by the table's order, and that a rule or the plan that was handed out has. */
function namesakesIn({ options, rules, baseline }: Work, people: string[]): string[] {
  const { fix = [], forbid = [], demand = [] } = rules;
  const seconds = options.numberRepeats ? people.filter((person) => person.endsWith(" (2)")) : [];
  const answers = options.repeats?.filter((entry) => entry.endsWith("=both")) ?? [];
  const shared = new Set(
    [...seconds, ...answers].map((text) => text.replace(/( \(2\)|=both)$/, "")),
  );
  if (baseline || shared.size === 0) return [...shared];
  const named = [...fix, ...forbid].map((entry) => pairOf(entry, people).person);
  named.push(...demand.map((entry) => countOf(entry).name ?? ""));
  return [...new Set(named)].filter((person) => shared.has(person.replace(/ \(\d+\)$/, "")));
}
