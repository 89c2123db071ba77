import type { Aim as Objective } from "../../../wasm/rabatka_web";
import { Entry, type Format, Menu, Tick } from "../../common/controls";
import type { Editor } from "../work";

const SEED: Format = { pattern: "\\d{1,20}", hint: "Type a whole number.", inputMode: "numeric" };

const OBJECTIVES: [Objective, words: string, meaning?: string][] = [
  ["total", "Has the best total"],
  [
    "worst",
    "Spares the worst off",
    "The worst place that anybody gets is as good as it can be. Then the total counts.",
  ],
  [
    "fairest",
    "Has the fewest bad places",
    "The fewest people get their last choice, then the fewest the one before, and so on.",
  ],
  [
    "firsts",
    "Has the most first choices",
    "The most people get their first choice, then the most their second, and so on.",
  ],
];

/** Short enough to read out to a class. */
function drawSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

/** What makes a plan good, and what decides between equally good ones. */
export function Aim({ editor: { work, changeRules } }: { editor: Editor }) {
  const { rules, options } = work;
  const meaning = OBJECTIVES.find(([objective]) => objective === rules.objective)?.[2];
  return (
    <>
      <Menu
        label="The best plan"
        value={rules.objective ?? "total"}
        items={OBJECTIVES.map(([objective, words]) => [objective, words])}
        onPick={(objective) =>
          changeRules({ objective: objective === "total" ? undefined : objective })
        }
      />
      {meaning && <p className="account">{meaning}</p>}
      <Menu
        label="Between equally good plans"
        value={rules.ties ?? "order"}
        items={[
          ["order", "Favour earlier rows"],
          ["name", "Go by name"],
          ["lottery", "Hold a lottery"],
        ]}
        onPick={(ties) =>
          changeRules({
            ties: ties === "order" ? undefined : ties,
            seed: ties === "lottery" ? drawSeed() : undefined,
          })
        }
      />
      {rules.ties === "lottery" && (
        <div className="fields">
          <Entry
            label="Lottery number"
            value={rules.seed}
            format={SEED}
            onCommit={(seed) => changeRules({ seed: seed ?? drawSeed() })}
          />
          <button type="button" onClick={() => changeRules({ seed: drawSeed() })}>
            Draw again
          </button>
        </div>
      )}
      <Tick
        label="If not all fit, place as many as possible"
        isOn={rules.partial}
        onToggle={(partial) => changeRules({ partial, limit: undefined })}
      />
      {(Boolean(options.periods?.length) || rules.repeatJobs) && (
        <Tick
          label="A person may have one job in several periods"
          isOn={rules.repeatJobs}
          onToggle={(repeatJobs) => changeRules({ repeatJobs })}
        />
      )}
    </>
  );
}
