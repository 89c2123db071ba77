import { Entry, type Format, Menu, NUMBER, Tick } from "../../common/controls";
import type { Editor } from "../work";

const SEED: Format = { pattern: "\\d{1,20}", hint: "Type a whole number.", inputMode: "numeric" };

/** Short enough to read out to a class. */
function drawSeed(): string {
  return String(Math.floor(Math.random() * 1_000_000));
}

/** What makes a plan good, and what decides between equally good ones. */
export function Aim({ editor }: { editor: Editor }) {
  const { work, changeRules, changeOptions } = editor;
  const { rules, options } = work;
  return (
    <>
      <Menu
        label="The best plan"
        value={rules.fairest ? "fairest" : "total"}
        items={[
          ["total", options.maximize ? "Has the greatest total" : "Has the least total"],
          ["fairest", "Is the fairest to the worst off"],
        ]}
        onPick={(aim) => changeRules({ fairest: aim === "fairest" })}
      />
      <Menu
        label="Between equally good plans"
        value={rules.ties ?? "order"}
        items={[
          ["order", "Favour earlier rows"],
          ["name", "Go by name"],
          ["lottery", "Hold a lottery"],
        ]}
        onPick={(ties) => changeRules({ ties, seed: rules.seed ?? drawSeed() })}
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
      <details>
        <summary>Scores and costly pairs</summary>
        <Tick
          label="The numbers are scores, so more is better"
          isOn={options.maximize}
          onToggle={(maximize) => changeOptions({ maximize })}
        />
        <Entry
          label="Limit: the cost of leaving a person out"
          value={rules.limit}
          format={NUMBER}
          placeholder="no limit"
          onCommit={(limit) => changeRules({ limit, partial: false })}
        />
      </details>
    </>
  );
}
