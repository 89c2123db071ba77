import type { Plan } from "../../../wasm/rabatka_web";
import { capitalised, counted, listed } from "../../common/words";
import type { Person, Roster } from "./roster";

const MOST_BARS = 7;
const MOST_NAMES = 12;

/** How well the plan serves the people. */
export function Overview({ plan, roster }: { plan: Plan; roster: Roster }) {
  const { people, jobs, unplaced, short } = roster;
  const names = (some: Person[]) =>
    listed(
      some.map((person) => person.name),
      MOST_NAMES,
    );
  const idle = jobs.filter((job) => !job.isRunning).map((job) => job.name);
  const isFull = jobs.every((job) => job.people.length >= job.capacity);
  return (
    <>
      <div className="overview">
        <div role="status">
          <p className="headline">
            {unplaced.length === 0
              ? "Everybody has a place"
              : `No place for ${unplaced.length.toLocaleString("en")} of ${counted(people.filter((person) => person.demand > 0).length, "person", "people")}`}
          </p>
          <p className="quiet">
            {counted(plan.placements.length, "pair")}, with a total of {plan.total}.{" "}
            {idle.length > 0 && `Not running: ${listed(idle, MOST_NAMES)}.`}
          </p>
        </div>
        {plan.choices.length > 0 && <Chart choices={plan.choices} pairs={plan.placements.length} />}
      </div>
      {unplaced.length + short.length > 0 && (
        <div className="callout doubt">
          {unplaced.length > 0 && <p>No place for {names(unplaced)}.</p>}
          {short.length > 0 && <p>Too few places for {names(short)}.</p>}
          {isFull && (
            <p>Every job is full. To place more people, raise the capacities in the rules.</p>
          )}
        </div>
      )}
    </>
  );
}

function Chart({ choices, pairs }: { choices: [string, number][]; pairs: number }) {
  const bars = choices.slice(0, choices.length > MOST_BARS ? MOST_BARS - 1 : MOST_BARS);
  const rest = choices.slice(bars.length).reduce((sum, [, count]) => sum + count, 0);
  if (rest > 0) bars.push(["later", rest]);
  return (
    <table className="chart" aria-label="Choices met">
      <tbody>
        {bars.map(([choice, count]) => (
          <tr key={choice}>
            <th scope="row">
              {capitalised(choice)} {choice !== "not chosen" && "choice"}
            </th>
            <td className="track">
              <div style={{ width: `${(100 * count) / pairs}%` }} />
            </td>
            <td>{count.toLocaleString("en")}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
