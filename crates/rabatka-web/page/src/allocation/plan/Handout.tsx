import { useState } from "react";
import { createPortal, flushSync } from "react-dom";
import { Head } from "../../common/LongTable";
import { useWindowEvent } from "../../common/useWindowEvent";
import { counted } from "../../common/words";
import { CHANGE_HEADINGS, cellsOfChange } from "./Changes";
import { jobsOf, type Roster } from "./roster";
import type { Planned } from "./usePlanned";

interface Props {
  planned?: Planned;
  roster: Roster;
  isByJob: boolean;
}

/** The whole plan on paper, without anybody's costs or ranks. It exists only while printing. */
export function Handout({ planned, roster, isByJob }: Props) {
  const [isPrinting, setPrinting] = useState(false);
  useWindowEvent("beforeprint", () =>
    flushSync(() => {
      // The browser's own menu prints at once, and what is being typed must count by then.
      if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
      setPrinting(true);
    }),
  );
  useWindowEvent("afterprint", () => setPrinting(false));
  if (!isPrinting) return null;

  const { rules } = planned?.work ?? {};
  const changes = planned?.plan.changes;
  return createPortal(
    <article className="handout">
      {planned ? (
        <>
          <h1>
            {isByJob
              ? "The plan by job"
              : roster.headings.length > 1
                ? "Timetables"
                : "The plan by person"}
          </h1>
          {rules?.ties === "lottery" && <p>Ties were decided by lottery number {rules.seed}.</p>}
          {isByJob ? <Registers roster={roster} /> : <Timetables roster={roster} />}
        </>
      ) : (
        <h1>The plan is still being worked out. Print it once it is shown.</h1>
      )}
      {changes && changes.length > 0 && (
        <section className="own-page">
          <h1>Who must be told</h1>
          <table>
            <Head headings={CHANGE_HEADINGS} />
            <tbody>
              {changes.map((change) => (
                <tr key={change.person}>{cellsOfChange(change)}</tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </article>,
    document.body,
  );
}

function Timetables({ roster: { people, headings } }: { roster: Roster }) {
  return (
    <table>
      <Head headings={["Person", ...headings]} />
      <tbody>
        {people
          .filter((person) => person.demand > 0)
          .map((person) => (
            <tr key={person.index}>
              <th scope="row">{person.name}</th>
              {[...headings.keys()].map((period) => (
                <td key={period}>{jobsOf(person, period)}</td>
              ))}
            </tr>
          ))}
      </tbody>
    </table>
  );
}

function Registers({ roster: { jobs, unplaced } }: { roster: Roster }) {
  const groups = jobs
    .filter((job) => job.isRunning)
    .map(({ index, name, people }) => ({ index, name, people }));
  if (unplaced.length > 0)
    groups.push({ index: -1, name: "No place", people: unplaced.map(({ name }) => name) });
  return groups.map(({ index, name, people }) => (
    <section key={index}>
      <h2>
        {name} <small>{counted(people.length, "person", "people")}</small>
      </h2>
      <ul>
        {people.map((person) => (
          <li key={person}>{person}</li>
        ))}
      </ul>
    </section>
  ));
}
